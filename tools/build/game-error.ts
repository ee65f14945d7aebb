import { existsSync, readFileSync } from "node:fs"
import { join, relative } from "node:path"
import type { ListedGame } from "./game-list"
import { withSlashes } from "./tree"

const STATE_FILES = ["rules.ts", "rules/state.ts", "rules/index.ts"]
const MANIFEST_FILES = ["index.ts", "view.ts"]

export const shownPath = (real: string): string => withSlashes(relative(process.cwd(), real))

/**
 * In the form of a compiler's error, so that editors list it. A fault begins with the field that it is about,
 * such as "id" or "state.lives", and points at the first line of the game's own files that has that.
 */
export function gameError({ folder, manifest }: ListedGame, fault: string): Error {
  const [, owner, field] = /^(?:its )?(?:(state|rules)\b\.?)?(\w*)/.exec(fault) ?? []
  const names = owner ? [...STATE_FILES, ...MANIFEST_FILES] : MANIFEST_FILES
  const files = names.map((name) => join(folder, name)).filter(existsSync)
  const mention = new RegExp(`\\b${field || "create"}\\b\\s*[:,(]`)
  const lineIn = (file: string): number =>
    1 +
    readFileSync(file, "utf8")
      .split("\n")
      .findIndex((line) => mention.test(line))
  const file = files.find(lineIn) ?? files[0]
  return new Error(`${shownPath(file)}(${lineIn(file) || 1},1): error: ${manifest.name || "a game"}: ${fault}`)
}
