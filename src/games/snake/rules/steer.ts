import { Key, OPPOSITE } from "../../../hardware/keys"
import { Action } from "../../../shell/input"
import { Phase } from "../../../shell/rules"
import { NOWHERE } from "./field"
import { isHeldLong } from "./pace"
import { start } from "./start"
import { Hint, Report, type SnakeState } from "./state"

function steer(state: SnakeState, key: Key): void {
  const backwards = (state.turns ? state.aim : state.heading) ^ OPPOSITE
  if (state.turns === state.maxTurns) state.hint = state.turns === 1 ? Hint.OneTurn : Hint.TwoTurns
  else if (key === backwards) state.hint = Hint.Opposite
  else {
    // The bonus's bar comes back with the score.
    if (state.hint && state.bonusMoves) state.report = Report.BonusAged
    state.hint = Hint.None
    if (key === state.aim) return
    state.cruising = false
    if (state.turns++) state.laterAim = key
    else state.aim = key
  }
}

export function pressKey(state: SnakeState, key: Key, action: Action): void {
  if (action !== Action.Press) {
    if (action !== Action.Long) return
    state.cruising = false
    if (key <= Key.Left && !isHeldLong(state, state.aim)) state.boostKey = key
    return
  }
  if (key === state.boostKey) state.boostKey = NOWHERE
  if (state.phase === Phase.Waiting) {
    if (key > Key.Left) return
    start(state, key)
    state.hint = Hint.None
    if (key === Key.Left) return
  }
  if (key > Key.Left) state.hint = Hint.Unsupported
  else steer(state, key)
}
