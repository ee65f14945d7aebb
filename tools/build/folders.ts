import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs"
import { dirname, join, relative } from "node:path"
import { ENTRY_FILE, type GameFiles, isSource } from "../../builder/files"
import type { PreparedGame } from "../../builder/game"
import { writing } from "../../sim/terminal/files"
import { withSlashes } from "../paths"

const NO_SOURCES = /^(\.|node_modules$|test$|site$)/

/** What comes before the names of a folder's files in messages: the way there from the working folder. */
export const shownAs = (folder: string): string => withSlashes(join(relative(process.cwd(), folder), "x")).slice(0, -1)

function pathsIn(folder: string, inside = ""): string[] {
  return readdirSync(join(folder, inside)).flatMap((name) => {
    const stats = NO_SOURCES.test(name) ? undefined : statSync(join(folder, inside, name), { throwIfNoEntry: false })
    return stats?.isDirectory() ? pathsIn(folder, `${inside}${name}/`) : stats ? [inside + name] : []
  })
}

/** The files that the build reads. */
export function readGameFolder(folder: string, entry = ENTRY_FILE): GameFiles {
  if (!existsSync(join(folder, entry))) {
    const advice = `Give that name to the file that exports the game, or make a game with "snake-handheld new NAME".`
    throw new Error(`${shownAs(folder) || "This folder"} holds no game: it has no ${entry}. ${advice}`)
  }
  return Object.fromEntries(
    pathsIn(folder)
      .filter(isSource)
      .sort()
      .map((path) => [path, readFileSync(join(folder, path))]),
  )
}

export function writeIfChanged(path: string, text: string): void {
  if (existsSync(path) && readFileSync(path, "utf8") === text) return
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, text)
}

/** Puts what the build has made for a game into its folder. */
export function writeBack(folder: string, written: PreparedGame["written"]): void {
  for (const [name, text] of Object.entries(written)) {
    const path = join(folder, name)
    writing(path, () => (text === undefined ? rmSync(path, { force: true }) : writeIfChanged(path, text)))
  }
}
