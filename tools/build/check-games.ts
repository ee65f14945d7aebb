import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import type { Layout } from "../../sim/core/build"
import { sizeOf } from "../../sim/core/migrate"
import { CHOICE_BYTES, HEADER_BYTES, MAX_PIECES, PIECE_BYTES } from "../../src/console/saves/record-format"
import { baseState } from "../../src/shell/rules"
import { gameError, shownPath } from "./game-error"
import { type ListedGame, VIEW_MODULES } from "./game-list"
import { runTrial } from "./trial"

const MAX_NAME = 16
const MAX_TABLES = 8
const MAX_CONTROL_LINES = 6
const MAX_VALUES = 255
export const MAX_STATE_BYTES = MAX_PIECES * PIECE_BYTES - HEADER_BYTES

function faultOfManifest({ manifest }: ListedGame, others: ListedGame[]): string | undefined {
  const { name, id, version } = manifest
  const lines = (field: string, separator: string): string[] => String(manifest[field] ?? "").split(separator)
  const twin = others.find((other) => other.manifest.id === id)
  if (!name || name.length > MAX_NAME) return `name must have 1 to ${MAX_NAME} characters`
  if (!/^[\w-]{1,8}$/.test(id)) return `id must be 1 to 8 letters or digits, and "${id}" is not`
  const where = twin && !twin.isBuiltIn ? ` in ${shownPath(twin.folder) || "."}` : ""
  if (twin)
    return `id "${id}" is already that of ${twin.manifest.name}${where}, whose saves it would destroy. Give it another`
  if (!(Number.isInteger(version) && version >= 1 && version <= 255))
    return "version must be a whole number from 1 to 255"
  if (lines("controls", "\n").length > MAX_CONTROL_LINES) return `controls may have ${MAX_CONTROL_LINES} lines`
  if (lines("tables", "|").length > MAX_TABLES) return `tables may name ${MAX_TABLES} tables`
  if (manifest.open && !manifest.close) return "close must let go of what open made"
  if (manifest.options === undefined) return undefined
  const options = lines("options", "\n")
  if (options.length > CHOICE_BYTES) return `options may have ${CHOICE_BYTES} lines`
  const bad = options.find((line) => !new RegExp(`^[^|]+(\\|[^|]+){1,${MAX_VALUES}}$`).test(line))
  return bad === undefined ? undefined : `options has the line "${bad}", which is not of the form Name|default|other`
}

/** The build loads rules beside a dummy view, but tests and a server have none. */
function refuseViewInRules({ folder, isBuiltIn }: ListedGame): void {
  const file = join(folder, "rules.ts")
  if (isBuiltIn || !existsSync(file)) return
  const lines = readFileSync(file, "utf8").split("\n")
  const at = lines.findIndex((line) =>
    VIEW_MODULES.test(/^(?!import type)[^/]*from ["'](.*)["']/.exec(line)?.[1] ?? ""),
  )
  if (at < 0) return
  const advice = "Set a bit of state.report there, and act on it in draw"
  throw new Error(`${shownPath(file)}(${at + 1},1): error: rules can neither draw nor sound. ${advice}`)
}

/** Throws at the first fault, naming the game and the field. Returns the fields that a paused round stores. */
export function checkGame(game: ListedGame, others: ListedGame[]): Layout {
  const refuse = (fault: string | undefined): void => {
    if (fault) throw gameError(game, fault)
  }
  refuse(faultOfManifest(game, others))
  const { rules } = game.manifest
  refuseViewInRules(game)
  const { layout, fault } = runTrial(game.manifest)
  refuse(fault)
  const missing = Object.keys(baseState(0, 0)).find((field) => !(field in layout))
  refuse(missing && `state.${missing} is missing; begin the state with baseState`)
  for (const field of rules.derived?.split(" ") ?? []) {
    refuse(field in layout ? undefined : `rules.derived names "${field}", which the state lacks`)
    delete layout[field]
  }
  refuse(
    sizeOf(layout) > MAX_STATE_BYTES
      ? `its state has ${sizeOf(layout)} bytes, and a save holds ${MAX_STATE_BYTES}`
      : undefined,
  )
  return layout
}
