import { flush, frameBytes, touchAll } from "../../hardware/frame"
import { breathe, doSpareWork } from "../../hardware/loop"
import { keepStatusRow } from "../../hardware/status-rows"
import { records } from "../../shell/best"
import { shownList } from "../../shell/list-cursor"
import { Phase } from "../../shell/rules"
import { stopTune } from "../../shell/sound"
import { drawnAhead } from "../drawn-ahead"
import { hasEvent } from "../event-queue"
import { scoreAt } from "../saves/scores"
import { opened, rebuildRound, rememberGame } from "../session"
import { clearScreen, drawStatusRow, showFrame } from "./page"
import { drawRoundStatus } from "./round-status"

// The whole picture of the open round: drawn now, or ahead of time.

/** Of a list in the picture that was drawn ahead. */
let pictureCursor: number

export async function drawRound(): Promise<void> {
  await breathe()
  await rebuildRound()
  records.isRanked = !!opened.note
  records.best = opened.best ?? scoreAt(opened.state.table, 0)
  clearScreen()
  drawRoundStatus(true)
  await breathe()
  await opened.game.draw(opened.state, true)
}

function lacksPicture(): boolean {
  return opened.state.phase === Phase.Playing && !drawnAhead.picture
}

async function drawHintsAndPicture(): Promise<void> {
  const { hints } = drawnAhead
  const { fixedHints } = opened.game
  while (hints.length < fixedHints?.length) {
    await breathe()
    drawStatusRow(fixedHints[hints.length])
    hints.push(keepStatusRow())
  }
  if (!lacksPicture()) return
  await drawRound()
  await breathe()
  drawnAhead.picture = Buffer.from(frameBytes)
  pictureCursor = shownList.cursor
}

/**
 * Sends the screen. While the player reads it, this draws what must later show at once: the game's fixed hints, and a
 * paused round. If it `givesWay`, a key breaks it off, and it can be called again. The frame is left as it was.
 */
export async function drawAhead(givesWay?: boolean): Promise<void> {
  await flush()
  await rememberGame()
  while (lacksPicture() || drawnAhead.hints.length < opened.game.fixedHints?.length) {
    if (givesWay && hasEvent()) return
    const screen = Buffer.from(frameBytes)
    const { cursor } = shownList
    await doSpareWork(drawHintsAndPicture, givesWay)
    // A game may start a tune as it draws.
    if (givesWay) stopTune()
    frameBytes.set(screen)
    shownList.cursor = cursor
    touchAll(false)
  }
}

/** Puts the paused round into the frame. */
export function showRoundPicture(): void {
  showFrame(drawnAhead.picture)
  shownList.cursor = pictureCursor
}
