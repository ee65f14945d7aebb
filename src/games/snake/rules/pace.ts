import type { Key } from "../../../hardware/keys"
import type { SnakeState } from "./state"

export const START_BEAT_MS = 250
export const FASTEST_BEAT_MS = 100
export const BEAT_PER_LEVEL_MS = 20
export const BEAT_PER_STAGE_MS = 10
export const FOODS_PER_STAGE = 5

export function beatOf(state: SnakeState): number {
  const stages = Math.floor(state.eaten / FOODS_PER_STAGE)
  const beat = START_BEAT_MS - (state.level - 1) * BEAT_PER_LEVEL_MS - stages * BEAT_PER_STAGE_MS
  return Math.max(beat, FASTEST_BEAT_MS)
}

export function isHeldLong(state: SnakeState, arrow: Key): boolean {
  return state.boostKey === arrow && (state.held & (1 << arrow)) !== 0
}
