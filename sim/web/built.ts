import { Buffer } from "buffer/"
import wasm from "built/runtime.wasm"
import { type Build, fromJson, withMigrations } from "../core/build"

/** From firmware.js, which the page loads first. Migrations call on their game's rules, and those need Buffers. */
declare const firmware: { facts: string; loadMigrations(exports: object, buffer: typeof Buffer): void }

export const loadRuntime = (): Promise<WebAssembly.Module> => WebAssembly.compile(wasm)

export async function loadBuild(facts = firmware.facts): Promise<Build> {
  const { games, ...program } = fromJson<Build>(facts)
  const load = (exports: object): void => firmware.loadMigrations(exports, Buffer)
  return { ...program, runtime: await loadRuntime(), games: withMigrations(games, load) }
}
