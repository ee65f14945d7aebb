import type { Build } from "./build"
import { type Host, Runtime, STORE_BYTES } from "./runtime"

/** What the firmware has stored: each key's value in hex. */
export type Saves = Record<string, string>

// The runtime's store is two areas, used in turn. Each begins with a header, which a list of
// entries follows; a later entry replaces an earlier one with the same key.
const AREA_BYTES = 16 * 1024
const MAGIC = 0x52545346
const HEADER_BYTES = 24
const ENTRY_BYTES = 24
/** Marks the keys that belong to the program rather than the runtime. */
const PROGRAM_KEY = ":"

const idle = (): number => 0
const NO_HOST: Host = { now: idle, i2c: idle, frameSent: idle, log: idle, panic: idle, flashWritten: idle, trace: idle }

const toHex = (bytes: Uint8Array): string => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")
const fromHex = (hex: string): Uint8Array =>
  Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16))

/** A flash store that holds the firmware and these saves, written by the runtime itself. */
export function makeStore(build: Build, saves: Saves): Uint8Array {
  const runtime = new Runtime(build.runtime, new Uint8Array(STORE_BYTES).fill(0xff), NO_HOST)
  runtime.deploy(build.bytecode)
  for (const key of Object.keys(saves).sort()) runtime.writeSetting(PROGRAM_KEY + key, fromHex(saves[key]))
  return runtime.store.slice()
}

/** The saves in a flash store; none if it is blank or another program's. */
export function readSaves(store: Uint8Array): Saves {
  const view = new DataView(store.buffer, store.byteOffset, store.length)
  const u32 = (at: number): number => view.getUint32(at, true)
  const [area] = [0, AREA_BYTES].filter((at) => u32(at) === MAGIC).sort((a, b) => u32(b + 8) - u32(a + 8))
  const saves: Saves = {}
  if (area === undefined) return saves
  for (
    let entry = area + HEADER_BYTES;
    entry < area + AREA_BYTES && u32(entry + 16) !== 0xffffffff;
    entry += ENTRY_BYTES
  ) {
    const [key] = String.fromCharCode(...store.subarray(entry, entry + 16)).split("\0")
    const from = u32(entry + 16)
    if (key.startsWith(PROGRAM_KEY)) saves[key.slice(1)] = toHex(store.subarray(from, from + u32(entry + 20)))
  }
  return saves
}
