import { STEP_MS } from "../../../sim/core/handheld"
import { blocks } from "../../../sim/harness/games/blocks"
import { Phase } from "../../../src/shell/rules"
import { onRules } from "../../support/play"

export const PIECE_NAMES = [..."IOTSZJL"]

/** A game that has just begun. */
export function started(on = onRules, start = {}) {
  const play = on(blocks, start)
  play.press("right")
  play.wait(5)
  play.release("right")
  play.until((state) => state.phase === Phase.Playing)
  play.wait(5)
  return play
}

/** Takes the arguments of the `well` command. The piece is past its first, early row. */
export function withWell(on, ...well) {
  const play = started(on)
  play.command("well", ...well)
  play.wait(`${play.param("ENTRY_MS") + 20}ms`)
  return play
}

export const cellsIn = (rows) => rows.join("").replaceAll(".", "").length

/** Milliseconds until the falling piece joins the stack. */
export function msToLock(play) {
  const before = cellsIn(play.state.stack())
  return play.until((state) => cellsIn(state.stack()) !== before) * STEP_MS
}

/** The well as the panel shows it, top row first: "#" stack, "@" falling piece, "+" ghost, "?" anything else. */
export function wellOnPanel(play) {
  const looks = { "000000000": ".", "000010000": "+", 111101111: "#", 111111111: "@" }
  const pixels = play.handheld.pixels()
  const cell = (left, top) => [0, 1, 2].flatMap((y) => [0, 1, 2].map((x) => pixels[(top + y) * 128 + left + x]))
  return shownRows((x, y) => looks[cell(49 + 3 * x, 60 - 3 * y).join("")] ?? "?")
}

/** What `wellOnPanel` should give. */
export function wellInState({ body, ghost, stack }) {
  const rows = stack().toReversed()
  const has = (points, x, y) => points.some((point) => point[0] === x && point[1] === y)
  return shownRows((x, y) => (has(body, x, y) ? "@" : has(ghost, x, y) ? "+" : (rows[y]?.[x] ?? ".")))
}

function shownRows(markAt) {
  return Array.from({ length: 21 }, (_, row) => Array.from({ length: 10 }, (_, x) => markAt(x, 20 - row)).join(""))
}
