import type { Key } from "../../../hardware/keys"
import type { GameState } from "../../../shell/rules"

export enum Hint {
  None,
  Opposite,
  OneTurn,
  Unsupported,
  TwoTurns,
  Start,
}

export enum Report {
  Moved = 1,
  Ate = 2,
  /** The head and the tail changed places. */
  Swapped = 4,
  BonusCame = 8,
  BonusLeft = 16,
  AteBonus = 32,
  BonusAged = 64,
  Crashed = 128,
  /** Guessing found no free cell for the food. */
  Searched = 256,
}

export interface SnakeState extends GameState {
  hint: Hint
  /** A byte for each option, as when the round began. */
  options: Buffer
  /** The next move is fatal, and the snake has waited its beat of grace. */
  hanging: boolean
  /** Milliseconds from move to move. */
  beat: number
  level: number
  /** How many turns may wait for their move. */
  maxTurns: number
  freeCrossing: boolean
  head: number
  tail: number
  length: number
  /** The way the head last moved. */
  heading: Key
  /** The way it will move next, and after that if two turns are waiting. */
  aim: Key
  laterAim: Key
  /** Turns accepted and not yet made. */
  turns: number
  /** The way the tail will move next. */
  tailStep: Key
  /** The arrow that was last held for long enough to boost. */
  boostKey: number
  food: number
  eaten: number
  bonus: number
  /** Moves for which the bonus will stay, or 0. */
  bonusMoves: number
  /** A bonus has been earned, and has not found a place yet. */
  bonusOwed: boolean
  /** Cells that are no wall. A snake of this length wins. */
  room: number
  /** Where in `trail` the tail's next step lies. */
  trailStart: number
  trail: Buffer
  /** How many parts `rebuild` has put into `cells`. */
  laid: number
  /** For each cell, WALL or the number of the snake's parts on it. */
  cells: Buffer
}
