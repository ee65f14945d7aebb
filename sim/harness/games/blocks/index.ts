import * as fall from "../../../../src/games/blocks/rules/fall"
import { hintOf } from "../../../../src/games/blocks/rules/hints"
import { blocksRules } from "../../../../src/games/blocks/rules/index"
import * as keys from "../../../../src/games/blocks/rules/keys"
import * as lock from "../../../../src/games/blocks/rules/lock"
import { fits, NO_PIECE, Piece, SPAWN, TURN_BITS, TURN_MASK } from "../../../../src/games/blocks/rules/pieces"
import {
  type BlocksState,
  LAST_LEVEL,
  LINES_PER_LEVEL,
  MAX_SCORE,
  noIntent,
} from "../../../../src/games/blocks/rules/state"
import { COLUMNS, emptyCells, fillCell, ROWS } from "../../../../src/games/blocks/rules/well"
import { Phase } from "../../../../src/shell/rules"
import type { SubjectWithRules } from "../../subject"
import { cellOf, cellsOf, cornerOf, count, type Point, pointOf, stackOf } from "./position"
import type { BlocksView } from "./view"

export { dropAt, hardDrop, playPiece } from "./bot"
export type { BlocksPlay, BlocksView } from "./view"
export type { Point }
export type PieceName = keyof typeof Piece

/** Replaces the falling piece: with a new one, or with one whose leftmost column and lowest row are given. */
function setPiece(state: BlocksState, name: PieceName, turns = 0, corner?: Point): void {
  const shape = (Piece[name] << TURN_BITS) + turns
  const atSpawn = cellOf(cornerOf(cellsOf(shape, SPAWN).map(pointOf)))
  const position = corner ? SPAWN + cellOf(corner) - atSpawn : SPAWN
  if (!fits(state, shape, position)) throw new Error(`There is no room for ${name} at ${corner ?? "the top"}`)
  Object.assign(state, noIntent(), { phase: Phase.Playing })
  fall.enter(state, shape, position)
}

export const blocks: SubjectWithRules<BlocksState, BlocksView> = {
  name: "Blocks",
  rules: blocksRules,
  params: { ...fall, ...keys, ...lock, COLUMNS, ROWS, LAST_LEVEL, LINES_PER_LEVEL, MAX_SCORE },
  commands: {
    piece: setPiece,
    /** A stack, in the form that `stack` gives, and then a piece as for `piece`. */
    well: (state, rows: string[], name: PieceName, turns?: number, corner?: Point) => {
      state.cells = emptyCells()
      state.halfRows.fill(0)
      for (const [y, row] of rows.toReversed().entries()) {
        for (const x of count(COLUMNS)) if (row[x] === "#") fillCell(state, cellOf([x, y]))
      }
      setPiece(state, name, turns, corner)
    },
    set: (state, fields: Partial<BlocksState>) => void Object.assign(state, fields),
  },
  observe: (state) => {
    const body = cellsOf(state.shape, state.position).map(pointOf)
    const [x, y] = cornerOf(body)
    return {
      piece: Piece[state.shape >> TURN_BITS],
      turns: state.shape & TURN_MASK,
      x,
      y,
      landed: state.position === state.landing,
      body,
      ghost: cellsOf(state.shape, state.landing).map(pointOf),
      stack: () => stackOf(state.cells),
      nextPieces: Array.from(state.next, (piece) => Piece[piece]).join(""),
      sparePiece: state.spare === NO_PIECE ? "" : Piece[state.spare],
      hintText: hintOf(state).replace("\n", " ").trim(),
    }
  },
}
