import { flush, frameBytes, touchAll } from "../../hardware/frame"
import { breathe } from "../../hardware/loop"
import { keepStatusRow, showStatusRow } from "../../hardware/status-rows"
import { records } from "../../shell/best"
import { Phase } from "../../shell/rules"
import { FIELD_TOP, WIDTH } from "../../shell/screen"
import { shortNumber } from "../../shell/strings"
import { LINE_HEIGHT, print } from "../../shell/text"
import { scoreAt, setsRecords } from "../saves/scores"
import { activeGame, activeState, completeRound, preparedHints, rememberGame } from "../session"
import { consoleStatus } from "../status"
import { clearScreen, drawStatusRow, STATUS_ROW_MS } from "./page"

// The open round on the screen: its status row, and all of it drawn afresh.

/** So many digits of the best fit beside any start hint and any score. */
const BEST_PLACES = 5
/** A view may work this long before its first breath. */
const DRAW_MS = 6
const PREPARED_HINT_MS = 8

export function bestText(): string {
  if (!setsRecords()) return "No record"
  const best = activeGame.lowest ? records.best : Math.max(records.best, activeState.score)
  return `Best ${activeGame.lowest && !best ? "-" : shortNumber(best, BEST_PLACES)}`
}

/** The first of a hint's two lines, if that is what the status row shows. */
let shownFirstLine: string
let shownPrepared: Buffer

function drawRoundStatus(): void {
  const { phase, hint, score } = activeState
  const earlierLine = shownFirstLine
  shownFirstLine = shownPrepared = undefined
  if (phase === Phase.Waiting) drawStatusRow(`${activeGame.hint(activeState)}\t${bestText()} <>`)
  if (phase !== Phase.Playing || activeGame.fullScreen) return
  const text = hint ? activeGame.hint(activeState) : `Score ${score}\t${bestText()}`
  const secondAt = text.indexOf("\n") + 1
  if (secondAt) shownFirstLine = text.slice(0, secondAt)
  if (secondAt && shownFirstLine === earlierLine) print(text.slice(secondAt), 0, LINE_HEIGHT, WIDTH, FIELD_TOP)
  else drawStatusRow(text)
}

/** For when the hint or the score has changed. */
export async function updateRoundStatus(): Promise<void> {
  const prepared = activeState.phase === Phase.Playing && preparedHints[activeState.hint - 1]
  // It hides the score.
  if (prepared && prepared === shownPrepared) return
  await breathe(prepared ? PREPARED_HINT_MS : STATUS_ROW_MS)
  if (prepared) {
    shownFirstLine = undefined
    shownPrepared = prepared
    await showStatusRow(prepared)
  } else drawRoundStatus()
}

export async function drawRound(): Promise<void> {
  await completeRound()
  await breathe(STATUS_ROW_MS)
  records.best = scoreAt(activeState.table, 0)
  clearScreen()
  shownFirstLine = undefined
  drawRoundStatus()
  await breathe(DRAW_MS)
  await activeGame.draw(activeState, true)
}

/**
 * Sends the screen, and while the player reads it draws what must later show at once: the game's
 * fixed hints, and a paused round. The frame is left as it was.
 */
export async function prepareRound(): Promise<void> {
  await flush()
  await rememberGame()
  const { fixedHints } = activeGame
  const screen = Buffer.from(frameBytes)
  while (preparedHints.length < fixedHints?.length) {
    await breathe(STATUS_ROW_MS + 1)
    drawStatusRow(fixedHints[preparedHints.length])
    preparedHints.push(keepStatusRow())
  }
  if (activeState.phase === Phase.Playing && !consoleStatus.roundPicture) {
    await drawRound()
    await breathe(1)
    consoleStatus.roundPicture = Buffer.from(frameBytes)
  }
  frameBytes.blitAt(0, screen, 0, screen.length)
  touchAll(false)
}

/** Puts the paused round into the frame. */
export async function showRoundPicture(): Promise<void> {
  if (!consoleStatus.roundPicture) {
    await drawRound()
    consoleStatus.roundPicture = Buffer.from(frameBytes)
  }
  frameBytes.blitAt(0, consoleStatus.roundPicture, 0, frameBytes.length)
  touchAll(true)
}
