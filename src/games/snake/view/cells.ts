import type { Image } from "@devicescript/graphics"
import { Phase } from "../../../shell/rules"
import { FIELD_TOP, frame, showSprite, touch } from "../../../shell/screen"
import { CELLS, COLUMNS } from "../rules/field"
import type { SnakeState } from "../rules/state"
import { CELL_SIZE, cutTiles, Tile } from "./art"

/** Shifts a cell's number to its row. */
const ROW_SHIFT = 5

const drawOnFrame = frame.drawImage

export let tiles: Image[]
/** For each crossing, the tile of the last part that passed it. That is what remains when the tail leaves. */
export let bodyTiles: Buffer

export function openCells(): void {
  bodyTiles = Buffer.alloc(CELLS)
  tiles = cutTiles()
}

export function closeCells(): void {
  bodyTiles = tiles = undefined
}

/** Draws a tile, to be sent with the rest of the frame. */
export function paintCell(tile: Tile, cell: number, isTouched?: boolean): void {
  const x = (cell % COLUMNS) * CELL_SIZE
  const y = FIELD_TOP + (cell >> ROW_SHIFT) * CELL_SIZE
  drawOnFrame(tiles[tile], x, y)
  if (!isTouched) touch(x, y, CELL_SIZE, CELL_SIZE)
}

/** Draws whatever part of the snake is there. */
export function drawCell(state: SnakeState, cell: number): void {
  const parts = state.cells[cell]
  let tile: Tile = bodyTiles[cell]
  if (!parts) tile = Tile.Empty
  else if (cell === state.head) tile = state.phase === Phase.Lost ? Tile.Crash : Tile.Head + state.heading
  else if (parts > 1) tile = Tile.Crossing
  else if (cell === state.tail) tile = 1 << state.tailStep
  paintCell(tile, cell)
}

/** Shows at once a sprite that covers two neighbouring cells, or one, but for `inset` px on either side. */
export async function showCells(sprite: Image, from: number, to: number, inset: number): Promise<void> {
  let cell = from
  if (to < from) cell = to
  await showSprite(sprite, (cell % COLUMNS) * CELL_SIZE + inset, FIELD_TOP + (cell >> ROW_SHIFT) * CELL_SIZE)
}
