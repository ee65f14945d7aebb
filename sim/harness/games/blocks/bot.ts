import { fits, landingOf, SHAPE_CELLS, TURN_MASK } from "../../../../src/games/blocks/rules/pieces"
import type { BlocksState } from "../../../../src/games/blocks/rules/state"
import { COLUMN_BITS, COLUMN_STEP, COLUMNS, FILLED, FLOOR_ROW, TOP_ROW } from "../../../../src/games/blocks/rules/well"
import { Phase } from "../../../../src/shell/rules"
import { cellsOf, count, stackOf } from "./position"
import type { BlocksPlay } from "./view"

/** Lower is better: a low, even stack without covered gaps. */
function untidiness(cells: Buffer): number {
  const lines = stackOf(cells).filter((row) => !row.includes(".")).length
  let total = 0
  let lastHeight: number | undefined
  for (const x of count(COLUMNS)) {
    const column = cells.subarray(x * COLUMN_STEP, (x + 1) * COLUMN_STEP)
    const height = FLOOR_ROW - column.indexOf(FILLED)
    const gaps = column.subarray(FLOOR_ROW - height).filter((cell) => !cell).length
    total += 2 * (height - lines) + 8 * gaps + Math.abs(height - (lastHeight ?? height))
    lastHeight = height
  }
  return total
}

function bestPlace(state: BlocksState): { turns: number; x: number } {
  const { cells, shape } = state
  let best = { turns: 0, x: 0, cost: Number.POSITIVE_INFINITY }
  for (const turns of count(TURN_MASK + 1)) {
    const turned = (shape & ~TURN_MASK) + turns
    for (let column = -2; column < COLUMNS; column++) {
      const position = column * COLUMN_STEP + TOP_ROW - SHAPE_CELLS
      if (!fits(state, turned, position)) continue
      const body = cellsOf(turned, landingOf(state, turned, position))
      const after = Buffer.from(cells)
      for (const cell of body) after[cell] = FILLED
      const cost = untidiness(after)
      if (cost < best.cost) best = { turns, x: body[0] >> COLUMN_BITS, cost }
    }
  }
  return best
}

/** Drops the piece with a double press, or with `a` if that is off, and waits for the next one or for the end. */
export function hardDrop(play: BlocksPlay): void {
  if (play.state.doublePressDrops) play.tap("down", "down")
  else play.tap("a")
  play.until((state) => !state.fullRows || state.phase !== Phase.Playing)
}

/** Turns and shifts the piece through the buttons, as far as it will go, and drops it. */
export function dropAt(play: BlocksPlay, turns: number, x: number): void {
  for (let left = ((turns - play.state.turns) * play.state.upTurn) & TURN_MASK; left > 0; left--) play.tap("up")
  const distance = x - play.state.x
  for (let left = Math.abs(distance); left > 0; left--) play.tap(distance < 0 ? "left" : "right")
  hardDrop(play)
}

/** Plays one piece as a tidy player would. */
export function playPiece(play: BlocksPlay): void {
  const { turns, x } = bestPlace(play.state)
  dropAt(play, turns, x)
}
