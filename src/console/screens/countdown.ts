import { flush } from "../../hardware/frame"
import { breathe, clock } from "../../hardware/loop"
import { records } from "../../shell/best"
import { Action } from "../../shell/input"
import { playTune } from "../../shell/sound"
import { print } from "../../shell/text"
import { drawnAhead, forgetPicture } from "../drawn-ahead"
import { pressHeldKeys } from "../event-queue"
import { nextEvent } from "../events"
import { opened } from "../session"
import { consoleStatus } from "../status"
import { drawPage, drawStatusRow } from "./page"
import { drawAhead, showRoundPicture } from "./round-picture"

const COUNT_MS = 600
const COUNT_WIDTH = 34

/** Shows the paused round under "Ready 3, 2, 1". Returns the time at which that ended, or undefined if the player paused. */
export async function countDown(): Promise<number> {
  consoleStatus.screen = "countdown"
  let until = clock()
  // A player who was quicker than the drawing behind the menu is answered first.
  if (!drawnAhead.picture) await drawPage("Ready 3")
  await drawAhead()
  showRoundPicture()
  for (let count = 3; count > 0; count--) {
    await breathe()
    const text = `Ready ${count}`
    if (opened.game.fullScreen) print(text, 0, 0, COUNT_WIDTH)
    else drawStatusRow(records.isRanked ? `${text}\tRanked` : text)
    playTune("m")
    until += COUNT_MS
    for (let event = await nextEvent(until, true); event; event = await nextEvent(until, true)) {
      if (event.action === Action.Pause) return undefined
    }
  }
  showRoundPicture()
  await flush()
  forgetPicture()
  pressHeldKeys()
  return until
}
