import { readFileSync } from "node:fs"
import { join } from "node:path"
import { compileFunction } from "node:vm"
import type { Costs } from "../builder/costs"
import type { PreparedGame } from "../builder/game"
import type { Served } from "../server/served"
import { type Build, fromJson, withMigrations } from "../sim/core/build"
import { DIST } from "./paths"

/** Tells a test's process which build it is for. */
export const BUILD_VARIABLE = "SNAKE_HANDHELD_BUILD"

let folder = process.env[BUILD_VARIABLE] ?? DIST
let loaded: Build | undefined
let runtime: WebAssembly.Module | undefined

/** Where the build lies that this process works with. Each choice of games has a folder of its own. */
export const buildFolder = (): string => folder
export const webFolder = (): string => join(folder, "web")

export function useBuildIn(other: string): void {
  folder = other
  loaded = undefined
}

export function loadRuntime(): WebAssembly.Module {
  runtime ??= new WebAssembly.Module(readFileSync(join(DIST, "runtime.wasm")))
  return runtime
}

export const readBuilt = <T>(name: string, from = folder): T => fromJson(readFileSync(join(from, name), "utf8"))

/** The built-in games, ready to be linked with others, and what they cost in the usual firmware. */
export const loadBuiltIn = (): { games: PreparedGame[]; costs: Costs } => ({
  games: readBuilt("built-in.json", DIST),
  costs: readBuilt("costs.json", DIST),
})

/** As it was last built. */
export function loadBuild(): Build {
  loaded ??= {
    runtime: loadRuntime(),
    bytecode: readFileSync(join(folder, "firmware.devs")),
    symbols: readBuilt("symbols.json"),
    games: withMigrations(
      readBuilt("games.json"),
      compileFunction(readFileSync(join(folder, "migrations.cjs"), "utf8"), ["exports"]),
    ),
  }
  return loaded
}

/** What a server needs of it. */
export const servedBuild = (): Served => ({ dist: DIST, web: webFolder(), games: loadBuild().games })
