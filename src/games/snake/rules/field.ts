import type { Key } from "../../../hardware/keys"

export const COLUMNS = 32
export const ROWS = 12
/** Cells are numbered row by row. */
export const CELLS = COLUMNS * ROWS
const COLUMN_BITS = COLUMNS - 1
export const NOWHERE = -1
/** In a field, any other value counts the parts of the snake on that cell. */
export const WALL = 255

/** What a step in each direction adds to a cell's number, away from the edges. */
export const STRIDES = [-COLUMNS, 1, COLUMNS, -1]

/** The next cell in a direction. The field wraps round at every edge. */
export function neighbour(cell: number, direction: Key): number {
  const next = cell + STRIDES[direction]
  // Sideways, only the column changes.
  if (direction & 1) return (cell & ~COLUMN_BITS) | (next & COLUMN_BITS)
  return (next + CELLS) % CELLS
}
