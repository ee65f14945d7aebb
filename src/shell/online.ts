import type { Key } from "../hardware/keys"
import type { GameState } from "./rules"

/** A key did its work on the handheld alone. */
export const NO_COMMAND = -1
/** A key has done nothing yet, since what it would do cannot be taken back. */
export const NOT_YET = -2

/** One player's part in a game that a server referees. The console clears `report` after each drawing. */
export interface OnlineSeat extends GameState {
  /** The bytes that the server keeps up to date. */
  view: Buffer
}

/** What a game adds to its manifest to be played online. The console has the link and the server's menus. */
// biome-ignore lint/suspicious/noExplicitAny: as for the state of a Game
export interface Online<Seat extends OnlineSeat = any> {
  viewBytes: number
  createSeat: (view: Buffer) => Seat
  /** The view has changed, and so many commands have run since the last time. */
  follow: (seat: Seat, commands: number) => void
  /** Returns a command for the server, or NO_COMMAND; or NOT_YET, if the key may still begin the pause gesture. */
  press: (seat: Seat, key: Key, mayBeGesture: boolean) => number
  /** Undoes the last key, and returns the command that does so on the server, or NO_COMMAND. */
  takeBack: (seat: Seat) => number
  /** Like the game's own `draw`. While `seat.hint` is 0, the status row is the console's. */
  draw: (seat: Seat, everything: boolean) => Promise<void>
  hint: (seat: Seat) => string
}
