import { flush } from "../../hardware/frame"
import { Key } from "../../hardware/keys"
import { clock } from "../../hardware/loop"
import { Action, NEVER } from "../../shell/input"
import { drawRows } from "../../shell/list"
import { WIDTH } from "../../shell/screen"
import { forgetKeys } from "../event-queue"
import { EARLY_MS } from "../events"
import { createArrowGuard } from "../link/arrow-guard"
import { ask, callsBack, link, STALL_MS, Stage, startCalling } from "../link/link"
import { nextOnlineEvent } from "../link/next-event"
import { kept } from "../link/notes"
import { STALLED } from "../link/notices"
import { Ask, BACK } from "../link/protocol"
import { consoleStatus } from "../status"
import { keysCountAt } from "../stray-keys"
import { isUpOrDown, nextRow } from "./dialogs"
import { drawPage } from "./page"

const NO_CURSOR = -1

/** While the server is out of reach, the second line says what has become of the round that was just played. */
function titleNow(isStalled: boolean): string {
  const title = isStalled ? STALLED : link.title
  if (link.stage === Stage.Lobby && !isStalled) return title
  if (link.lastScore === undefined) return isStalled ? `${title}\n< Leave` : title
  return kept ? `${title}\nScore ${link.lastScore} is waiting` : `${title}\nYour round was cut off`
}

/**
 * Shows the server's menu or the link's notice, until another screen is due or the player wants to leave. True if a key
 * has counted. If it `isGuarded`, keys count only after a lull, and until then the cursor or the prompt is hidden.
 */
export async function showOnlineMenu(isGuarded: boolean): Promise<boolean> {
  const openedAt = clock()
  let cursor = 0
  let shownCursor = 0
  let shownAt = 0
  /** The serials of the menu on the panel, of the one before it, and of the one that the last key was meant for. */
  let serial = link.serial
  let earlierSerial = serial
  let answered = serial
  let isStalled = false
  let hasCounted = false

  function press(key: Key, mayBeGesture: boolean): boolean {
    const goesOn = key === Key.Right || key === Key.A
    hasCounted = true
    if (isUpOrDown(key)) cursor = nextRow(cursor, link.rows.length, key)
    else if (mayBeGesture) return false
    else if (key === Key.Other) return true
    else if (link.stage === Stage.Lobby && !isStalled) ask(Ask.Choose, answered, goesOn ? cursor : BACK)
    // A player who goes on steering does not mean to give up a seat or a score.
    else if (!goesOn) link.isLeft = !kept && !(callsBack && link.stage === Stage.Calling)
    else if (link.stage === Stage.Ended) startCalling()
    return true
  }

  async function draw(): Promise<void> {
    const { rows, isText, changed } = link
    cursor = isText ? 0 : Math.min(cursor, rows.length - 1)
    if (changed) await drawPage(titleNow(isStalled), isText && (isGuarded ? rows.slice(0, -1) : rows).join("\n"))
    if (!isText && (changed || cursor !== shownCursor))
      await drawRows(rows, isGuarded ? NO_CURSOR : cursor, WIDTH, changed)
    if (changed) {
      earlierSerial = serial
      serial = link.serial
      await flush()
      shownAt = clock()
    }
    link.changed = false
    shownCursor = cursor
  }

  const guard = createArrowGuard(press, () => {})
  consoleStatus.screen = link.stage === Stage.Lobby ? "online menu" : "online notice"
  forgetKeys()
  link.changed = true
  while (!link.isNew && !link.isLeft) {
    const soon = clock() + EARLY_MS
    const stallAt = link.stage === Stage.Lobby ? link.heardAt + STALL_MS : NEVER
    if (isStalled !== soon >= stallAt) {
      isStalled = !isStalled
      link.changed = true
    }
    if (isGuarded && soon >= keysCountAt(openedAt)) {
      isGuarded = false
      link.changed = true
      forgetKeys()
    }
    await draw()
    const event = await nextOnlineEvent(guard, isGuarded ? keysCountAt(openedAt) : isStalled ? NEVER : stallAt)
    if (!event) continue
    if (isGuarded) continue
    const { key, action } = event
    if (action === Action.Press || key === Key.Pause) answered = event.time < shownAt ? earlierSerial : serial
    guard.take(event)
    if (action === Action.Repeat && key === Key.Left) link.isLeft = link.stage === Stage.Calling
    if (key === Key.Pause || (action === Action.Repeat && isUpOrDown(key))) press(key, false)
  }
  return hasCounted
}
