import { Image } from "@devicescript/graphics"
import { HEIGHT } from "../../../shell/screen"
import { COLUMNS, TOP_ROW } from "../rules/well"
import { FALLING_CELL, GHOST_CELL, STACK_CELL } from "./drawings"

export const CELL_SIZE = 3
/** The screen has room for one row above the well, and for a floor of one pixel. */
export const FIRST_SHOWN_ROW = TOP_ROW - 1
/** Where cell 0 would be. */
export const WELL_X = 49
export const WELL_Y = -FIRST_SHOWN_ROW * CELL_SIZE
export const WELL_WIDTH = COLUMNS * CELL_SIZE

export let fallingCell: Image
export let ghostCell: Image
export let stackCell: Image
/** The well's columns of the frame, as they are without the falling piece and its ghost. */
export let backdrop: Buffer

export async function openArt(): Promise<void> {
  fallingCell = Image.alloc(CELL_SIZE, CELL_SIZE, 1, FALLING_CELL)
  ghostCell = Image.alloc(CELL_SIZE, CELL_SIZE, 1, GHOST_CELL)
  stackCell = Image.alloc(CELL_SIZE, CELL_SIZE, 1, STACK_CELL)
  backdrop = Buffer.alloc((WELL_WIDTH * HEIGHT) / 8)
}

export function closeArt(): void {
  fallingCell = ghostCell = stackCell = backdrop = undefined
}
