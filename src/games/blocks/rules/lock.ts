import type { Key } from "../../../hardware/keys"
import { randomBelow } from "../../../shell/random"
import { Phase } from "../../../shell/rules"
import { enter, SHORTEST_TICK_MS, steerByKey } from "./fall"
import { fits, PIECES, type Piece, SHAPE_CELLS, SPAWN, TURN_BITS } from "./pieces"
import { award } from "./score"
import { type BlocksState, noIntent, PREVIEWS, Report } from "./state"
import { COLUMNS, fillCell, ROW_MASK, removeRow, TOP_ROW } from "./well"

export const WIPE_STEP_MS = 40
export const WIPE_STEPS = COLUMNS / 2
/** The time to see that a piece has gone. A shift that is held for longer is meant for the next one. */
export const LET_GO_MS = 250

/** As `fullRows`: the bit of a row that no piece reaches, which keeps the wipe going for its last tick. */
const ALL_REMOVED = 1

// `earlyKeys` is a queue of seven slots, the newest lowest. A slot holds a key, and a bit that says so.
const SLOT_BITS = 4
const SLOT_USED = 8
const LAST_SLOT = 0xf000000

/** Takes the next piece, and refills the previews. The bag is shuffled one draw at a time. */
export function deal(state: BlocksState): Piece {
  const { bag, next, drawn } = state
  const dealt = next[0]
  const pick = drawn + randomBelow(state, PIECES - drawn)
  const picked = bag[pick]
  bag[pick] = bag[drawn]
  bag[drawn] = picked
  state.drawn = (drawn + 1) % PIECES
  for (let place = 1; place < PREVIEWS; place++) next[place - 1] = next[place]
  next[PREVIEWS - 1] = picked
  return dealt
}

export function spawn(state: BlocksState, piece: Piece): void {
  state.report |= Report.Spawned
  if (fits(state, piece << TURN_BITS, SPAWN)) enter(state, piece << TURN_BITS, SPAWN)
  else state.phase = Phase.Lost
}

/** What keys have begun for one piece must not reach the next. */
export function forgetIntent(state: BlocksState): void {
  Object.assign(state, noIntent())
  state.staleShiftUntil = state.time + LET_GO_MS
}

export function lock(state: BlocksState): void {
  const { offsets, position } = state
  let lines = 0
  let inWell = false
  for (let part = state.shape * SHAPE_CELLS, end = part + SHAPE_CELLS; part < end; part++) {
    const cell = position + offsets[part]
    const row = cell & ROW_MASK
    if (row >= TOP_ROW) inWell = true
    if (fillCell(state, cell)) {
      state.fullRows |= 1 << row
      lines++
    }
  }
  award(state, lines)
  forgetIntent(state)
  state.report |= Report.Locked
  state.swapped = false
  if (!inWell) state.phase = Phase.Lost
  else if (lines) state.due = state.time + WIPE_STEP_MS
  else spawn(state, deal(state))
}

/** Keeps a shift or a turn that is pressed during the wipe, for the piece to come. */
export function queueEarlyKey(state: BlocksState, key: Key): void {
  if (!(state.earlyKeys & LAST_SLOT)) state.earlyKeys = (state.earlyKeys << SLOT_BITS) | SLOT_USED | key
}

function playEarlyKeys(state: BlocksState, keys: number): void {
  if (!keys) return
  playEarlyKeys(state, keys >> SLOT_BITS)
  steerByKey(state, keys % SLOT_USED)
}

/** One step of a clear. To keep each tick short, it does one thing: wipe, remove a row, or bring on the next piece. */
export function wipe(state: BlocksState): void {
  const fullRows = state.fullRows
  if (state.wiped < WIPE_STEPS) {
    state.wiped++
    state.report = Report.Wiped
    state.due = state.time + WIPE_STEP_MS
  } else if (fullRows !== ALL_REMOVED) {
    // The highest goes first, which leaves the others in place.
    let row = 0
    while (!(fullRows & (1 << row))) row++
    removeRow(state, row)
    state.fullRows = fullRows - (1 << row) || ALL_REMOVED
    state.due = state.time + SHORTEST_TICK_MS
  } else {
    state.fullRows = 0
    state.wiped = 0
    state.report = Report.Collapsed
    spawn(state, deal(state))
    if (state.phase === Phase.Playing) playEarlyKeys(state, state.earlyKeys)
  }
}
