import type { GameState, Rules } from "../../src/shell/rules"
import type { KeyName } from "../core/controls"

/** What the play harness needs to know about a game. */
export interface Subject<State extends GameState = GameState, Extra = object> {
  /** As in the list of games. */
  name: string
  rules: Rules<State>
  /** For `param`: the constants that its rules export. */
  params?: Record<string, unknown>
  /** For `command`: ways of jumping to a position, which change the state in place. */
  commands?: Record<string, (state: State, ...args: never[]) => void>
  /** Handier forms of the state's fields, which `state` offers beside them. */
  observe?(state: State): Extra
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
    typeof value === "object" ? Buffer.from(value) : value,
  ])
  return Object.fromEntries(fields)
}
