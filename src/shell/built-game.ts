import type { Game } from "./game"
import type { Online } from "./online"
import type { GameState, Rules } from "./rules"

export interface BuiltRules<State extends GameState> extends Rules<State> {
  /** Copies a field that is an object, so that the pause gesture can be undone. Without it, such a field is a Buffer. */
  copy?: (field: Buffer) => unknown
}

/** A manifest as the console gets it. Only the build, the kit and built-in games set these fields. */
// biome-ignore lint/suspicious/noExplicitAny: as for a Game
export interface BuiltGame<State extends GameState = any> extends Game<State> {
  rules: BuiltRules<State>
  /** The size of a paused round in two bytes, and then the place of each saved field among the state's. */
  saved?: Buffer
  /** Of a ranked game's rules. A server must have the same. */
  fingerprint?: string
  /** For a game that a server can referee. */
  online?: Online
  /** The kit saves rounds in its own way. `shape` changes with the fields of the state. */
  pack?: (state: State, saved: Buffer) => Promise<Buffer>
  restore?: (state: State, saved: Buffer, bytes: Buffer) => Promise<boolean>
  shape?: number
  /** How many levels of objects a kit game's state has, if its type tells: 3 for a list of enemies in it. */
  depth?: number
  /** For the build's trial: the objects that a kit game declares outside its functions. */
  constants?: object[]
}
