import type { GameState } from "../../../shell/rules"

export const SEATS = 4
export const GOAL = 63

export enum Seat {
  Empty,
  Person,
  Computer,
}

export enum Stage {
  /** Between throws. */
  Ready,
  Rolling,
  /** The token walks what the dice show. */
  Walking,
  /** A square, or a lucky first throw, carries the token on or back. */
  Carried,
}

/** What the status row tells. From Goose on, it is also the kind of a square. */
export enum News {
  Begun,
  /** Only in rounds that release 0.1.0 saved while the dice rolled. */
  None,
  Thrown,
  Overshot,
  Missed,
  Opening,
  Goose,
  Bridge,
  Dice,
  Labyrinth,
  Skull,
  Inn,
  Well,
  Jail,
  Plain,
}

export enum Report {
  Dice = 1,
  Step = 2,
  News = 4,
  /** A turn has come up. */
  Turn = 8,
}

export interface GooseState extends GameState {
  stage: Stage
  news: News
  /** The seat that the news is about. */
  mover: number
  /** The seat that throws next, or is throwing. */
  turn: number
  /** A die that was not thrown shows 0. */
  firstDie: number
  secondDie: number
  /** Tumbles of the dice, or squares, that are left in this stage. */
  steps: number
  /** 1 towards the goal, -1 away from it. */
  direction: number
  hurried: boolean
  /** A key went down since this turn came up, and has not acted yet. One that was meant to hurry the last must not throw. */
  armed: boolean
  /** A press before then belongs to a run of taps that began before the person's turn. It is 0 once keys count. */
  tappingUntil: number
  /** When the turn came up. */
  offeredAt: number
  // A byte for each seat.
  seats: Buffer
  squares: Buffer
  /** Turns still to miss. */
  waits: Buffer
  throws: Buffer
}
