// A record is a header and its data, cut into pieces that each fit one stored value. The first
// piece lies under the record's key. The others alternate between two banks of keys, and are
// written before it, so that the old record stays whole until the new one is.
export const BANK_AT = 0
export const CHECKSUM_AT = 1
export const VERSION_AT = 5
export const LENGTH_AT = 6
export const HEADER_BYTES = 8
export const PIECE_BYTES = 196
export const MAX_PIECES = 10

export function pieceKey(key: string, bank: number, count: number): string {
  return count ? key + bank + count : key
}

export const SYSTEM_KEY = "system"
/** The record of the secret by which a server knows this handheld. */
export const LINK_KEY = "link"
/** After the secret come so many bytes of the SHA-256 of that server's address. */
export const LINK_SERVER_BYTES = 8
/** Settings and each game's options have room for this many choices. */
export const CHOICE_BYTES = 8

/** The places in the system's record. After CHOICE_BYTES of them comes the id of the game that was open last. */
export enum Setting {
  Mute = 0,
  Brightness = 1,
  UpsideDown = 2,
  PanelType = 3,
  /** That game's place in the list, which is all that a record without an id says. */
  LastGame = 4,
  AutoOff = 6,
}
