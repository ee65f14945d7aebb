import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js"
import envPaths from "env-paths"
import { faultInSave, MAX_SAVES, type Saves } from "../core/store"

export const DATA_FOLDER = envPaths("snake-handheld", { suffix: "" }).data
export const DEFAULT_SAVES_FILE = join(DATA_FOLDER, "saves.json")

/** None if there is no such file. A damaged file is an error, so that it is never overwritten. */
export function readSavesFile(path: string): Saves {
  if (!existsSync(path)) return {}
  try {
    const saves = JSON.parse(legacyHookDecode(readFileSync(path), "utf-8"))
    if (saves?.constructor !== Object) throw new Error("it holds no JSON object")
    if (Object.keys(saves).length > MAX_SAVES) throw new Error(`the limit is ${MAX_SAVES} saves`)
    const fault = Object.entries(saves)
      .map(([key, value]) => faultInSave(key, value))
      .find(Boolean)
    if (fault) throw new Error(fault)
    return saves
  } catch (error) {
    throw new Error(
      `Cannot read the saves in ${path}: ${(error as Error).message}. Mend the file, or move it away to start afresh.`,
    )
  }
}

/** Replaces the file in one step, so that a crash leaves the old saves or the new. */
export function writeSavesFile(path: string, saves: Saves): void {
  const draft = `${path}.${process.pid}.tmp`
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(draft, `${JSON.stringify(saves, undefined, 2)}\n`, { flush: true })
  renameSync(draft, path)
}
