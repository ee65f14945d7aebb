import type { Image } from "@devicescript/graphics"
import { Key } from "../../../hardware/keys"
import { STRIDES } from "../rules/field"
import type { SnakeState } from "../rules/state"
import { joinTiles, neckTile, TAIL_INSET, Tile } from "./art"
import { bodyTiles, drawCell, showCells, tiles } from "./cells"

// A move changes only the snake's two ends. Each is sent at once, as one sprite over the cell that it has left and the
// one that it has entered.

/** For each direction, those sprites for an end that goes straight on. */
let headSteps: Image[]
let tailSteps: Image[]
/** Where the ends are drawn, and which way they face. */
let head: number
let heading: Key
let tail: number
let tailStep: Key
let endsWereCrossed: boolean
let tailGoesFirst: boolean

export function openEnds(): void {
  headSteps = []
  tailSteps = []
  for (let way = Key.Up; way <= Key.Left; way++) {
    headSteps.push(joinTiles(tiles[neckTile(way, way)], tiles[Tile.Head + way], way, 0))
    tailSteps.push(joinTiles(tiles[Tile.Empty], tiles[1 << way], way, TAIL_INSET))
  }
}

export function closeEnds(): void {
  headSteps = tailSteps = undefined
}

function areEndsCrossed(state: SnakeState): boolean {
  return state.cells[state.head] + state.cells[state.tail] > 2
}

/** Call after other code has drawn the snake's ends. */
export function noteEnds(state: SnakeState): void {
  head = state.head
  heading = state.heading
  tail = state.tail
  tailStep = state.tailStep
  endsWereCrossed = areEndsCrossed(state)
}

export async function drawMove(state: SnakeState): Promise<void> {
  if (state.head === tail) return drawMeeting(state)
  if (state.freeCrossing && (endsWereCrossed || areEndsCrossed(state))) return drawMeeting(state)
  // The end that was sent last goes first. The panel's pointer is still near it, which saves commands.
  tailGoesFirst = !tailGoesFirst
  if (tailGoesFirst) await moveTail(state.tail, state.tailStep)
  await moveHead(state.head, state.heading)
  if (!tailGoesFirst) await moveTail(state.tail, state.tailStep)
}

async function moveHead(to: number, way: Key): Promise<void> {
  if (to - head === STRIDES[heading]) await showCells(headSteps[way], head, to, 0)
  else await drawBend(head, neckTile(heading, way), to, Tile.Head + way, way, 0)
  head = to
  heading = way
}

/** The tail's tile shows its next step, and it stays where it is when the snake eats. */
async function moveTail(to: number, nextStep: Key): Promise<void> {
  if (to - tail === STRIDES[nextStep]) await showCells(tailSteps[nextStep], tail, to, TAIL_INSET)
  else if (to !== tail) await drawBend(tail, Tile.Empty, to, 1 << nextStep, tailStep, TAIL_INSET)
  tail = to
  tailStep = nextStep
}

/** For an end that turns a corner, or crosses an edge. */
async function drawBend(from: number, behind: Tile, to: number, ahead: Tile, way: Key, inset: number): Promise<void> {
  if (to - from === STRIDES[way]) await showCells(joinTiles(tiles[behind], tiles[ahead], way, inset), from, to, inset)
  else {
    await showCells(tiles[behind], from, from, 0)
    await showCells(tiles[ahead], to, to, 0)
  }
}

/** For a move whose cells hold other parts too: at a crossing, or close behind the tail. */
function drawMeeting(state: SnakeState): void {
  bodyTiles[head] = neckTile(heading, state.heading)
  drawCell(state, tail)
  drawCell(state, state.tail)
  drawCell(state, head)
  drawCell(state, state.head)
  noteEnds(state)
}
