import { type Key, OPPOSITE } from "../../../hardware/keys"

export const COLUMNS = 32
export const ROWS = 12
/** Cells are numbered row by row. */
export const CELLS = COLUMNS * ROWS
export const NOWHERE = -1
/** In a field, any other value counts the parts of the snake on that cell. */
export const WALL = 255

// For each direction: what a step adds to a cell's number; and the edge ahead, as the bits of a number
// that tell its row or its column, and their value there.
export const STRIDES = [-COLUMNS, 1, COLUMNS, -1]
export const EDGE_BITS = [-COLUMNS, COLUMNS - 1, -COLUMNS, COLUMNS - 1]
export const EDGES = [0, COLUMNS - 1, CELLS - COLUMNS, 0]

/** The next cell in a direction. The field wraps round at every edge. */
export function neighbour(cell: number, direction: Key): number {
  if ((cell & EDGE_BITS[direction]) !== EDGES[direction]) return cell + STRIDES[direction]
  return cell - EDGES[direction] + EDGES[direction ^ OPPOSITE]
}
