import type { BlocksState } from "../../../../src/games/blocks/rules/state"
import type { Play } from "../../play"
import type { Point } from "./position"

export interface BlocksView {
  piece: string
  /** Clockwise quarter turns from the spawn shape. */
  turns: number
  /** The piece's leftmost column and its lowest row. */
  x: number
  y: number
  landed: boolean
  /** Sorted by column, then from the top down. */
  body: Point[]
  ghost: Point[]
  /** From the highest row that holds anything down to the floor, with "#" for a cell. */
  stack: () => string[]
  nextPieces: string
  sparePiece: string
  hintText: string
}

export type BlocksPlay = Play<BlocksState, BlocksView>
