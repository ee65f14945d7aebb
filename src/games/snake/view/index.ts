import type { Image } from "@devicescript/graphics"
import { Key, OPPOSITE } from "../../../hardware/keys"
import { breathe } from "../../../shell/pace"
import { Phase } from "../../../shell/rules"
import { fill } from "../../../shell/screen"
import { playTune } from "../../../shell/sound"
import { CELLS, NOWHERE, neighbour, STRIDES, WALL } from "../rules/field"
import { Report, type SnakeState } from "../rules/state"
import { stepAt } from "../rules/trail"
import { cutTiles, joinTiles, TAIL_INSET, Tile } from "./art"
import { paintCell, showStep } from "./cells"

const BONUS_BAR_Y = 9
const CELLS_PER_BREATH = 8

/** For each crossing, the tile of the last part that passed it. That is what remains when the tail leaves. */
let bodyTiles: Buffer
let tiles: Image[]
/** For each direction, the head and the tail as they go straight on. */
let headSteps: Image[]
let tailSteps: Image[]
let drawnHead: number
let drawnHeading: Key
let drawnTail: number
let drawnTailStep: Key
let drawnBonus = NOWHERE
let tailGoesFirst: boolean
let mayCross: boolean
/** Not 0 if the head or the tail may have been drawn in a crossing. */
let crossedEnds: number

function neckTile(entering: Key, leaving: Key): Tile {
  return (1 << (entering ^ OPPOSITE)) | (1 << leaving)
}

export async function openView(): Promise<void> {
  bodyTiles = Buffer.alloc(CELLS)
  tiles = cutTiles()
  headSteps = []
  tailSteps = []
  await breathe()
  for (let way = Key.Up; way <= Key.Left; way++) {
    headSteps.push(joinTiles(tiles[neckTile(way, way)], tiles[Tile.Head + way], way, 0))
    tailSteps.push(joinTiles(tiles[Tile.Empty], tiles[1 << way], way, TAIL_INSET))
  }
}

export function closeView(): void {
  bodyTiles = tiles = headSteps = tailSteps = undefined
}

function drawTile(cell: number, tile: Tile): void {
  if (cell !== NOWHERE) paintCell(tiles[tile], cell)
}

function drawCell(state: SnakeState, cell: number): void {
  const parts = state.cells[cell]
  let tile: Tile = bodyTiles[cell]
  if (!parts) tile = Tile.Empty
  else if (cell === state.head) tile = state.phase === Phase.Lost ? Tile.Crash : Tile.Head + state.heading
  else if (parts > 1) tile = Tile.Crossing
  else if (cell === state.tail) tile = 1 << state.tailStep
  paintCell(tiles[tile], cell)
}

async function drawField(state: SnakeState): Promise<void> {
  const { cells, length, trail, trailStart } = state
  let cell = state.tail
  let entry = 0
  for (let part = 0; part < length - 1; part++) {
    if (part % CELLS_PER_BREATH === CELLS_PER_BREATH - 1) await breathe()
    const step = stepAt(trail, (trailStart + part) % CELLS)
    const tile = entry | (1 << step)
    bodyTiles[cell] = tile
    paintCell(tiles[cells[cell] > 1 ? Tile.Crossing : tile], cell, true)
    cell = neighbour(cell, step)
    entry = 1 << (step ^ OPPOSITE)
  }
  let walls = 0
  for (cell = cells.indexOf(WALL); cell >= 0; cell = cells.indexOf(WALL, cell + 1)) {
    if (walls++ % CELLS_PER_BREATH === 0) await breathe()
    paintCell(tiles[Tile.Wall], cell, true)
  }
  await breathe()
}

function noteEnds(state: SnakeState): void {
  drawnHead = state.head
  drawnHeading = state.heading
  drawnTail = state.tail
  drawnTailStep = state.tailStep
}

/** Draws a move whose cells hold other parts too: at a crossing, or close behind the tail. */
function drawMeeting(state: SnakeState): void {
  const { cells, head, tail, heading } = state
  bodyTiles[drawnHead] = neckTile(drawnHeading, heading)
  for (const cell of [drawnTail, tail, drawnHead, head]) drawCell(state, cell)
  noteEnds(state)
  crossedEnds = cells[head] + cells[tail] - 2
}

/** For an end that turns a corner, or crosses an edge. */
async function drawBend(from: number, behind: Tile, to: number, ahead: Tile, way: Key, inset: number): Promise<void> {
  if (to - from === STRIDES[way]) await showStep(joinTiles(tiles[behind], tiles[ahead], way, inset), from, to, inset)
  else {
    await showStep(tiles[behind], from, from, 0)
    await showStep(tiles[ahead], to, to, 0)
  }
}

/** All but the snake's own step: food, the bonus, and the head after a crash. */
function drawEvents(state: SnakeState, report: number): void {
  if (report & Report.BonusLeft) drawCell(state, drawnBonus)
  if (report & Report.Swapped) drawCell(state, state.tail)
  drawnBonus = state.bonus
  drawTile(drawnBonus, Tile.Bonus)
  drawTile(state.food, Tile.Food)
  drawCell(state, state.head)
  if (report & Report.AteBonus) playTune("mqty")
  else if (report & Report.Ate) playTune(report & Report.BonusCame ? "mtmt" : "mt")
}

/** The snake's own step. It is written out in one place, since a call costs as much as drawing a cell. */
export async function drawMove(state: SnakeState): Promise<void> {
  const head = state.head
  const tail = state.tail
  if (mayCross) {
    const cells = state.cells
    if (cells[head] + cells[tail] + crossedEnds > 2) {
      drawMeeting(state)
      return
    }
  }
  if (head === drawnTail) {
    drawMeeting(state)
    return
  }
  // The ends take turns to go first, so that one of them finds the panel's pointer nearly in place.
  tailGoesFirst = !tailGoesFirst
  const tailStep = state.tailStep
  let tailWaits = false
  if (tail - drawnTail === STRIDES[tailStep]) {
    if (tailGoesFirst) await showStep(tailSteps[tailStep], drawnTail, tail, TAIL_INSET)
    else tailWaits = true
  } else if (tail !== drawnTail) {
    await drawBend(drawnTail, Tile.Empty, tail, 1 << tailStep, drawnTailStep, TAIL_INSET)
    drawnTailStep = tailStep
  }
  if (head - drawnHead === STRIDES[drawnHeading]) await showStep(headSteps[drawnHeading], drawnHead, head, 0)
  else {
    const heading = state.heading
    await drawBend(drawnHead, neckTile(drawnHeading, heading), head, Tile.Head + heading, heading, 0)
    drawnHeading = heading
  }
  if (tailWaits) await showStep(tailSteps[tailStep], drawnTail, tail, TAIL_INSET)
  drawnHead = head
  drawnTail = tail
}

export async function drawSnake(state: SnakeState, everything: boolean): Promise<void> {
  let report = state.report
  if (everything) {
    report = state.bonusMoves ? Report.BonusAged : 0
    mayCross = state.freeCrossing
    crossedEnds = 1
    await drawField(state)
  }
  if (report & Report.Moved) await drawMove(state)
  noteEnds(state)
  if (report & Report.BonusAged && !state.hint) {
    // The time left, as a bar under the score.
    fill(0, BONUS_BAR_Y, 2 * state.bonusMoves, 3, 1)
    fill(2 * state.bonusMoves, BONUS_BAR_Y, 2, 3, 0)
  }
  if (report !== (Report.Moved | Report.BonusAged)) drawEvents(state, report)
}
