import type { GameState, Rules } from "../../src/shell/rules"
import type { KeyName } from "../core/controls"

/** What the play harness needs to know about a game. */
export interface Subject<State extends GameState = GameState, Extra = object> {
  /** As in the list of games. */
  name: string
  /** A kit game has none: its code runs only as bytecode. */
  rules?: Rules<State>
  /** For `param`: the constants that its rules export. */
  params?: Record<string, unknown>
  /** For `command`: ways of jumping to a position, which change the state in place. */
  commands?: Record<string, (state: State, ...args: never[]) => void>
  /** Handier forms of the state's fields, which `state` offers beside them. */
  observe?(state: State): Extra
}

export type SubjectWithRules<State extends GameState = GameState, Extra = object> = Subject<State, Extra> & {
  rules: Rules<State>
}

export function rulesOf<State extends GameState>({ name, rules }: Subject<State, unknown>): Rules<State> {
  if (rules) return rules
  throw new Error(`${name} was given without its rules. A kit game is tested with onBytecode alone.`)
}

/** Something that a game runs on: the pure rules, or the real bytecode. */
export interface Driver<State> {
  step(): void
  setKey(key: KeyName, down: boolean): void
  read(): State
  write(state: State): void
}

/** A state of its own, with real Buffers. */
export function copyOf<State extends GameState>(state: State): State {
  const fields = Object.entries(state).map(([name, value]) => [
    name,
    value instanceof Uint8Array ? Buffer.from(value) : value,
  ])
  return Object.fromEntries(fields)
}
