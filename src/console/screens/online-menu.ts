import { flush } from "../../hardware/frame"
import { Key } from "../../hardware/keys"
import { clock } from "../../hardware/loop"
import { Action, NEVER } from "../../shell/input"
import { drawRows } from "../../shell/list"
import { WIDTH } from "../../shell/screen"
import { EARLY_MS, forgetKeys } from "../events"
import { createArrowGuard } from "../link/arrow-guard"
import { ask, link, STALL_MS, Stage, startCalling } from "../link/link"
import { nextOnlineEvent } from "../link/next-event"
import { STALLED } from "../link/notices"
import { Ask, BACK } from "../link/protocol"
import { consoleStatus } from "../status"
import { drawPage } from "./page"

/** Left turns in a race. A player who goes on pressing it after the link has broken does not mean to give up the seat. */
export const STILL_STEERING_MS = 1200

/**
 * Shows the server's menu or the link's notice, until another screen is due. Keys before `deafUntil`
 * do nothing, and may put that time off; it is returned.
 */
export async function showOnlineMenu(deafUntil: number): Promise<number> {
  let cursor = 0
  let shownCursor = 0
  let shownAt = 0
  /** Of the menu on the panel, of the one before it, and of the one that the last key was meant for. */
  let serial = link.serial
  let earlierSerial = serial
  let answered = serial
  let isStalled = false

  function press(key: Key, mayBeGesture: boolean): boolean {
    const count = link.rows.length
    const goesOn = key === Key.Right || key === Key.A
    if (key === Key.Up || key === Key.Down) cursor = (cursor + (key === Key.Up ? count - 1 : 1)) % count
    else if (mayBeGesture) return false
    else if (key === Key.Other) return true
    else if (link.stage === Stage.Lobby && !isStalled) ask(Ask.Choose, answered, goesOn ? cursor : BACK)
    else if (!goesOn) link.stage = Stage.Left
    else if (link.stage === Stage.Ended) startCalling()
    return true
  }

  const guard = createArrowGuard(press, () => {})
  consoleStatus.screen = link.stage === Stage.Lobby ? "online menu" : "online notice"
  forgetKeys()
  link.changed = true
  while (!link.isNew && link.stage !== Stage.Left) {
    const stallAt = link.stage === Stage.Lobby ? link.heardAt + STALL_MS : NEVER
    const wasStalled = isStalled
    isStalled = clock() + EARLY_MS >= stallAt
    const { rows, isText } = link
    const changed = link.changed || isStalled !== wasStalled
    cursor = isText ? 0 : Math.min(cursor, rows.length - 1)
    if (changed) await drawPage(isStalled ? `${STALLED}\n< Leave` : link.title, isText && rows.join("\n"))
    if (!isText && (changed || cursor !== shownCursor)) await drawRows(rows, cursor, WIDTH, changed)
    if (changed) {
      earlierSerial = serial
      serial = link.serial
      await flush()
      shownAt = clock()
    }
    link.changed = false
    shownCursor = cursor
    const event = await nextOnlineEvent(guard, isStalled ? NEVER : stallAt)
    if (!event) continue
    if (event.time < deafUntil) {
      if (link.stage === Stage.Calling) deafUntil = Math.max(deafUntil, event.time + STILL_STEERING_MS)
      continue
    }
    const { key, action } = event
    if (action === Action.Press || key === Key.Pause) answered = event.time < shownAt ? earlierSerial : serial
    guard.take(event)
    if (key === Key.Pause || (action === Action.Repeat && (key === Key.Up || key === Key.Down))) press(key, false)
  }
  return deafUntil
}
