import { Key, OPPOSITE } from "../../hardware/keys"
import { breathe } from "../../hardware/loop"
import { Action, NEVER } from "../../shell/input"
import { drawRows } from "../../shell/list"
import { WIDTH } from "../../shell/screen"
import { split } from "../../shell/strings"
import { forgetKeys, keypad } from "../event-queue"
import { nextEvent } from "../events"
import { consoleStatus, type Screen } from "../status"
import { drawPage } from "./page"

export const BACK = -1

/** A slow tap must move the cursor only one row. */
const MENU_REPEAT_DELAY_MS = 450
const MENU_REPEAT_MS = 120

/** Work that can wait, and that gives way to a key. */
type SpareWork = (givesWay: boolean) => Promise<void>

export function useMenuRepeats(): void {
  keypad.setRepeats(MENU_REPEAT_DELAY_MS, MENU_REPEAT_MS)
}

export function isUpOrDown(key: Key): boolean {
  return (key | OPPOSITE) === Key.Down
}

/** The row before for the up arrow, and else the next, round the ends. */
export function nextRow(row: number, count: number, key: Key): number {
  return (row + (key === Key.Up ? count - 1 : 1)) % count
}

export async function openPage(screen: Screen, title: string, text?: string): Promise<void> {
  consoleStatus.screen = screen
  forgetKeys()
  await drawPage(title, text)
}

/** Waits for an arrow; up and down repeat. A counts as right, and B and the pause key as left. */
async function nextArrow(meanwhile?: SpareWork): Promise<Key> {
  for (;;) {
    if (meanwhile) await meanwhile(true)
    const { key, action } = await nextEvent(NEVER)
    if (key === Key.Pause) return Key.Left
    if (action === Action.Repeat && isUpOrDown(key)) return key
    if (action !== Action.Press) continue
    if (key === Key.Other) continue
    return key === Key.A ? Key.Right : key === Key.B ? Key.Left : key
  }
}

/** Moves the cursor of a list that has been drawn, and returns the row that was chosen, or BACK. */
export async function chooseRow(rows: string[], cursor: number, meanwhile?: SpareWork): Promise<number> {
  for (;;) {
    const key = await nextArrow(meanwhile)
    if (key === Key.Left) return BACK
    if (key === Key.Right) return cursor
    cursor = nextRow(cursor, rows.length, key)
    await drawRows(rows, cursor, WIDTH, false)
  }
}

export async function choose(
  screen: Screen,
  title: string,
  rows: string[],
  cursor: number,
  meanwhile?: SpareWork,
): Promise<number> {
  await openPage(screen, title)
  await drawRows(rows, cursor, WIDTH, true)
  return await chooseRow(rows, cursor, meanwhile)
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
