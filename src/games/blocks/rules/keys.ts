import { Key } from "../../../hardware/keys"
import { Action } from "../../../shell/input"
import { descend, startSoftDrop, steerByKey } from "./fall"
import { deal, forgetIntent, lock, queueEarlyKey, spawn } from "./lock"
import { NO_PIECE, TURN_BITS } from "./pieces"
import { HARD_DROP_POINTS } from "./score"
import { type BlocksState, Hint, noIntent, PAST, Report } from "./state"
import { FLOOR_ROW } from "./well"

export const DOUBLE_PRESS_MS = 200
// A terminal that reports no releases turns one held key into a tap, a gap of 100 ms or more, and a
// long press. So a second press drops at once only after a shorter gap. Otherwise it drops when it
// is let go, if that is soon enough to make it a tap.
export const SURE_GAP_MS = 85
export const TAP_MS = 125

function swap(state: BlocksState): void {
  if (state.swapped) {
    state.hint = Hint.SwapUsed
    state.report = Report.Refused
    return
  }
  const spare = state.spare
  state.spare = state.shape >> TURN_BITS
  state.swapped = true
  state.report = Report.Swapped
  forgetIntent(state)
  spawn(state, spare === NO_PIECE ? deal(state) : spare)
}

function hardDrop(state: BlocksState): void {
  descend(state, FLOOR_ROW, HARD_DROP_POINTS)
  lock(state)
}

function pressDown(state: BlocksState): void {
  const time = state.time
  if (time <= state.staleDownUntil) return
  if (state.fullRows) state.softDrop = true
  else if (time > state.hardDropUntil) {
    // A press that was meant for the piece before begins no pair.
    if (state.doublePressDrops && time > state.staleDropUntil) state.hardDropUntil = time + DOUBLE_PRESS_MS
    startSoftDrop(state)
  } else if (time > state.surePressUntil) {
    state.tapUntil = time + TAP_MS
    startSoftDrop(state)
  } else hardDrop(state)
}

function releaseDown(state: BlocksState): void {
  state.softDrop = false
  state.report = Report.SoftDropEnded
  state.surePressUntil = state.time + SURE_GAP_MS
  if (state.time <= state.tapUntil) hardDrop(state)
}

function press(state: BlocksState, key: Key): void {
  if (key === Key.Down) pressDown(state)
  else if (key === Key.A) {
    if (state.fullRows) return
    if (state.time > state.staleDropUntil) hardDrop(state)
  } else if (key !== Key.Other) {
    // Even against a wall, this parts two presses of down.
    state.hardDropUntil = PAST
    state.ownKeys |= 1 << key
    if (key === Key.Left || key === Key.Right) state.newerShift = key
    if (state.fullRows) queueEarlyKey(state, key)
    else steerByKey(state, key)
  }
}

export function useKey(state: BlocksState, key: Key, action: Action): void {
  if (action === Action.Press) press(state, key)
  else if (action === Action.Pause) {
    Object.assign(state, noIntent())
    state.newerShift = Key.Left
  } else if (key === Key.Down) {
    if (action === Action.Release) releaseDown(state)
  } else if (!state.fullRows) {
    const isOwn = state.ownKeys & (1 << key)
    if (key === Key.Up) {
      if (action === Action.Long && isOwn) swap(state)
    } else if (key <= Key.Left && action === Action.Repeat) {
      // Of left and right, the newer wins while both are held.
      if (key !== state.newerShift && state.held & (1 << state.newerShift)) return
      if (isOwn || state.time > state.staleShiftUntil) steerByKey(state, key)
    }
  }
}
