import { fromHex, toHex } from "@exodus/bytes/hex.js"
import { sha256 } from "@noble/hashes/sha2"
import {
  BANK_AT,
  CHECKSUM_AT,
  CHOICE_BYTES,
  HEADER_BYTES,
  LENGTH_AT,
  MAX_PIECES,
  PIECE_BYTES,
  pieceKey,
  SYSTEM_KEY,
  VERSION_AT,
} from "../../src/console/saves/record-format"
import type { GameInfo } from "./build"
import type { Saves } from "./saves"

// The firmware's records, for hosts that read or change them.

export interface StoredRecord {
  version: number
  data: Uint8Array
}

const checksumOf = (record: Uint8Array): Uint8Array =>
  sha256(record.subarray(VERSION_AT)).subarray(0, VERSION_AT - CHECKSUM_AT)
const piecesOf = (key: string, bank: number): string[] =>
  Array.from({ length: MAX_PIECES }, (_, count) => pieceKey(key, bank, count))

/** Undefined if it is missing or damaged. */
export function readRecord(saves: Saves, key: string): StoredRecord | undefined {
  const first = fromHex(saves[key] ?? "")
  if (first.length < HEADER_BYTES) return undefined
  const record = new Uint8Array(HEADER_BYTES + new DataView(first.buffer, first.byteOffset).getUint16(LENGTH_AT, true))
  const pieces = piecesOf(key, first[BANK_AT] & 1).map((piece) => saves[piece] ?? "")
  record.set(fromHex(pieces.join("")).subarray(0, record.length))
  if (toHex(checksumOf(record)) !== toHex(record.subarray(CHECKSUM_AT, VERSION_AT))) return undefined
  return { version: record[VERSION_AT], data: record.subarray(HEADER_BYTES) }
}

/** The saves with one record replaced or, if none is given, dropped. */
export function withRecord(saves: Saves, key: string, stored?: StoredRecord): Saves {
  const result = { ...saves }
  for (const piece of [...piecesOf(key, 0), ...piecesOf(key, 1)]) delete result[piece]
  if (!stored) return result
  const record = new Uint8Array(HEADER_BYTES + stored.data.length)
  record[VERSION_AT] = stored.version
  new DataView(record.buffer).setUint16(LENGTH_AT, stored.data.length, true)
  record.set(stored.data, HEADER_BYTES)
  record.set(checksumOf(record), CHECKSUM_AT)
  for (let count = 0; count * PIECE_BYTES < record.length; count++) {
    result[pieceKey(key, 0, count)] = toHex(record.subarray(count * PIECE_BYTES, (count + 1) * PIECE_BYTES))
  }
  return result
}

/** The key of the record that a stored value is a piece of. */
export const recordOf = (key: string): string => key.replace(/(?<=\.p)[01]\d$/, "")

/** Pieces without a first one are left-overs, and no record. */
export const recordsIn = (saves: Saves): string[] => Object.keys(saves).filter((key) => recordOf(key) === key)

/** The saves as they would be had this game been open last. */
export function startingIn(games: GameInfo[], saves: Saves, id: string): Saves {
  const found =
    games.find((game) => game.id === id) ??
    games.find((game) => [game.id, game.folder].some((name) => name.toLowerCase() === id.toLowerCase()))
  if (!found) throw new Error(`There is no game "${id}". There are: ${games.map((game) => game.id).join(", ")}.`)
  const system = SYSTEM_KEY in saves ? readRecord(saves, SYSTEM_KEY) : { version: 1, data: new Uint8Array() }
  if (system?.version !== 1) return saves
  const data = new Uint8Array(CHOICE_BYTES + found.id.length)
  data.set(system.data.subarray(0, CHOICE_BYTES))
  data.set(new TextEncoder().encode(found.id), CHOICE_BYTES)
  return withRecord(saves, SYSTEM_KEY, { version: 1, data })
}
