import { readFileSync } from "node:fs"
import { createRequire } from "node:module"
import { join } from "node:path"
import type { Build } from "../sim/core/build"
import { DIST } from "./paths"

/** Tells a test's process which build it is for. */
export const BUILD_VARIABLE = "SNAKE_HANDHELD_BUILD"

let folder = process.env[BUILD_VARIABLE] ?? DIST
let loaded: Build | undefined

/** Where the build lies that this process works with. Each choice of games has a folder of its own. */
export const buildFolder = (): string => folder
export const webFolder = (): string => join(folder, "web")

export function useBuildIn(other: string): void {
  folder = other
  loaded = undefined
}

/** As it was last built. */
export function loadBuild(): Build {
  if (loaded) return loaded
  const require = createRequire(import.meta.url)
  const games = join(folder, "games.cjs")
  delete require.cache[games]
  loaded = {
    runtime: new WebAssembly.Module(readFileSync(join(DIST, "runtime.wasm"))),
    bytecode: readFileSync(join(folder, "firmware.devs")),
    symbols: JSON.parse(readFileSync(join(folder, "symbols.json"), "utf8")),
    games: require(games).games,
  }
  return loaded
}
