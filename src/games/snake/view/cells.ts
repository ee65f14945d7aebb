import type { Image } from "@devicescript/graphics"
import { FIELD_TOP, frame, showSprite, touch } from "../../../shell/screen"
import { COLUMNS } from "../rules/field"

export const CELL_SIZE = 4
/** Shifts a cell's number to its row. */
const ROW_SHIFT = 5

const drawOnFrame = frame.drawImage

/** Draws a tile, to be sent with the rest of the frame. */
export function paintCell(tile: Image, cell: number, isTouched?: boolean): void {
  const x = (cell % COLUMNS) * CELL_SIZE
  const y = FIELD_TOP + (cell >> ROW_SHIFT) * CELL_SIZE
  drawOnFrame(tile, x, y)
  if (!isTouched) touch(x, y, CELL_SIZE, CELL_SIZE)
}

/** Shows at once a sprite that covers two neighbouring cells, or one, but for `inset` px on either side. */
export async function showStep(sprite: Image, from: number, to: number, inset: number): Promise<void> {
  let cell = from
  if (to < from) cell = to
  await showSprite(sprite, (cell % COLUMNS) * CELL_SIZE + inset, FIELD_TOP + (cell >> ROW_SHIFT) * CELL_SIZE)
}
