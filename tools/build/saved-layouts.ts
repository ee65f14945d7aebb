import { existsSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import type { Layout } from "../../sim/core/build"
import { sizeOf } from "../../sim/core/migrate"
import { checkGame, gameError } from "./check-games"
import type { ListedGame } from "./game-list"

const LAYOUTS_FILE = "src/games/saved-layouts.json"
const FIELDS_FILE = "src/games/saved-fields.ts"

/** For each game's id and each of its versions, the saved fields in their order. */
export type Layouts = Record<string, Record<string, Layout>>

function difference(recorded: Layout, present: Layout): string | undefined {
  const field = Object.keys({ ...recorded, ...present }).find((name) => recorded[name] !== present[name])
  if (!field) return undefined
  return `state.${field} ${!recorded[field] ? "is new" : present[field] ? "has another kind or length" : "is gone"}`
}

function record(layouts: Layouts, game: ListedGame, layout: Layout): void {
  const { id, version } = game.manifest
  layouts[id] ??= {}
  const versions = Object.keys(layouts[id]).map(Number)
  const ifUnreleased = `If nobody has a paused round to keep, delete "${id}" from ${LAYOUTS_FILE} instead.`
  const migrations = `src/games/${game.folder}/migrations.ts`
  if (versions.some((each) => each > version)) throw gameError(game, `version has gone down. ${ifUnreleased}`)
  const changed = layouts[id][version] && difference(layouts[id][version], layout)
  if (changed) {
    throw gameError(
      game,
      `${changed}, so raise version to ${version + 1} and add a migration to ${migrations}. ${ifUnreleased}`,
    )
  }
  for (let from = Math.min(...versions); from < version; from++) {
    if (!game.migrations?.[from])
      throw gameError(game, `version ${from} needs a migration in ${migrations}. ${ifUnreleased}`)
  }
  layouts[id][version] ??= layout
}

function writeIfChanged(path: string, text: string): void {
  if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileSync(path, text)
}

/** Checks every game, holds its saved fields against those on record, and records those of a new game or version. */
export function checkAndRecord(project: string, games: ListedGame[]): Layouts {
  const layouts: Layouts = JSON.parse(readFileSync(join(project, LAYOUTS_FILE), "utf8"))
  for (const [place, game] of games.entries()) record(layouts, game, checkGame(game, games.slice(0, place)))
  const rows = Object.entries(layouts).map(([id, versions]) => {
    const layout = Object.values(versions).at(-1) ?? {}
    const names = Object.keys(layout).map((name) => `"${name}"`)
    return `  "${id}": () => ({ bytes: ${sizeOf(layout)}, names: [${names.join(", ")}] }),\n`
  })
  writeIfChanged(join(project, LAYOUTS_FILE), `${JSON.stringify(layouts, undefined, 2)}\n`)
  writeIfChanged(
    join(project, FIELDS_FILE),
    `// The build writes this from saved-layouts.json: for each game, the fields of a paused round in their order.
export const savedFields: Record<string, () => { bytes: number; names: string[] }> = {\n${rows.join("")}}\n`,
  )
  return layouts
}
