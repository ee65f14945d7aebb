import { OPPOSITE } from "../../../hardware/keys"
import { breathe } from "../../../shell/pace"
import { fill } from "../../../shell/screen"
import { playTune } from "../../../shell/sound"
import { CELLS, NOWHERE, neighbour, WALL } from "../rules/field"
import { Report, type SnakeState } from "../rules/state"
import { stepAt } from "../rules/trail"
import { Tile } from "./art"
import { bodyTiles, closeCells, drawCell, openCells, paintCell } from "./cells"
import { closeEnds, drawMove, noteEnds, openEnds } from "./ends"

const BONUS_BAR_Y = 9
const CELLS_PER_BREATH = 8

let drawnBonus = NOWHERE

export async function openView(): Promise<void> {
  openCells()
  await breathe()
  openEnds()
}

export function closeView(): void {
  closeCells()
  closeEnds()
}

export async function drawSnake(state: SnakeState, everything: boolean): Promise<void> {
  const report = everything ? 0 : state.report
  if (everything) await drawWallsAndBody(state)
  if (report & Report.Moved) await drawMove(state)
  else noteEnds(state)
  if (report === Report.Moved) return
  if (report & Report.BonusAged || (everything && state.bonusMoves)) drawBonusBar(state)
  if (report !== (Report.Moved | Report.BonusAged)) drawNews(state, report)
}

async function drawWallsAndBody(state: SnakeState): Promise<void> {
  const { cells, length, trail, trailStart } = state
  let cell = state.tail
  let entry = 0
  for (let part = 0; part < length - 1; part++) {
    if (part % CELLS_PER_BREATH === CELLS_PER_BREATH - 1) await breathe()
    const step = stepAt(trail, (trailStart + part) % CELLS)
    const tile = entry | (1 << step)
    bodyTiles[cell] = tile
    paintCell(cells[cell] > 1 ? Tile.Crossing : tile, cell, true)
    cell = neighbour(cell, step)
    entry = 1 << (step ^ OPPOSITE)
  }
  let walls = 0
  for (cell = cells.indexOf(WALL); cell >= 0; cell = cells.indexOf(WALL, cell + 1)) {
    if (walls++ % CELLS_PER_BREATH === 0) await breathe()
    paintCell(Tile.Wall, cell, true)
  }
  await breathe()
}

/** The time that is left, under the score. */
function drawBonusBar(state: SnakeState): void {
  if (state.hint) return
  fill(0, BONUS_BAR_Y, 2 * state.bonusMoves, 3, 1)
  fill(2 * state.bonusMoves, BONUS_BAR_Y, 2, 3, 0)
}

/** All but the snake's own step: the food, the bonus, and the head after a crash. */
function drawNews(state: SnakeState, report: number): void {
  if (report & Report.BonusLeft) drawCell(state, drawnBonus)
  if (report & Report.Swapped) drawCell(state, state.tail)
  drawnBonus = state.bonus
  if (drawnBonus !== NOWHERE) paintCell(Tile.Bonus, drawnBonus)
  if (state.food !== NOWHERE) paintCell(Tile.Food, state.food)
  drawCell(state, state.head)
  if (report & Report.AteBonus) playTune("mqty")
  else if (report & Report.Ate) playTune(report & Report.BonusCame ? "mtmt" : "mt")
}
