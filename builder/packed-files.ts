import { fromBase64, toBase64 } from "@exodus/bytes/base64.js"
import type { GameFiles } from "./files"
import { withCommas } from "./problems"

// A game's files as one text, which is how the studio and a server keep and send them.

/** The largest starter has 16 files and 8 KB. */
export const MOST_FILES = 100
export const MOST_GAME_BYTES = 512 * 1024
const LONGEST_PATH = 100
/** Of the text: base64, and the names. */
export const MOST_PACKED_LENGTH = Math.ceil((MOST_GAME_BYTES * 4) / 3) + MOST_FILES * (LONGEST_PATH + 12)
/** Any system can hold a file of such a name, and it cannot lead out of its folder. */
const STEP = /^(?!__proto__$)[^\p{C}\\/:*?"<>|.][^\p{C}\\/:*?"<>|]*$/u

export const isPath = (path: string): boolean =>
  path.length <= LONGEST_PATH && path.split("/").every((step) => STEP.test(step))

/** It throws a message for the game's maker. */
export function checkLimits(sizes: [path: string, bytes: number][]): void {
  const bytes = sizes.reduce((sum, [, size]) => sum + size, 0)
  const [odd] = sizes.find(([path]) => !isPath(path)) ?? []
  if (sizes.length > MOST_FILES) throw new Error(`A game may have ${MOST_FILES} files, and this has more.`)
  if (odd !== undefined) throw new Error(`"${odd.slice(0, LONGEST_PATH)}" cannot name a file.`)
  if (bytes <= MOST_GAME_BYTES) return
  const [largest] = sizes.toSorted((a, b) => b[1] - a[1])[0]
  const [has, may] = [bytes, MOST_GAME_BYTES].map((each) => withCommas(Math.ceil(each / 1024)))
  throw new Error(`A game's files may have ${may} KB together, and these have ${has}. The largest is ${largest}.`)
}

export const checkFiles = (files: GameFiles): void =>
  checkLimits(Object.entries(files).map(([path, bytes]) => [path, bytes.length]))

export function packFiles(files: GameFiles): string {
  const paths = Object.keys(files).sort()
  return JSON.stringify(paths.map((path) => [path, toBase64(files[path])]))
}

export function unpackFiles(packed: string): GameFiles {
  try {
    const rows: [string, string][] = JSON.parse(packed)
    return Object.fromEntries(rows.map(([path, text]) => [path, fromBase64(text)]))
  } catch {
    throw new Error("Those are not a game's files.")
  }
}
