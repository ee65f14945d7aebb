import { Key, OPPOSITE } from "../../../hardware/keys"
import { Action } from "../../../shell/input"
import { Phase } from "../../../shell/rules"
import { NOWHERE } from "./field"
import { isHeldLong } from "./pace"
import { swapEnds } from "./start"
import { Hint, Report, type SnakeState } from "./state"

export function pressKey(state: SnakeState, key: Key, action: Action): void {
  const isArrow = key <= Key.Left
  // A held arrow becomes the boost key, unless the forward arrow is boosting already.
  if (action === Action.Long && isArrow && !isHeldLong(state, state.aim)) state.boostKey = key
  if (action !== Action.Press) return
  if (key === state.boostKey) state.boostKey = NOWHERE
  if (state.phase === Phase.Waiting) {
    if (isArrow) start(state, key)
  } else if (isArrow) steer(state, key)
  else state.hint = Hint.Unsupported
}

function start(state: SnakeState, arrow: Key): void {
  state.phase = Phase.Playing
  state.due = state.time + state.beat
  state.hint = Hint.None
  if (arrow === Key.Left) swapEnds(state)
  else steer(state, arrow)
}

/** Refuses an arrow with a hint, or takes it. */
function steer(state: SnakeState, arrow: Key): void {
  const backwards = (state.turns ? state.aim : state.heading) ^ OPPOSITE
  if (state.turns === state.maxTurns) state.hint = state.turns === 1 ? Hint.OneTurn : Hint.TwoTurns
  else if (arrow === backwards) state.hint = Hint.Opposite
  else {
    // The score replaces the hint, so the bonus's bar under it must be drawn again.
    if (state.hint && state.bonusMoves) state.report = Report.BonusAged
    state.hint = Hint.None
    if (arrow === state.aim) return
    if (state.turns++) state.laterAim = arrow
    else state.aim = arrow
  }
}
