import { flush, frameBytes, touchAll } from "../../hardware/frame"
import { breathe } from "../../hardware/loop"
import { keepStatusRow, showStatusRow } from "../../hardware/status-rows"
import { records } from "../../shell/best"
import { Phase } from "../../shell/rules"
import { FIELD_TOP, WIDTH } from "../../shell/screen"
import { shortNumber } from "../../shell/strings"
import { LINE_HEIGHT, print } from "../../shell/text"
import { scoreAt, setsRecords } from "../saves/scores"
import { opened, rememberGame } from "../session"
import { clearScreen, drawStatusRow, showFrame } from "./page"

// The open round on the screen: its status row, and all of it drawn afresh.

/** So many digits of the best fit beside any start hint and any score. */
const BEST_PLACES = 5

export function bestText(): string {
  if (!setsRecords()) return "No record"
  const best = opened.game.lowest ? records.best : Math.max(records.best, opened.state.score)
  return `Best ${opened.game.lowest && !best ? "-" : shortNumber(best, BEST_PLACES)}`
}

/** The first of a hint's two lines, if that is what the status row shows. */
let shownFirstLine: string
let shownPrepared: Buffer

function drawRoundStatus(): void {
  const { phase, hint, score } = opened.state
  const earlierLine = shownFirstLine
  shownFirstLine = shownPrepared = undefined
  // Where there is no room for the last word, it wraps out of sight.
  if (phase === Phase.Waiting) drawStatusRow(`${opened.game.hint(opened.state)}\t${bestText()} <> menu`)
  if (phase !== Phase.Playing || opened.game.fullScreen) return
  const text = hint ? opened.game.hint(opened.state) : `Score ${score}\t${bestText()}`
  const secondAt = text.indexOf("\n") + 1
  if (secondAt) shownFirstLine = text.slice(0, secondAt)
  if (secondAt && shownFirstLine === earlierLine) print(text.slice(secondAt), 0, LINE_HEIGHT, WIDTH, FIELD_TOP)
  else drawStatusRow(text)
}

/** For when the hint or the score has changed. */
export async function updateRoundStatus(): Promise<void> {
  const prepared = opened.state.phase === Phase.Playing && opened.hints[opened.state.hint - 1]
  // It hides the score.
  if (prepared && prepared === shownPrepared) return
  await breathe()
  if (prepared) {
    shownFirstLine = undefined
    shownPrepared = prepared
    await showStatusRow(prepared)
  } else drawRoundStatus()
}

export async function drawRound(): Promise<void> {
  const { rebuild } = opened.game.rules
  await breathe()
  while (opened.needsRebuild && rebuild) {
    opened.needsRebuild = !!rebuild(opened.state)
    await breathe()
  }
  records.best = opened.best ?? scoreAt(opened.state.table, 0)
  clearScreen()
  shownFirstLine = undefined
  drawRoundStatus()
  await breathe()
  await opened.game.draw(opened.state, true)
}

/**
 * Sends the screen, and while the player reads it draws what must later show at once: the game's
 * fixed hints, and a paused round. The frame is left as it was.
 */
export async function prepareRound(): Promise<void> {
  await flush()
  await rememberGame()
  const { fixedHints } = opened.game
  const screen = Buffer.from(frameBytes)
  while (opened.hints.length < fixedHints?.length) {
    await breathe()
    drawStatusRow(fixedHints[opened.hints.length])
    opened.hints.push(keepStatusRow())
  }
  if (opened.state.phase === Phase.Playing && !opened.picture) {
    await drawRound()
    await breathe()
    opened.picture = Buffer.from(frameBytes)
  }
  frameBytes.set(screen)
  touchAll(false)
}

/** Puts the paused round into the frame. */
export async function showRoundPicture(): Promise<void> {
  if (!opened.picture) {
    await drawRound()
    opened.picture = Buffer.from(frameBytes)
  }
  showFrame(opened.picture)
}
