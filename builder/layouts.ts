import { toHex } from "@exodus/bytes/hex.js"
import { sha256 } from "@noble/hashes/sha2"
import type { Layout } from "../sim/core/build"
import { kindOf, sizeOf } from "../sim/core/migrate"
import { unsavableField } from "../sim/core/state-watch"
import { HEADER_BYTES, MAX_PIECES, PIECE_BYTES } from "../src/console/saves/record-format"
import { baseState } from "../src/shell/rules"
import { bytesOf, LAYOUTS_FILE, MIGRATIONS_FILE } from "./files"
import { withCommas } from "./problems"

// Which fields a paused round of a game in the shell's way has. Each function throws a fault that begins with its field.

/** For each of a game's versions, the saved fields in their order. */
export type Layouts = Record<string, Layout>

export const MAX_STATE_BYTES = MAX_PIECES * PIECE_BYTES - HEADER_BYTES
/** Above the versions that a game is likely to reach, and within a byte. */
const STAMPS = { first: 128, count: 128 }

export function layoutOf(state: object, derived = ""): Layout {
  const [, why] = unsavableField(state) ?? []
  if (why) throw new Error(`${why}.`)
  const layout = Object.fromEntries(Object.entries(state).map(([field, value]) => [field, kindOf(value) ?? "number"]))
  const missing = Object.keys(baseState(0, 0)).find((field) => !(field in layout))
  if (missing) throw new Error(`state.${missing} is missing. Begin the state with ...baseState(seed, 0).`)
  for (const field of derived.split(" ").filter(Boolean)) {
    if (!(field in layout)) throw new Error(`rules.derived names "${field}", which the state lacks.`)
    delete layout[field]
  }
  if (sizeOf(layout) <= MAX_STATE_BYTES) return layout
  throw new Error(`The state has ${withCommas(sizeOf(layout))} bytes, and a save holds ${withCommas(MAX_STATE_BYTES)}.`)
}

/** The value of a manifest's `saved`, as source. */
export function layoutSource(layout: Layout, fields: string[]): string {
  const bytes = [sizeOf(layout) & 255, sizeOf(layout) >> 8, ...Object.keys(layout).map((name) => fields.indexOf(name))]
  return `hex\`${toHex(Uint8Array.from(bytes))}\``
}

/**
 * A maker may delete the record of layouts and keep the version. So a paused round carries a byte that is made from
 * its fields, and one that was saved with other fields is not read into these.
 */
export function stampsOf(layouts: Layouts, salt = ""): Record<string, number> {
  const stamps: Record<string, number> = {}
  for (const entry of Object.entries(layouts).slice(-STAMPS.count)) {
    let place = sha256(bytesOf(JSON.stringify(entry) + salt))[0] % STAMPS.count
    while (Object.values(stamps).includes(STAMPS.first + place)) place = (place + 1) % STAMPS.count
    stamps[entry[0]] = STAMPS.first + place
  }
  return stamps
}

function difference(recorded: Layout, present: Layout): string | undefined {
  const field = Object.keys({ ...recorded, ...present }).find((name) => recorded[name] !== present[name])
  if (!field) return undefined
  return `state.${field} ${!recorded[field] ? "is new" : present[field] ? "has another kind or length" : "is gone"}`
}

/** Undefined if the file is damaged. */
export function readLayouts(text = "{}"): Layouts | undefined {
  try {
    const entries = Object.entries(JSON.parse(text))
    return entries.every(([version, layout]) => /^\d{1,3}$/.test(version) && Object.keys(layout as Layout))
      ? JSON.parse(text)
      : undefined
  } catch {
    return undefined
  }
}

/** Those on record, with this version's. `migrations` is the text of the game's migrations.ts, which is not run. */
export function withLayout(layouts: Layouts, version: number, layout: Layout, migrations = ""): Layouts {
  const versions = Object.keys(layouts).map(Number)
  const refuse = (fault: string): never => {
    throw new Error(`${fault}. If nobody has a paused round to keep, delete ${LAYOUTS_FILE} instead.`)
  }
  if (versions.some((each) => each > version)) refuse("version has gone down")
  const changed = layouts[version] && difference(layouts[version], layout)
  if (changed) refuse(`${changed}, so raise version to ${version + 1} and add a migration to ${MIGRATIONS_FILE}`)
  for (let from = Math.min(...versions); from < version; from++) {
    if (!new RegExp(`\\b${from}["'\\]]?\\s*[:(=]`).test(migrations))
      refuse(`version ${from} needs a migration in ${MIGRATIONS_FILE}`)
  }
  return { [version]: layout, ...layouts }
}
