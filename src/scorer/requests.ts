// How a host talks to main.ts. The program asks for its next request by an I2C transaction to an address that no
// panel has, and with it writes how far the round has come.

export const HOST_ADDRESS = 0

/** A request is one of these, a number of four bytes, a length of one byte, and so many bytes. */
export enum Request {
  None,
  /** The seed, and the options. */
  Begin,
  /** The real time since the round began, and notes. */
  Notes,
  /** Draws the whole picture, which only the build's trial asks for. */
  Draw,
}

export const NUMBER_AT = 1
export const LENGTH_AT = 5
export const BYTES_AT = 6
export const REQUEST_BYTES = BYTES_AT + 255

/** What the program writes, with four bytes for each. */
export const PROGRESS = ["verdict", "claimed", "phase", "score"]
