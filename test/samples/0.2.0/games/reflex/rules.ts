import { Key } from "../../hardware/keys"
import { Action } from "../../shell/input"
import { randomBelow } from "../../shell/random"
import { baseState, type GameState, Phase, type Rules } from "../../shell/rules"

const FIRST_MS = 2000
const FASTEST_MS = 400

export interface ReflexState extends GameState {
  wanted: Key
}

function lose(state: ReflexState): void {
  state.phase = Phase.Lost
}

function answer(state: ReflexState, key: Key, action: Action): void {
  // A click is the release of a key that was pressed on this screen.
  if (action !== Action.Click || key > Key.Left) return
  if (key === state.wanted) {
    state.score++
    state.wanted = (key + 1 + randomBelow(state, 3)) % 4
    state.due = state.time + Math.max(FASTEST_MS, FIRST_MS - 50 * state.score)
    state.report = 1
  } else lose(state)
}

export const reflexRules: Rules<ReflexState> = {
  create: (_options: Buffer, seed: number): ReflexState => ({ ...baseState(seed, 0), wanted: Key.Up, due: FIRST_MS }),
  key: answer,
  tick: lose,
}
