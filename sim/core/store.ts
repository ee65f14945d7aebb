import { fromHex, toHex } from "@exodus/bytes/hex.js"
import type { Build } from "./build"
import { type Host, Runtime, STORE_BYTES } from "./runtime"

/** What the firmware has stored: each key's value in hex. */
export type Saves = Record<string, string>

// The runtime's store is two areas, used in turn. Each begins with a header, which a list of
// entries follows; a later entry replaces an earlier one with the same key.
const AREA_BYTES = 16 * 1024
const MAGIC = 0x52545346
const ERASED = 0xffffffff
const HEADER_BYTES = 24
const ENTRY_BYTES = 24
/** More than all games use together, and fewer than would overflow the store. */
export const MAX_SAVES = 70
/** Marks the keys that belong to the program rather than the runtime. */
const PROGRAM_KEY = ":"

const idle = (): number => 0
const NO_HOST: Host = { now: idle, i2c: idle, frameSent: idle, log: idle, panic: idle, flashWritten: idle, trace: idle }

/** A flash store that holds the firmware and these saves, written by the runtime itself. */
export function makeStore(build: Build, saves: Saves): Uint8Array {
  const runtime = new Runtime(build.runtime, new Uint8Array(STORE_BYTES).fill(0xff), NO_HOST)
  runtime.deploy(build.bytecode)
  for (const key of Object.keys(saves).sort()) runtime.writeSetting(PROGRAM_KEY + key, fromHex(saves[key]))
  return runtime.store.slice()
}

/** Each key's latest value in a flash store; nothing if the store is blank. */
function entriesOf(store: Uint8Array): Map<string, Uint8Array> {
  const view = new DataView(store.buffer, store.byteOffset, store.length)
  const u32 = (at: number): number => view.getUint32(at, true)
  const [area] = [0, AREA_BYTES].filter((at) => u32(at) === MAGIC).sort((a, b) => u32(b + 8) - u32(a + 8))
  const entries = new Map<string, Uint8Array>()
  if (area === undefined) return entries
  for (let entry = area + HEADER_BYTES; entry < area + AREA_BYTES; entry += ENTRY_BYTES) {
    const from = u32(entry + 16)
    if (from === ERASED) break
    const [key] = String.fromCharCode(...store.subarray(entry, entry + 16)).split("\0")
    entries.set(key, store.subarray(from, from + u32(entry + 20)))
  }
  return entries
}

export function readSaves(store: Uint8Array): Saves {
  const own = [...entriesOf(store)].filter(([key, value]) => key.startsWith(PROGRAM_KEY) && value.length)
  return Object.fromEntries(own.map(([key, value]) => [key.slice(1), toHex(value)]))
}

/** The program lies behind the saves, so a store that was only partly written has none. */
export function holdsProgram(store: Uint8Array): boolean {
  return (
    entriesOf(store)
      .get("*prog")
      ?.some((byte) => byte !== 0xff) ?? false
  )
}

/** The saves that differ from `before`. Storing only those leaves alone what another window has saved. */
export function changedSaves(before: Saves, after: Saves): Saves {
  return Object.fromEntries(Object.entries(after).filter(([key, value]) => before[key] !== value))
}

/** What is wrong with a save that comes from a file, if anything. The runtime would abort on it. */
export function faultInSave(key: string, value: unknown): string | undefined {
  if (!/^[!-~]{1,14}$/.test(key)) return "a save's name has 1 to 14 letters, digits or signs"
  if (typeof value !== "string" || !/^([0-9a-f]{2}){1,200}$/i.test(value)) return `${key} must be 1 to 200 bytes in hex`
  return undefined
}
