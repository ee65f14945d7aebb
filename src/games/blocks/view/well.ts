import { Image } from "@devicescript/graphics"
import { breathe } from "../../../shell/pace"
import { fill, frame, HEIGHT, touch } from "../../../shell/screen"
import { SHAPE_CELLS } from "../rules/pieces"
import type { BlocksState } from "../rules/state"
import { CELLS, COLUMN_BITS, COLUMN_STEP, EMPTY, FILLED, FLOOR_ROW, ROW_MASK } from "../rules/well"
import {
  backdrop,
  CELL_SIZE,
  FIRST_SHOWN_ROW,
  fallingCell,
  ghostCell,
  stackCell,
  WELL_WIDTH,
  WELL_X,
  WELL_Y,
} from "./art"
import { STACK_COLUMN } from "./drawings"

const SHOWN_HEIGHT = HEIGHT - 1
/** The frame is stored column by column, so the well is one stretch of its bytes. */
const WELL_AT = (WELL_X * HEIGHT) / 8

const frameBytes = frame.buffer
const overlay = frame.drawTransparentImage

let drawnShape: number
let drawnLanding: number
// The rectangle round the piece as it was last drawn, and how far below it the ghost lies.
let left = 0
let top = 0
let width = 0
let height = 0
let ghostDrop = 0

function keepBackdrop(): void {
  backdrop.blitAt(0, frameBytes, WELL_AT, backdrop.length)
  width = 0
}

function eraseFalling(): void {
  frameBytes.blitAt(WELL_AT, backdrop, 0, backdrop.length)
  touch(left, top, width, height)
}

/** Draws a shape, and `ghostDrop` px below it in the `lower` cells. It notes the rectangle, but does not touch it. */
function drawShape(offsets: Buffer, upper: Image, lower: Image, shape: number, position: number): void {
  let right = 0
  let bottom = WELL_Y
  left = WELL_X + WELL_WIDTH
  top = HEIGHT
  for (let part = shape * SHAPE_CELLS, end = part + SHAPE_CELLS; part < end; part += 1) {
    const cell = position + offsets[part]
    const x = WELL_X + (cell >> COLUMN_BITS) * CELL_SIZE
    const y = WELL_Y + (cell & ROW_MASK) * CELL_SIZE
    overlay(upper, x, y)
    overlay(lower, x, y + ghostDrop)
    if (x < left) left = x
    if (x > right) right = x
    if (y < top) top = y
    if (y > bottom) bottom = y
  }
  width = right + CELL_SIZE - left
  height = bottom + CELL_SIZE - top
}

/** Draws the well afresh, without the falling piece. A column is drawn full and its gaps, which are few, are cut out. */
export async function drawStack(cells: Buffer): Promise<void> {
  fill(WELL_X, 0, WELL_WIDTH, SHOWN_HEIGHT, 0)
  const column = Image.alloc(CELL_SIZE, SHOWN_HEIGHT, 1, STACK_COLUMN)
  for (let first = 0, x = WELL_X; first < CELLS; first += COLUMN_STEP, x += CELL_SIZE) {
    let cell = cells.indexOf(FILLED, first + FIRST_SHOWN_ROW)
    if (cell === first + FLOOR_ROW) continue
    await breathe()
    // What overhangs the floor is lit there, as the floor is.
    frame.drawImage(column, x, WELL_Y + (cell - first) * CELL_SIZE)
    for (;;) {
      const gap = cells.indexOf(EMPTY, cell)
      if (gap < 0) break
      if (gap > first + FLOOR_ROW) break
      cell = cells.indexOf(FILLED, gap)
      frame.fillRect(x, WELL_Y + (gap - first) * CELL_SIZE, CELL_SIZE, (cell - gap) * CELL_SIZE, 0)
    }
  }
  keepBackdrop()
}

export function drawFalling(state: BlocksState): void {
  const { shape, position, landing } = state
  const ghostMoves = shape !== drawnShape || landing !== drawnLanding || !width
  eraseFalling()
  if (ghostMoves) touch(left, top + ghostDrop, width, height)
  ghostDrop = (landing - position) * CELL_SIZE
  drawShape(state.offsets, fallingCell, ghostCell, shape, position)
  touch(left, top, width, height)
  if (ghostMoves) touch(left, top + ghostDrop, width, height)
  drawnShape = shape
  drawnLanding = landing
}

/** The state already holds the next piece, but the last one locked where its ghost was. */
export function drawLocked(state: BlocksState): void {
  eraseFalling()
  ghostDrop = 0
  drawShape(state.offsets, stackCell, stackCell, drawnShape, drawnLanding)
  touch(left, top, width, height)
  keepBackdrop()
}

/** Full rows light up, and then go dark from the middle outwards. */
export function drawWipe(state: BlocksState): void {
  const fullRows = state.fullRows
  const reach = state.wiped * CELL_SIZE
  for (let row = FIRST_SHOWN_ROW; fullRows >> row; row++) {
    if (!((fullRows >> row) & 1)) continue
    const y = WELL_Y + row * CELL_SIZE
    fill(WELL_X, y, WELL_WIDTH, CELL_SIZE, 1)
    frame.fillRect(WELL_X + WELL_WIDTH / 2 - reach, y, 2 * reach, CELL_SIZE, 0)
  }
}
