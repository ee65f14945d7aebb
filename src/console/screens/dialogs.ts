import { Key } from "../../hardware/keys"
import { breathe } from "../../hardware/loop"
import { Action, NEVER } from "../../shell/input"
import { drawRows } from "../../shell/list"
import { WIDTH } from "../../shell/screen"
import { split } from "../../shell/strings"
import { forgetKeys, nextEvent } from "../events"
import { consoleStatus, type Screen } from "../status"
import { drawPage } from "./page"

export const BACK = -1

export async function openPage(screen: Screen, title: string, text?: string): Promise<void> {
  consoleStatus.screen = screen
  forgetKeys()
  await drawPage(title, text)
}

/** Waits for an arrow; up and down repeat. A counts as right, and B and the pause key as left. */
async function nextArrow(): Promise<Key> {
  for (;;) {
    const { key, action } = await nextEvent(NEVER)
    if (key === Key.Pause) return Key.Left
    if (action === Action.Repeat && (key === Key.Up || key === Key.Down)) return key
    if (action !== Action.Press || key === Key.Other) continue
    return key === Key.A ? Key.Right : key === Key.B ? Key.Left : key
  }
}

/** Moves the cursor of a list that has been drawn, and returns the row that was chosen, or BACK. */
export async function chooseRow(rows: string[], cursor: number): Promise<number> {
  for (;;) {
    const key = await nextArrow()
    if (key === Key.Left) return BACK
    if (key === Key.Right) return cursor
    cursor = (cursor + (key === Key.Up ? rows.length - 1 : 1)) % rows.length
    await drawRows(rows, cursor, WIDTH, false)
  }
}

/** `meanwhile` is done once the list shows. */
export async function choose(
  screen: Screen,
  title: string,
  rows: string[],
  cursor: number,
  meanwhile?: () => Promise<void>,
): Promise<number> {
  await openPage(screen, title)
  await drawRows(rows, cursor, WIDTH, true)
  if (meanwhile) await meanwhile()
  return await chooseRow(rows, cursor)
}

/**
 * Shows lines of `Name|value|value`, and returns the row chosen, or BACK. Choosing a row moves its
 * byte in `values` on to the next value that is not empty; a row without values is a command.
 */
export async function chooseValue(
  screen: Screen,
  title: string,
  lines: string,
  values: Buffer,
  cursor: number,
): Promise<number> {
  const choices: string[][] = []
  const rows: string[] = []
  await breathe()
  for (const line of split(lines, "\n")) {
    await breathe()
    const words = split(line, "|")
    rows.push(`${words[0]}\t${words[values[rows.length] + 1] ?? ""}`)
    choices.push(words)
  }
  const row = await choose(screen, title, rows, cursor)
  const words = choices[row]
  if (words?.length > 1) {
    const next = (values[row] + 1) % (words.length - 1)
    values[row] = words[next + 1] ? next : next + 1
  }
  return row
}

/** Shows up to six lines of text, and returns the arrow that ended it. */
export async function showPage(screen: Screen, title: string, text: string): Promise<Key> {
  await openPage(screen, title, text)
  return await nextArrow()
}
