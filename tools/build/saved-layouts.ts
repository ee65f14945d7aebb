import { createHash } from "node:crypto"
import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import type { Layout } from "../../sim/core/build"
import { sizeOf } from "../../sim/core/migrate"
import { writing } from "../../sim/terminal/files"
import { writeIfChanged } from "./compiler"
import { gameError, shownPath } from "./game-error"
import type { ListedGame } from "./game-list"

const LAYOUTS_FILE = "saved-layouts.json"

/** For each of a game's versions, the saved fields in their order. */
export type Layouts = Record<string, Layout>

function readJson(path: string): Record<string, Layouts> & Layouts {
  try {
    return existsSync(path) ? JSON.parse(readFileSync(path, "utf8").replace(/^\uFEFF/, "")) : {}
  } catch {
    throw new Error(
      `${shownPath(path)}(1,1): error: it is damaged. Restore it, or delete it if nobody has a paused round.`,
    )
  }
}

function difference(recorded: Layout, present: Layout): string | undefined {
  const field = Object.keys({ ...recorded, ...present }).find((name) => recorded[name] !== present[name])
  if (!field) return undefined
  return `state.${field} ${!recorded[field] ? "is new" : present[field] ? "has another kind or length" : "is gone"}`
}

/** The value of a manifest's `saved`, as source. */
export function layoutSource(layout: Layout, fields: string[]): string {
  const bytes = [sizeOf(layout) & 255, sizeOf(layout) >> 8, ...Object.keys(layout).map((name) => fields.indexOf(name))]
  return `hex\`${Buffer.from(bytes).toString("hex")}\``
}

export const fieldsOf = (game: ListedGame): string[] => Object.keys(game.manifest.rules.create(Buffer.alloc(8), 1))

/** Above the versions that a game is likely to reach, and within a byte. */
const STAMPS = { first: 128, count: 128 }

/**
 * A maker may delete the record and keep the version. So a round is stamped by its fields too, and one that was saved
 * with others is not read into these.
 */
export function stampsOf(layouts: Layouts): Record<string, number> {
  const stamps: Record<string, number> = {}
  for (const entry of Object.entries(layouts).slice(-STAMPS.count)) {
    let place = createHash("sha256").update(JSON.stringify(entry)).digest()[0] % STAMPS.count
    while (Object.values(stamps).includes(STAMPS.first + place)) place = (place + 1) % STAMPS.count
    stamps[entry[0]] = STAMPS.first + place
  }
  return stamps
}

/** Holds a game's saved fields against those on record in its folder, and records those of a new game or version. */
export function recordLayout(game: ListedGame, layout: Layout): Layouts {
  const { id, version } = game.manifest
  const file = join(game.folder, LAYOUTS_FILE)
  // Release 0.2.0 had one file for all games.
  const shared = game.isBuiltIn && !existsSync(file) && readJson(join(game.folder, "..", LAYOUTS_FILE))[id]
  const layouts: Layouts = shared || readJson(file)
  const versions = Object.keys(layouts).map(Number)
  const refuse = (fault: string): never => {
    throw gameError(game, `${fault}. If nobody has a paused round to keep, delete ${shownPath(file)} instead.`)
  }
  const migrations = shownPath(join(game.folder, "migrations.ts"))
  if (versions.some((each) => each > version)) refuse("version has gone down")
  const changed = layouts[version] && difference(layouts[version], layout)
  if (changed) refuse(`${changed}, so raise version to ${version + 1} and add a migration to ${migrations}`)
  for (let from = Math.min(...versions); from < version; from++) {
    if (!game.migrations?.[from]) refuse(`version ${from} needs a migration in ${migrations}`)
  }
  if (shared || !layouts[version]) {
    layouts[version] ??= layout
    writing(file, () => writeIfChanged(file, `${JSON.stringify(layouts, undefined, 2)}\n`))
  }
  const source = join(game.folder, "saved.ts")
  if (game.isBuiltIn && existsSync(source)) {
    const note = `// The build writes this from ${LAYOUTS_FILE}: the fields of a paused round, in their order.`
    writeIfChanged(source, `${note}\nexport const SAVED_FIELDS = ${layoutSource(layouts[version], fieldsOf(game))}\n`)
  }
  return layouts
}
