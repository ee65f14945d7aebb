import type { GameState } from "../../../shell/rules"
import type { Well } from "./well"

export const LAST_LEVEL = 15
export const LINES_PER_LEVEL = 10
export const PREVIEWS = 3
/** Nine digits fit beside the well. */
export const MAX_SCORE = 999999999
/** A time that has always passed. */
export const PAST = -1

/** Bits of `hint`, which tells what the last piece achieved. */
export enum Hint {
  /** How many lines it cleared, in three bits. */
  Lines = 7,
  Spin = 8,
  BackToBack = 16,
  LevelUp = 32,
  /** Alone: a second swap was refused. */
  SwapUsed = 64,
  /** With Spin. */
  Mini = 128,
  EmptyWell = 256,
}

/** From this bit up, `hint` counts the clears in a row before this one. */
export const COMBO_SHIFT = 9

export enum Report {
  Moved = 1,
  Turned = 2,
  Swapped = 4,
  /** The piece has joined the stack, at what was its `landing`. */
  Locked = 8,
  Wiped = 16,
  Collapsed = 32,
  Spawned = 64,
  Refused = 128,
  SoftDropEnded = 256,
}

/** What keys have begun for the present piece. Its end or a pause drops all of this, so none of it is saved. */
export interface Intent {
  softDrop: boolean
  /** Until then, a press of down is the second of a pair. */
  hardDropUntil: number
  /** Until then, that second press cannot be a keyboard's repeat. */
  surePressUntil: number
  /** Until then, letting go of down shows a doubtful second press to be a tap. */
  tapUntil: number
  /** A bit for each key that was pressed for this piece, rather than held since the last. */
  ownKeys: number
  /** See `queueEarlyKey`. */
  earlyKeys: number
  /** Until these times, a key was meant for the piece before: a held shift, `a`, and down. */
  staleShiftUntil: number
  staleDropUntil: number
  staleDownUntil: number
}

export function noIntent(): Intent {
  return {
    softDrop: false,
    hardDropUntil: PAST,
    tapUntil: PAST,
    ownKeys: 0,
    surePressUntil: PAST,
    earlyKeys: 0,
    staleShiftUntil: PAST,
    staleDropUntil: PAST,
    staleDownUntil: PAST,
  }
}

export interface BlocksState extends GameState, Well, Intent {
  /** The table from `shapeOffsets`. It is here so that it leaves the heap with the game. */
  offsets: Buffer
  shape: number
  position: number
  /** The position of the ghost. The piece has landed when the two are the same. */
  landing: number
  /** Its last move was a turn. */
  spun: boolean
  /** Its last turn took the last of the kicks. */
  tookLastKick: boolean

  /** The level's gravity, in microseconds a row. */
  rowMicros: number
  /** The time spent falling, and not yet turned into rows, by the next tick. */
  owedMicros: number

  lowestRow: number
  /** 0 until the piece has landed or been kicked upwards, and again whenever it reaches a new lowest row. */
  lockAt: number
  /** Shifts and turns since then. */
  restarts: number

  /** A bit for each row that is being wiped. Meanwhile there is no falling piece. */
  fullRows: number
  /** How many columns on each side of the middle are wiped. */
  wiped: number

  level: number
  lines: number
  /** Pieces in a row that have cleared lines. */
  streak: number
  /** The last clear was of four lines or a T-spin. */
  lastClearWasHard: boolean

  /** The piece in the hold box, or NO_PIECE. */
  spare: number
  swapped: boolean
  /** The pieces in `bag` from this place on are still to be drawn. */
  drawn: number
  bag: Buffer
  next: Buffer

  /** Whichever of left and right was pressed last. */
  newerShift: number
  /** CLOCKWISE or ANTICLOCKWISE. */
  upTurn: number
  doublePressDrops: boolean
}
