import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js"
import type { Texts } from "./compiler"
import { type Problem, problemIn, withCommas } from "./problems"

/** A game's files, by their paths in its folder. A folder, the studio and the gallery all hold this. */
export type GameFiles = Record<string, Uint8Array>

export const LAYOUTS_FILE = "saved-layouts.json"
export const MIGRATIONS_FILE = "migrations.ts"
/** It exports the manifest. */
export const ENTRY_FILE = "index.ts"
export const MOST_FILE_BYTES = 1 << 20

/** Those that the build reads. */
export function isSource(path: string): boolean {
  if (/(^|\/)(\.|node_modules\/)|^(test|site)\/|\.test\.ts$/.test(path)) return false
  return /\.ts$|^pictures\/[^/]+\.png$|^maps\/[^/]+\.(png|txt)$/i.test(path) || path === LAYOUTS_FILE
}

/** As any editor may have saved it: with a byte order mark, as UTF-16, or with the line ends of Windows. */
export const textOf = (bytes: Uint8Array): string => legacyHookDecode(bytes, "utf-8").replace(/\r\n?/g, "\n")

export const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text)

export function codeIn(files: GameFiles): Texts {
  const code = Object.entries(files).filter(([path]) => path.endsWith(".ts") && isSource(path))
  return Object.fromEntries(code.map(([path, bytes]) => [path, textOf(bytes)]))
}

export function oversized(files: GameFiles): Problem[] {
  return Object.entries(files)
    .filter(([path, bytes]) => isSource(path) && bytes.length > MOST_FILE_BYTES)
    .map(([path]) => {
      const advice = /\.png$/i.test(path) ? ". Export it at its true size, 1 px for each pixel" : ""
      return problemIn(path, `It has over ${withCommas(MOST_FILE_BYTES)} bytes${advice}.`)
    })
}
