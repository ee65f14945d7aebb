import type { Ranked } from "../../src/shell/game"
import type { Migrations } from "../../src/shell/migration"
import type { GameState, Rules } from "../../src/shell/rules"

/** A number stands for a Buffer of that length. */
export type Kind = "number" | "boolean" | number
/** The saved fields of a paused round, in their order. */
export type Layout = Record<string, Kind>

/** What the compiler knows about a program, for panics, the profiler and the play harness. */
export interface Symbols {
  functions: { name: string; start: number }[]
  globals: string[]
  /** From each pc on, the source as "file:line: text". */
  lines: [pc: number, source: string][]
}

/** A game that is built in. */
export interface GameInfo {
  id: string
  name: string
  /** The name of its folder. A built-in game has its subject under that name in sim/harness/games. */
  folder: string
  version: number
  /** The lowest score is the best. */
  lowest: boolean
  /** What its score counts. */
  scoreName: string
  /** These three are as in its manifest. */
  options?: string
  rules: Rules<GameState>
  ranked?: Ranked
  /** The saved fields of each of its versions. */
  layouts: Record<string, Layout>
  /** Only a game in a folder of one's own: what its paused rounds carry in the place of each version. */
  stamps?: Record<string, number>
  migrations?: Migrations
}

/** All that a virtual handheld needs. */
export interface Build {
  runtime: WebAssembly.Module
  bytecode: Uint8Array
  symbols: Symbols
  games: GameInfo[]
}

export function sourceAt(symbols: Symbols, pc: number): string {
  return symbols.lines.findLast(([from]) => from <= pc)?.[1] ?? "unknown source"
}

export const CODE_LIMIT = 64 * 1024

/** Where the code ends in an image; the runtime needs that below CODE_LIMIT. */
export function codeEnd(bytecode: Uint8Array): number {
  const header = new DataView(bytecode.buffer, bytecode.byteOffset)
  return header.getUint32(40, true) + header.getUint32(44, true)
}
