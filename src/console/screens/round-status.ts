import { breathe } from "../../hardware/loop"
import { showStatusRow } from "../../hardware/status-rows"
import { records } from "../../shell/best"
import { Phase } from "../../shell/rules"
import { FIELD_TOP, WIDTH } from "../../shell/screen"
import { shortNumber } from "../../shell/strings"
import { LINE_HEIGHT, print } from "../../shell/text"
import { drawnAhead } from "../drawn-ahead"
import { setsRecords } from "../saves/scores"
import { opened } from "../session"
import { drawStatusRow } from "./page"

// The status row of the open round: its score and best, or a hint.

/** So many digits of the best fit beside any start hint and any score. */
const BEST_PLACES = 5

/** The first of a hint's two lines, if that is what the status row shows. */
let shownFirstLine: string
let shownAhead: Buffer

export function bestText(): string {
  if (!setsRecords()) return "No record"
  const best = opened.game.lowest ? records.best : Math.max(records.best, opened.state.score)
  return `Best ${opened.game.lowest && !best ? "-" : shortNumber(best, BEST_PLACES)}`
}

/** `afresh` if the row is dark. */
export function drawRoundStatus(afresh?: boolean): void {
  const { game, state } = opened
  const earlierLine = !afresh && shownFirstLine
  shownFirstLine = shownAhead = undefined
  // Where there is no room for the last word, it wraps out of sight.
  if (state.phase === Phase.Waiting)
    drawStatusRow(`${game.hint(state)}\t${records.isRanked ? "Ranked" : bestText()} <> menu`)
  if (state.phase !== Phase.Playing) return
  if (game.fullScreen) return
  const text = state.hint ? game.hint(state) : `${records.isRanked ? "Ranked" : "Score"} ${state.score}\t${bestText()}`
  const secondAt = text.indexOf("\n") + 1
  if (secondAt) shownFirstLine = text.slice(0, secondAt)
  if (secondAt && shownFirstLine === earlierLine) print(text.slice(secondAt), 0, LINE_HEIGHT, WIDTH, FIELD_TOP)
  else drawStatusRow(text)
}

/** The status row of the present hint, if that was drawn ahead. */
export function hintDrawnAhead(): Buffer {
  return opened.state.phase === Phase.Playing && drawnAhead.hints[opened.state.hint - 1]
}

export async function showHintDrawnAhead(row: Buffer): Promise<void> {
  if (row === shownAhead) return
  shownFirstLine = undefined
  shownAhead = row
  await breathe()
  await showStatusRow(row)
}
