import type { GameState, Rules } from "./rules"

/** What a server needs to know to rank a game. */
export interface Ranked {
  /** A change to the rules starts new leaderboards by itself. Changing this number does so too. */
  version?: number
  /** The name of an option whose value changes from day to day. The others stay at their defaults. */
  daily?: string
}

/** A game's manifest, which the build checks. Its texts are strings, since those take neither code nor heap. */
// biome-ignore lint/suspicious/noExplicitAny: the list holds games with different states
export interface Game<State extends GameState = any> {
  name: string
  /** Names its saves: 1 to 8 small letters or digits, and never changed. */
  id: string
  /** Of its saved state. When the state's fields or their meaning change, raise it and add a migration. */
  version: number
  rules: Rules<State>
  /** Makes the view's art and buffers. Only the open game may have any on the heap. */
  open?: () => Promise<void>
  /** Lets go of all that `open` made. */
  close?: () => void
  /**
   * Draws what `state.report` says has happened, or everything, onto a dark screen.
   * Work of more than about 5 ms must be broken up with `await breathe()`.
   */
  draw: (state: State, everything: boolean) => Promise<void>
  /**
   * The status row's text, asked for when `state.hint` or the phase has changed. The start hint
   * must leave half of its last line free, and the one at the end must fit half a line.
   */
  hint: (state: State) => string
  /** The texts of the hints 1, 2 and so on, if they never vary. The console draws them ahead, at 300 bytes each. */
  fixedHints?: string[]
  /** Up to six lines. */
  controls: string
  /** Up to eight lines of `Name|default|other value|...`. */
  options?: string
  /** The names of up to eight tables of records, joined by `|`. */
  tables?: string
  /** What the score counts, if the lowest wins. Only a won game then sets a record. */
  lowest?: string
  /** While playing, the game draws over the whole screen and there is no status row. */
  fullScreen?: boolean
  /** A server then has a daily round of it, and tables. */
  ranked?: Ranked
}
