import { fromHex, toHex } from "@exodus/bytes/hex.js"
import { SECRET_BYTES, Tell } from "../../src/console/link/protocol"
import { LINK_KEY } from "../../src/console/saves/record-format"
import type { Handheld } from "./handheld"
import { readRecord, withRecord } from "./records"
import type { Saves } from "./saves"

// A replay needs no server, and so no true secret. Each is replaced by a filler, and the run stays the same.

const SAVED_FILLER = 0xff

export function savesWithoutSecret(saves: Saves): Saves {
  const record = readRecord(saves, LINK_KEY)
  if (record) return withRecord(saves, LINK_KEY, { ...record, data: record.data.fill(SAVED_FILLER, 0, SECRET_BYTES) })
  // Even a damaged record may hold most of one.
  return LINK_KEY in saves ? { ...saves, [LINK_KEY]: "f".repeat(saves[LINK_KEY].length) } : saves
}

/** Follows the frames that arrive, however they are split. */
export function eventsWithoutSecrets(events: Handheld["events"]): Handheld["events"] {
  let frame = { length: 0, read: 0, isSecret: false }
  // Each differs from the one before, since the firmware would not store the same again.
  let filler = 0
  const hidden = (byte: number): number => {
    if (frame.read >= frame.length) frame = { length: byte, read: 0, isSecret: false }
    else if (frame.read++) return frame.isSecret ? filler : byte
    else if (byte === Tell.Secret) {
      frame.isSecret = true
      filler = (filler + 1) % SAVED_FILLER
    }
    return byte
  }
  return events.map(([ms, event]) => {
    if (event === "net-open") frame.length = 0
    return [ms, event.startsWith("got-") ? `got-${toHex(fromHex(event.slice("got-".length)).map(hidden))}` : event]
  })
}
