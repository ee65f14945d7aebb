import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js"
import { LINK_KEY } from "../../src/console/saves/record-format"
import { readRecord, recordOf, recordsIn } from "./records"
import { faultInSave, MAX_SAVES, type Saves } from "./saves"

// The one file in which saves lie on a computer, and travel between handhelds.

/** Far more than MAX_SAVES values take, however they are laid out. */
export const MAX_SAVES_BYTES = 1024 * 1024

export function formatSaves(saves: Saves): string {
  return `${JSON.stringify(saves, undefined, 2)}\n`
}

/** A link to an account belongs to one handheld, and its secret to no file that may be passed on. */
export function withoutLink({ [LINK_KEY]: _, ...saves }: Saves): Saves {
  return saves
}

/** What another handheld can take of these saves, and what to say of the rest. Throws if that is nothing. */
export function prepareExport(all: Saves): { saves: Saves; remark?: string } {
  const own = withoutLink(all)
  const damaged = recordsIn(own).filter((key) => !readRecord(own, key))
  const whole = recordsIn(own).filter((key) => readRecord(own, key)?.data.length)
  const remark = damaged.length ? `Left out as damaged: ${damaged.join(", ")}.` : undefined
  if (!whole.length) throw new Error(`There are no saves to export. ${remark ?? ""}`.trim())
  return { saves: Object.fromEntries(Object.entries(own).filter(([key]) => whole.includes(recordOf(key)))), remark }
}

function parseJson(text: string): Saves | null {
  try {
    return JSON.parse(text)
  } catch {
    throw new Error(text.trim().startsWith("{") ? "it is cut short, or its JSON is broken" : "it is no file of saves")
  }
}

export function parseSaves(bytes: Uint8Array): Saves {
  if (bytes.length > MAX_SAVES_BYTES) throw new Error("it is far too large for saves")
  const saves = parseJson(legacyHookDecode(bytes, "utf-8"))
  if (saves?.constructor !== Object) throw new Error("it is no file of saves")
  const entries = Object.entries<string>(saves)
  if (entries.length && entries.every(([key, value]) => faultInSave(key, value)))
    throw new Error("it is no file of saves")
  if (entries.length > MAX_SAVES) throw new Error(`the limit is ${MAX_SAVES} saves`)
  const fault = entries.map(([key, value]) => faultInSave(key, value)).find(Boolean)
  if (fault) throw new Error(fault)
  return Object.fromEntries(entries.map(([key, value]) => [key, value.toLowerCase()]))
}
