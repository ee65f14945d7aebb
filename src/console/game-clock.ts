import { Key, OPPOSITE } from "../hardware/keys"
import type { BuiltRules } from "../shell/built-game"
import { Action, NEVER } from "../shell/input"
import { type GameState, Phase, sendKey, sendTick } from "../shell/rules"
import { ARROWS, PAUSE_MS, TOGETHER_MS } from "./keypad"
import { ACTION_SHIFT, Note } from "./link/protocol"

/** A key is reported up to this long after it was sampled. */
const REPORT_MS = 30

// Looked up once, since the look-up takes as long as a copy.
const copyOfBuffer = Buffer.from as (buffer: Buffer) => Buffer

type Fields = Record<string, unknown>

/**
 * Gives a round its keys, and says when its ticks are due. It reads no real clock, so the firmware, the play harness
 * and the server can all run it.
 */
export interface GameClock {
  key: (key: Key, action: Action, at: number) => void
  tick: () => void
  /** After a stall, puts the tick that is due off until then. */
  slipTo: (at: number) => void
  /** The real time of the next tick. */
  dueAt: () => number
  /** Until then the pause gesture may yet undo what has happened, even the end of the game. */
  undoableUntil: () => number
}

/** Gets every input of the clock, so that a server can play the round again. */
export type NoteTaker = (what: number, at: number) => void

export function startGameClock<State extends GameState>(
  rules: BuiltRules<State>,
  state: State,
  now: number,
  note?: NoteTaker,
): GameClock {
  if (note) note(Note.Start, now)
  /** The real time at which the game's clock read 0. Beats count from it, so they cannot drift. */
  let origin = now - state.time
  const fields = state as unknown as Fields
  const copyOf = rules.copy ?? copyOfBuffer
  const names = Object.keys(fields)
  const bufferPlaces: number[] = []
  for (let place = names.length - 1; place >= 0; place--) {
    if (typeof fields[names[place]] === "object") bufferPlaces.push(place)
  }
  // An arrow acts at once, and may later turn out to have begun the pause gesture. This copy of the state undoes it.
  let beforeArrow: unknown[]
  let timeOfArrow = 0
  let lastArrow = Key.Up
  let lastArrowAt = -NEVER

  function dueAt(): number {
    return state.phase === Phase.Playing ? origin + state.due : NEVER
  }

  function undoableUntil(): number {
    const arrows = state.held & ARROWS
    if (arrows & (arrows >> 2)) return lastArrowAt + PAUSE_MS + REPORT_MS
    return arrows & (1 << lastArrow) ? lastArrowAt + TOGETHER_MS + REPORT_MS : -NEVER
  }

  function noteArrow(key: Key, at: number, time: number): void {
    const arrows = state.held & ARROWS
    const mayJoinGesture = key === (lastArrow ^ OPPOSITE) || arrows & (arrows >> 2)
    if (!mayJoinGesture || at > undoableUntil() - REPORT_MS) {
      const values = Object.values(fields)
      for (let i = bufferPlaces.length - 1; i >= 0; i -= 1) {
        const place = bufferPlaces[i]
        values[place] = copyOf(values[place] as Buffer)
      }
      beforeArrow = values
      timeOfArrow = time
    }
    lastArrow = key
    lastArrowAt = at
  }

  function key(key: Key, action: Action, at: number): void {
    if (note) note((action << ACTION_SHIFT) | key, at)
    if (state.phase === Phase.Waiting) origin = at - state.time
    let time = at - origin
    if (time > state.due) time = state.due
    if (time < state.time) time = state.time
    if (key <= Key.Left) {
      if (action === Action.Press) noteArrow(key, at, time)
      else if (action === Action.Pause && beforeArrow) {
        for (let place = names.length - 1; place >= 0; place -= 1) fields[names[place]] = beforeArrow[place]
        time = timeOfArrow
      }
    }
    sendKey(rules, state, time, key, action)
    if (action !== Action.Release) return
    // Each release is also a click, since the keypad only reports releases of keys that were pressed on this screen.
    const { report } = state
    sendKey(rules, state, time, key, Action.Click)
    state.report |= report
  }

  function tick(): void {
    if (note) note(Note.Tick, 0)
    sendTick(rules, state)
  }

  function slipTo(at: number): void {
    if (note) note(Note.Slip, at)
    origin = at - state.due
  }

  return { key, tick, dueAt, slipTo, undoableUntil }
}
