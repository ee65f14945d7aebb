import { existsSync, readFileSync, realpathSync, statSync } from "node:fs"
import { dirname, join, resolve } from "node:path"
import { ENTRY_FILE, textOf } from "../../builder/files"

/** What the user says to any command that builds. */
export interface BuildOptions {
  /** Ids of built-in games, and folders. "built-in" is all of the first kind, even in a game's folder. */
  games?: string[] | "built-in"
  /** False after --no-online. */
  online?: boolean
}

/** A built-in game by its id, or a game's folder by its full path. */
export type Wanted = { id: string } | { folder: string }

export interface Choice {
  wanted: Wanted[]
  /** After those come the built-in games: all of them, or as many as there is room for. */
  builtIn: "none" | "all" | "those that fit"
  online: boolean
  /** The game's folder that the command runs in, if it does. */
  project?: string
}

const DEPENDS = /ependencies"\s*:\s*{[^}]*"snake-handheld"\s*:/
const MADE_BY_NEW = /"test"\s*:\s*"snake-handheld test"/

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false

/** It searches the text, so that a slip in package.json or a lost index.ts cannot silently drop the game. */
function isProject(folder: string): boolean {
  const path = join(folder, "package.json")
  const text = statSync(path, { throwIfNoEntry: false })?.isFile() ? textOf(readFileSync(path)) : ""
  return DEPENDS.test(text) && (existsSync(join(folder, ENTRY_FILE)) || MADE_BY_NEW.test(text))
}

function projectAround(folder: string): string | undefined {
  if (isProject(folder)) return folder
  return dirname(folder) === folder ? undefined : projectAround(dirname(folder))
}

function wantedBy(word: string): Wanted[] {
  const isPath = /^\.|[/\\]/.test(word)
  if (isPath && isFolder(word)) return [{ folder: realpathSync(resolve(word)) }]
  // PowerShell turns the commas into spaces.
  if (/\s/.test(word)) return word.split(/\s+/).flatMap(wantedBy)
  if (isPath) throw new Error(`There is no folder ${word}.`)
  return [{ id: word }]
}

export function choose({ games, online = true }: BuildOptions = {}): Choice {
  const project = projectAround(realpathSync("."))
  if (games === "built-in") return { wanted: [], builtIn: "all", online, project }
  if (games) return { wanted: games.flatMap(wantedBy), builtIn: "none", online, project }
  if (project) return { wanted: [{ folder: project }], builtIn: "those that fit", online, project }
  return { wanted: [], builtIn: "all", online }
}

export const foldersOf = ({ wanted }: Choice): string[] => [
  ...new Set(wanted.flatMap((each) => ("folder" in each ? each.folder : []))),
]
