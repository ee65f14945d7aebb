import { existsSync, mkdirSync, readFileSync, rmSync, statSync } from "node:fs"
import { dirname, join } from "node:path"
import envPaths from "env-paths"
import { LINK_KEY } from "../../src/console/saves/record-format"
import type { Shelf } from "../core/keeper"
import type { Saves } from "../core/saves"
import { formatSaves, MAX_SAVES_BYTES, parseSaves } from "../core/saves-text"
import { checkWritable, OWNER_ONLY, realPath, replaceFile, writing } from "./files"

export const DATA_FOLDER = envPaths("snake-handheld", { suffix: "" }).data
export const DEFAULT_SAVES_FILE = join(DATA_FOLDER, "saves.json")

/** For any file that a command is told to write. It must be neither one of `inputs` nor the player's saves. */
export function checkOutput(path: string, inputs: Record<string, string | undefined> = {}): void {
  checkWritable(path, { ...inputs, "the usual saves file": DEFAULT_SAVES_FILE })
}

/** None if there is no such file. A damaged file is an error, so that it is never overwritten. */
export function readSavesFile(path: string): Saves {
  if (!existsSync(path)) return {}
  try {
    if (statSync(path).size > MAX_SAVES_BYTES) throw new Error("it is far too large for saves")
    return parseSaves(readFileSync(path))
  } catch (error) {
    throw new Error(
      `Cannot read the saves in ${path}: ${(error as Error).message}. Mend the file, or move it away to start afresh.`,
    )
  }
}

function replaceInNewFolder(path: string, text: string, mode?: number): void {
  writing(path, () => mkdirSync(dirname(realPath(path)), { recursive: true }))
  replaceFile(path, text, mode)
}

export function writeSavesFile(path: string, saves: Saves): void {
  replaceInNewFolder(path, formatSaves(saves), LINK_KEY in saves ? OWNER_ONLY : undefined)
}

/** A window's name is its process id. */
export function fileShelf(path: string): Shelf {
  const noteFile = `${realPath(path)}.window`
  return {
    read: () => readSavesFile(path),
    write: (saves) => writeSavesFile(path, saves),
    readNote: () => (existsSync(noteFile) ? readFileSync(noteFile, "utf8") : ""),
    writeNote: (note) => (note ? replaceInNewFolder(noteFile, note) : rmSync(noteFile)),
    isGone: (pid) => {
      try {
        return !process.kill(Number(pid), 0)
      } catch {
        return true
      }
    },
  }
}
