import { breathe } from "../../hardware/loop"
import { readValue, writeValue } from "../../hardware/storage"
import { sha256 } from "../sha256"
import {
  BANK_AT,
  CHECKSUM_AT,
  HEADER_BYTES,
  LENGTH_AT,
  MAX_PIECES,
  PIECE_BYTES,
  pieceKey,
  VERSION_AT,
} from "./record-format"

export enum SaveFault {
  None,
  Damaged,
  /** Of another version, and so left alone. */
  Foreign,
}

export interface Save {
  key: string
  version: number
  /** Undefined if nothing usable is stored. */
  data?: Buffer
  /** Undefined if nothing at all is stored. */
  checksum?: number
  bank: number
  fault: SaveFault
}

function checksumOf(record: Buffer): number {
  return sha256(record.slice(VERSION_AT)).getAt(0, "i32")
}

export async function openSave(key: string, version: number): Promise<Save> {
  const save: Save = { key, version, bank: 0, fault: SaveFault.None }
  let piece = await readValue(key)
  if (!piece.length) return save
  save.checksum = 0
  save.fault = SaveFault.Damaged
  if (piece.length < HEADER_BYTES) return save
  const length = HEADER_BYTES + piece.getAt(LENGTH_AT, "u16")
  if (length > MAX_PIECES * PIECE_BYTES) return save
  save.bank = piece[BANK_AT] & 1
  const record = Buffer.alloc(length)
  for (let at = 0, count = 1; piece.length; count++) {
    record.set(piece, at)
    at += piece.length
    if (at >= length) break
    piece = await readValue(pieceKey(key, save.bank, count))
  }
  await breathe()
  if (checksumOf(record) !== record.getAt(CHECKSUM_AT, "i32")) return save
  save.checksum = record.getAt(CHECKSUM_AT, "i32")
  save.fault = record[VERSION_AT] === version || length === HEADER_BYTES ? SaveFault.None : SaveFault.Foreign
  if (!save.fault && length > HEADER_BYTES) save.data = record.slice(HEADER_BYTES)
  return save
}

/** Stores data, or none. It is in flash before the next picture shows; what is already there is not written again. */
export async function writeSave(save: Save, data?: Buffer): Promise<void> {
  if (save.fault === SaveFault.Foreign) return
  save.fault = SaveFault.None
  let record = hex``
  let checksum: number
  if (data) {
    await breathe()
    record = Buffer.alloc(HEADER_BYTES + data.length)
    record.set(data, HEADER_BYTES)
    record[VERSION_AT] = save.version
    record.setAt(LENGTH_AT, "u16", data.length)
    checksum = checksumOf(record)
    record.setAt(CHECKSUM_AT, "i32", checksum)
    record[BANK_AT] = save.bank ^ 1
  }
  if (checksum === save.checksum) return
  save.checksum = checksum
  save.bank ^= 1
  const last = Math.idiv(record.length - 1, PIECE_BYTES)
  for (let count = last; count >= 0; count--) {
    const at = count * PIECE_BYTES
    await writeValue(pieceKey(save.key, save.bank, count), record.slice(at, Math.min(at + PIECE_BYTES, record.length)))
  }
}

/** True if there was a value. Deleting one that is not there would write to flash all the same. */
export async function deleteValue(key: string): Promise<boolean> {
  const existed = (await readValue(key)).length > 0
  if (existed) await writeValue(key, hex``)
  return existed
}

/** Deletes a record, whatever its version, and the pieces that earlier ones have left in either bank. */
export async function eraseRecord(key: string): Promise<void> {
  await deleteValue(key)
  for (let bank = 0; bank < 2; bank++) {
    for (let count = 1; await deleteValue(pieceKey(key, bank, count)); count++) {}
  }
}
