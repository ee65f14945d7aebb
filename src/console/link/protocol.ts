// The protocol of online play, for both ends; docs/protocol.md tells how a conversation goes.
// A frame is a byte that counts the bytes after it, a byte for its kind, and the body that is named below.

/** Raise it with any change to this file, to the game clock, or to the view or the commands of a refereed game. */
export const PROTOCOL_VERSION = 3
export const DEFAULT_PORT = 8378

/** After the length and the kind. */
export const BODY_AT = 2

/** What a handheld sends. Hello is the same in every version. */
export enum Ask {
  /** The version. */
  Hello = 0,
  /** A Ping, sent back as it came. */
  Pong = 1,
  /** The secret's first LINK_ID_BYTES, then HMAC-SHA256 of the challenge with the whole secret as its key. */
  Proof = 2,
  /** The serial of the menu, then the row or BACK. */
  Choose = 3,
  /** One of a refereed game's commands. */
  Command = 4,
  /** Nothing. Gives up the seat, or a round whose notes the handheld no longer has. */
  Leave = 5,
  /** As Proof, in a call that the handheld makes by itself. It takes no seat from another device. */
  ProofAgain = 6,
  /** A text, straight after Hello: the game's id, a space, and the fingerprint of its ranked rules or 0. */
  Game = 7,
  /** The next notes of a ranked round. */
  Notes = 8,
}

/** What the server sends. End is the same in every version. */
export enum Tell {
  /** An Ending, then a text. The server hangs up, and the handheld does not call back by itself. */
  End = 0,
  /** PING_BYTES of chance. */
  Ping = 1,
  /** CHALLENGE_BYTES of chance. */
  Challenge = 2,
  /** SECRET_BYTES to keep. Never sent in a race. */
  Secret = 3,
  /** A text: one more row of the next menu. */
  Row = 4,
  /** A serial, a MenuStyle, then a text for the status row. Shows the rows since the last menu, and ends any race. */
  Menu = 5,
  /** Nothing. A race begins or goes on, from a view that is all zeros. */
  Race = 6,
  /** An offset of two bytes, low one first, then what the view now holds there. */
  Patch = 7,
  /** How many commands have run since Race, modulo 256. The view is whole again, and can be drawn. */
  Show = 8,
  /** The seed and the player's best, of four bytes each, then the options. A ranked round begins. */
  Round = 9,
  /** How many of this round's Notes the server has, in four bytes: it waits for the next. With no body, it wants no more. */
  Taken = 10,
  /** Nothing. Something has happened for which a dark panel should light up. */
  Wake = 11,
}

/**
 * A note is one of these or a key; then how many ticks have run since the note before; then its time in ms from that
 * note's, in two bytes with a sign. A key is `action << ACTION_SHIFT | key`.
 */
export enum Note {
  /** It is only counted, in the next note. */
  Tick = 251,
  /** The game clock starts, at first and after each pause. */
  Start = 252,
  /** After a stall, the tick that is due is put off until now. */
  Slip = 253,
  /** Nothing but ticks and time. */
  Wait = 254,
  /** The handheld's own score follows, in four bytes. */
  End = 255,
}

export const NOTE_BYTES = 4
export const ACTION_SHIFT = 3
/**
 * A handheld's heap has room for this many frames of notes, less one for each hint that is drawn ahead. A frame holds 20
 * taps, or 3 s of a key that repeats. Beyond this, the round counts as far as the server saw it.
 */
export const MOST_FRAMES_KEPT = 14

export enum MenuStyle {
  /** With the cursor on top. */
  Fresh,
  /** The same menu with other words: the cursor stays, if its row is still there. */
  Update,
  /** Lines to read, with no cursor. Right answers row 0. */
  Text,
  /** The same text with other words, for which no panel need wake. */
  TextUpdate,
}

export enum Ending {
  /** The player went back from the first menu. There is no text. */
  Left = 0,
  Version = 1,
  Revoked = 2,
  /** The account has connected again, elsewhere. */
  Replaced = 3,
  Stopped = 4,
  Busy = 5,
  /** A frame was malformed or out of turn, or there were too many. */
  Misuse = 6,
  Fault = 7,
  /** The server's own web handheld plays as whoever is signed in, and nobody is. */
  SignedOut = 8,
}

/** A WebSocket closes with this code plus the Ending. */
export const CLOSE_CODES = 4000

/** The answer of the left arrow. */
export const BACK = 255
export const MAX_ROWS = 14

export const PING_BYTES = 2
export const CHALLENGE_BYTES = 16
/** A handheld that was never linked uses a secret of zeros. */
export const SECRET_BYTES = 40
export const LINK_ID_BYTES = 8
export const PROOF_BYTES = 32

/** The server pings this often, once the last Ping has come back. */
export const PING_MS = 2000
/** Either end takes the link for dead after waiting this long. */
export const SILENCE_MS = 10000
export const SEAT_KEPT_MS = 30000
/** A ranked round ends when no note has come for this long. A handheld runs out of room for its notes sooner. */
export const ROUND_KEPT_MS = 1200000
/** Of a player. */
export const LONGEST_NAME = 10
