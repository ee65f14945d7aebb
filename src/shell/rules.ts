import { Key } from "../hardware/keys"
import { Action } from "./input"

export enum Phase {
  Waiting,
  Playing,
  Lost,
  Won,
}

export const NO_TABLE = -1

/**
 * What every game's state begins with. A state is a flat object of 32-bit integers, booleans and
 * Buffers of fixed length; that is what lets the console save any game.
 */
// As an interface, its `report` would make the compiler link DeviceScript's method of that name: 500 bytes of code.
export declare class GameState {
  phase: Phase
  /** The game's clock in ms, which stands still while paused. The console sets it. */
  time: number
  /** When `tick` is next called. Each tick must move it on, by 10 ms or more. */
  due: number
  /** For `randomBelow`. */
  seed: number
  score: number
  /** Changes whenever the game's `hint` text does. While playing, 0 shows score and best instead. */
  hint: number
  /** Which of the game's tables of records the score belongs in, or NO_TABLE. `NO_TABLE - 2` sets no record either, but has Scores open at table 2. */
  table: number
  /** A bit for each key that is being held, cleared by a pause. The console sets it. */
  held: number
  /** What the last key or tick did, in bits of the game's choosing. The console clears it. */
  report: number
  /**
   * The next tick may end the game or cost the player something, so the console first makes sure that
   * the panel is lit. That takes half a millisecond, which a game saves by clearing this when it can.
   */
  peril: boolean
}

export interface Rules<State extends GameState> {
  /** A waiting game. `options` has a byte for each option, 0 being its default. */
  create: (options: Buffer, seed: number) => State
  /** What the arrows of the pause gesture did is undone, so rules need not guard against it. */
  key: (state: State, key: Key, action: Action) => void
  tick: (state: State) => void
  /** `key` is also called while waiting. Otherwise a click of any arrow, or of A, starts the game. */
  startsItself?: boolean
  /** The rules do nothing on a Repeat. The console then makes none, which saves time and a ranked round's notes. */
  ignoresRepeats?: boolean
  /** Fields that are not saved, since `rebuild` works them out from the others. */
  derived?: string
  /** Called when a saved round has been read into a fresh state, and again for as long as it returns true. */
  rebuild?: (state: State) => unknown
}

export function baseState(seed: number, table: number): GameState {
  return { report: 0, due: 0, time: 0, peril: true, phase: Phase.Waiting, hint: 0, score: 0, held: 0, seed, table }
}

export function sendKey<State extends GameState>(
  rules: Rules<State>,
  state: State,
  time: number,
  key: Key,
  action: Action,
): void {
  state.time = time
  state.report = 0
  if (action <= Action.Long) state.held |= 1 << key
  else state.held = action === Action.Pause ? 0 : state.held & ~(1 << key)
  const phase = state.phase
  if (phase > Phase.Playing) return
  if (phase === Phase.Playing || rules.startsItself) rules.key(state, key, action)
  else if (action === Action.Click && (key <= Key.Left || key === Key.A)) state.phase = Phase.Playing
}

export function sendTick<State extends GameState>(rules: Rules<State>, state: State): void {
  state.time = state.due
  state.report = 0
  rules.tick(state)
}
