import { fromHex, toHex } from "@exodus/bytes/hex.js"
import { type BoardConfig, VIRTUAL_BOARD } from "./board-config"
import type { Build } from "./build"
import { migrateSaves } from "./migrate"
import { type Host, Runtime, STORE_BYTES } from "./runtime"
import type { Saves } from "./saves"

// The runtime's store is two areas, used in turn. Each begins with a header, which a list of
// entries follows; a later entry replaces an earlier one with the same key.
const AREA_BYTES = 16 * 1024
export const SETTINGS_BYTES = 2 * AREA_BYTES
const MAGIC = 0x52545346
const ERASED = 0xffffffff
const HEADER_BYTES = 24
const GENERATION_AT = 8
const ENTRY_BYTES = 24
const OFFSET_AT = 16
const SIZE_AT = 20
/** Marks the keys that belong to the program rather than the runtime. */
const PROGRAM_KEY = ":"

const idle = (): number => 0
export const NO_HOST: Host = {
  now: idle,
  i2c: idle,
  beginTurn: idle,
  beginTick: idle,
  overrun: idle,
  log: idle,
  panic: idle,
  setPinMode: idle,
  readPin: idle,
  mustHold: () => false,
  changeFlash: idle,
  standby: idle,
  trace: idle,
}

/**
 * At boot the runtime mounts the area of the higher generation, and if a power cut has torn that one,
 * formats the first. So the first is made the newer, and the second a copy that the next boot falls back on.
 */
function addFallback(store: Uint8Array): void {
  const view = new DataView(store.buffer)
  store.copyWithin(AREA_BYTES, 0, AREA_BYTES)
  for (
    let entry = AREA_BYTES + HEADER_BYTES;
    view.getUint32(entry + OFFSET_AT, true) !== ERASED;
    entry += ENTRY_BYTES
  ) {
    const from = view.getUint32(entry + OFFSET_AT, true)
    if (from < AREA_BYTES) view.setUint32(entry + OFFSET_AT, from + AREA_BYTES, true)
  }
  // A freshly formatted area is of generation 1.
  view.setUint32(AREA_BYTES + GENERATION_AT, 2, true)
  view.setUint32(GENERATION_AT, 3, true)
}

/** A flash store, written by the runtime itself: the firmware, these saves in its formats, and the runtime's own settings. */
export function makeStore(build: Build, saves: Saves, runtimeSettings: Saves = {}): Uint8Array {
  const runtime = new Runtime(build.runtime, new Uint8Array(STORE_BYTES).fill(0xff), VIRTUAL_BOARD, NO_HOST)
  runtime.deploy(build.bytecode)
  const current = migrateSaves(build.games, saves)
  for (const key of Object.keys(current).sort()) runtime.writeSetting(PROGRAM_KEY + key, fromHex(current[key]))
  for (const [key, value] of Object.entries(runtimeSettings)) runtime.writeSetting(key, fromHex(value))
  const store = runtime.store.slice()
  addFallback(store)
  return store
}

/** Each key's latest finished value in a flash store; nothing if the store is blank. */
function entriesOf(store: Uint8Array): Map<string, Uint8Array> {
  const view = new DataView(store.buffer, store.byteOffset, store.length)
  const u32 = (at: number): number => view.getUint32(at, true)
  const [area] = [0, AREA_BYTES]
    .filter((at) => u32(at) === MAGIC)
    .sort((a, b) => u32(b + GENERATION_AT) - u32(a + GENERATION_AT))
  const entries = new Map<string, Uint8Array>()
  if (area === undefined) return entries
  for (let entry = area + HEADER_BYTES; entry < area + AREA_BYTES; entry += ENTRY_BYTES) {
    const from = u32(entry + OFFSET_AT)
    const end = from + u32(entry + SIZE_AT)
    // Erased, or only half written.
    if (end > store.length) break
    const [key] = String.fromCharCode(...store.subarray(entry, entry + OFFSET_AT)).split("\0")
    entries.set(key, store.subarray(from, end))
  }
  return entries
}

/** Such as a network's name and password. */
export function readRuntimeSettings(store: Uint8Array): Saves {
  const own = [...entriesOf(store)].filter(([key, value]) => !/^[:*]/.test(key) && value.length)
  return Object.fromEntries(own.map(([key, value]) => [key, toHex(value)]))
}

export function readSaves(store: Uint8Array): Saves {
  const own = [...entriesOf(store)].filter(([key, value]) => key.startsWith(PROGRAM_KEY) && value.length)
  return Object.fromEntries(own.map(([key, value]) => [key.slice(1), toHex(value)]))
}

/** For the board's configuration: the games that have saves and are not in this build, so that Erase all finds them. */
export function leftOutOf({ games }: Build, saves: Saves): BoardConfig {
  const ids = Object.keys(saves).flatMap((key) => /^(.+)\.[opr]\d*$/.exec(key)?.[1] ?? [])
  const leftOut = [...new Set(ids)].filter((id) => !games.some((game) => game.id === id)).join(" ")
  return leftOut ? { leftOut } : {}
}
