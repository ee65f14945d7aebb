import { MOST_FRAMES_KEPT } from "../src/console/link/protocol"
import { CHOICE_BYTES } from "../src/console/saves/record-format"
import type { BuiltGame } from "../src/shell/built-game"
import type { Code } from "./code"
import type { Problem } from "./problems"

/** As it is read from the runtime: its functions are there, but do nothing. */
export type Manifest = BuiltGame

export const MAX_NAME = 16
const MAX_TABLES = 8
const MAX_CONTROL_LINES = 6
const MAX_VALUES = 255
/** Each takes the room of one frame of a ranked round's notes, and the rest must bridge a short outage. */
const MAX_RANKED_HINTS = MOST_FRAMES_KEPT - 6

/** The font has the letters of Western Europe, and typographers' dashes and quotes. */
export function lettersLacking(text: string): string | undefined {
  const [letter] = /[^\0-\xff\u2010-\u201f]/u.exec(text) ?? []
  return letter && `"${letter}", which the handheld shows as a question mark.`
}

/** Release 0.3.0 called `plain.draw` instead of `draw` for one report. Left in, it would never be called. */
export function retiredFields(code: Code, binding?: string): Problem[] {
  const manifest = code.findManifest(binding)
  const value = manifest && code.valueOf(manifest)
  const fields = value && code.ts.isObjectLiteralExpression(value) ? value.properties : []
  const advice = "A game has no plain any more. Delete it, and let draw handle that report too."
  return fields.filter(({ name }) => name?.getText() === "plain").map((field) => code.problemAt(field, advice))
}

/** It begins with the field that it is about. */
export function faultOfManifest(manifest: Manifest, isRanked: boolean): string | undefined {
  const { name, id, version, controls, tables, options, ranked, fixedHints = [] } = manifest
  if (!name || name.length > MAX_NAME) return `name must have 1 to ${MAX_NAME} letters.`
  if (!/^[\w-]{1,8}$/.test(id ?? "")) return `id must be 1 to 8 letters from a to z, or digits, and "${id}" is not.`
  if (!(Number.isInteger(version) && version >= 1 && version <= 255))
    return "version must be a whole number from 1 to 255."
  if (String(controls).split("\n").length > MAX_CONTROL_LINES) return `controls may have ${MAX_CONTROL_LINES} lines.`
  if (String(tables).split("|").length > MAX_TABLES) return `tables may name ${MAX_TABLES} tables.`
  if (manifest.open && !manifest.close) return "open needs a close, which lets go of what it made."
  if (isRanked && fixedHints.length > MAX_RANKED_HINTS)
    return `fixedHints has ${fixedHints.length} texts, and a ranked round has room for ${MAX_RANKED_HINTS}. Give the others from hint alone.`
  const lines = options === undefined ? [] : String(options).split("\n")
  if (lines.length > CHOICE_BYTES) return `options may have ${CHOICE_BYTES} lines.`
  const bad = lines.find((line) => !new RegExp(`^[^|]+(\\|[^|]+){1,${MAX_VALUES}}$`).test(line))
  if (bad !== undefined) return `options has the line "${bad}", which is not of the form Name|default|other.`
  const names = lines.map((line) => line.split("|")[0])
  if (ranked?.daily === undefined || names.includes(ranked.daily)) return undefined
  return `daily is "${ranked.daily}", which is no option. ${names.length ? `Write one of: ${names.join(", ")}` : "This game has none, so leave it out"}.`
}
