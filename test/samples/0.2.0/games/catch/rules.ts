import { Key } from "../../hardware/keys"
import { randomBelow } from "../../shell/random"
import { baseState, type GameState, Phase, type Rules } from "../../shell/rules"

export const SIZE = 8
export const GROUND = 56
const TOP = 16
const RIGHT_EDGE = 128 - SIZE
const TICK_MS = 50
const BASKET_STEP = 4

export enum Report {
  Moved = 1,
  Caught = 2,
}

export interface CatchState extends GameState {
  basketX: number
  appleX: number
  /** In sixteenths of a pixel. */
  appleY: number
}

function create(_options: Buffer, seed: number): CatchState {
  return { ...baseState(seed, 0), basketX: 60, appleX: 20, appleY: TOP << 4 }
}

function tick(state: CatchState): void {
  state.due += TICK_MS
  state.report = Report.Moved
  if (state.held & (1 << Key.Left)) state.basketX = Math.max(0, state.basketX - BASKET_STEP)
  if (state.held & (1 << Key.Right)) state.basketX = Math.min(RIGHT_EDGE, state.basketX + BASKET_STEP)
  state.appleY += 12 + state.score
  if (state.appleY >> 4 < GROUND - SIZE) return
  if (Math.abs(state.appleX - state.basketX) < SIZE) {
    state.score++
    state.report |= Report.Caught
    state.appleX = randomBelow(state, RIGHT_EDGE)
    state.appleY = TOP << 4
  } else state.phase = Phase.Lost
}

export const catchRules: Rules<CatchState> = { create, tick, key: (): void => {} }
