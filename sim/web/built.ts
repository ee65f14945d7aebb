import { fromBase64 } from "@exodus/bytes/base64.js"
import { Buffer } from "buffer/"
import wasm from "built/runtime.wasm"
import type { Build, GameInfo, Symbols } from "../core/build"

/** From firmware.js, which the page loads first. Migrations call on their game's rules, and those need Buffers. */
declare const firmware: {
  bytecode: string
  symbols: Symbols
  loadGames(exports: { games?: GameInfo[] }, buffer: typeof Buffer): void
}

export async function loadBuild(): Promise<Build> {
  const exported = { games: [] }
  firmware.loadGames(exported, Buffer)
  const { bytecode, symbols } = firmware
  return { runtime: await WebAssembly.compile(wasm), bytecode: fromBase64(bytecode), symbols, games: exported.games }
}
