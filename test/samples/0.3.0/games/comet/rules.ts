// What happens in the game. Rules draw nothing and read no clock, so they also run in tests and on a server.

import { Key } from "snake-handheld/src/hardware/keys"
import { overlap } from "snake-handheld/src/shell/boxes"
import { randomBelow } from "snake-handheld/src/shell/random"
import { baseState, type GameState, Phase, type Rules } from "snake-handheld/src/shell/rules"

/** Of each sprite, in pixels. */
export const SIZE = 8
export const SHIP_Y = 64 - SIZE
/** The status row lies above. */
const TOP = 16
const RIGHT_EDGE = 128 - SIZE
const SHIP_STEP = 3
/** The first thing that falls is the star, and the others are comets. */
export const THINGS = 4
export const STAR = 0
const FIRST_TICK_MS = 70
const FASTEST_TICK_MS = 30

/** What `draw` is told. */
export enum Report {
  Moved = 1,
  Caught = 2,
}

/** A state holds only whole numbers, booleans and Buffers, so that the console can save it. */
export interface State extends GameState {
  shipX: number
  facesLeft: boolean
  /** A byte for each falling thing. */
  x: Buffer
  y: Buffer
}

function dropFromTop(state: State, thing: number): void {
  state.x[thing] = randomBelow(state, RIGHT_EDGE + 1)
  state.y[thing] = TOP
}

function create(_options: Buffer, seed: number): State {
  const state = { ...baseState(seed, 0), shipX: 60, facesLeft: false, x: Buffer.alloc(THINGS), y: Buffer.alloc(THINGS) }
  for (let thing = 0; thing < THINGS; thing++) {
    dropFromTop(state, thing)
    state.y[thing] = TOP + 5 * thing
  }
  return state
}

function steer(state: State): void {
  const way = ((state.held >> Key.Right) & 1) - ((state.held >> Key.Left) & 1)
  if (way) state.facesLeft = way < 0
  state.shipX = Math.min(RIGHT_EDGE, Math.max(0, state.shipX + way * SHIP_STEP))
}

/** Called whenever the game's clock reaches `due`. */
function tick(state: State): void {
  state.due += Math.max(FASTEST_TICK_MS, FIRST_TICK_MS - 2 * state.score)
  state.report = Report.Moved
  steer(state)
  for (let thing = 0; thing < THINGS; thing++) {
    const y = state.y[thing] + 1
    state.y[thing] = y
    // The ship's box is a little smaller than its picture, which feels fair.
    if (!overlap(state.shipX + 1, SHIP_Y + 2, SIZE - 2, SIZE - 2, state.x[thing], y, SIZE, SIZE - 1)) {
      if (y > SHIP_Y + 4) dropFromTop(state, thing)
    } else if (thing === STAR) {
      state.score++
      state.report |= Report.Caught
      dropFromTop(state, thing)
    } else state.phase = Phase.Lost
  }
}

/** `key` hears of each press and release. This game only looks at which keys are held. */
export const gameRules: Rules<State> = { create, tick, key: (): void => {} }
