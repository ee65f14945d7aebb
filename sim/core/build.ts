import { fromBase64, toBase64 } from "@exodus/bytes/base64.js"
import type { Migrations } from "../../src/shell/migration"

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
  /** The files of games of one's own, as `lines` names them. */
  ownFiles: string[]
}

export interface Program {
  bytecode: Uint8Array
  symbols: Symbols
}

/** What is known of a game without running it. */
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
  kind: "built-in" | "shell" | "kit"
  /** As in its manifest. */
  options?: string
  /** The fingerprint is that of its rules. */
  ranked?: { fingerprint: string; daily?: string }
  /** It is ranked, or a server referees it. */
  playsOnline: boolean
  /** The saved fields of each of its versions. */
  layouts: Record<string, Layout>
  /** Only a game in a folder of one's own: what its paused rounds carry in the place of each version. */
  stamps?: Record<string, number>
  migrations?: Migrations
}

/** All that a virtual handheld needs. */
export interface Build extends Program {
  runtime: WebAssembly.Module
  games: GameInfo[]
}

/** `load` is a module's code, which puts `migrations` by the id of the game into its exports. */
// biome-ignore lint/complexity/noBannedTypes: that is what Node's compileFunction gives
export function withMigrations(games: GameInfo[], load: Function): GameInfo[] {
  const exported = { migrations: {} as Record<string, Migrations> }
  load(exported)
  return games.map((game) => ({ ...game, migrations: exported.migrations[game.id] }))
}

/** JSON in which a field `bytecode` is base64. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, function (this: Program, name, each) {
    return name === "bytecode" && this.bytecode instanceof Uint8Array ? { base64: toBase64(this.bytecode) } : each
  })
}

export const fromJson = <T>(text: string): T =>
  JSON.parse(text, (name, each) => (name === "bytecode" && each?.base64 ? fromBase64(each.base64) : each))

export function sourceAt(symbols: Symbols, pc: number): string {
  return symbols.lines.findLast(([from]) => from <= pc)?.[1] ?? "unknown source"
}

export function isOwnSource({ ownFiles }: Symbols, source: string): boolean {
  return ownFiles.some((file) => source.startsWith(`${file}:`))
}

/** A fifth of the size: of the firmware's own code, it knows only the files. */
export function withOwnLinesOnly({ bytecode, symbols }: Program): Program {
  const lines = symbols.lines
    .map(([pc, source]): Symbols["lines"][0] => [
      pc,
      isOwnSource(symbols, source) ? source : source.replace(/:\d+: .*/s, ":1: "),
    ])
    .filter(([, source], at, all) => source !== all[at - 1]?.[1])
  return { bytecode, symbols: { ...symbols, lines } }
}

export const CODE_LIMIT = 64 * 1024

/** Where the code ends in an image; the runtime needs that below CODE_LIMIT. */
export function codeEnd(bytecode: Uint8Array): number {
  const header = new DataView(bytecode.buffer, bytecode.byteOffset)
  return header.getUint32(40, true) + header.getUint32(44, true)
}

/** The text of a page's firmware.js, which sim/web/built.ts reads. */
export function firmwareScript({ bytecode, symbols, games }: Omit<Build, "runtime">, migrationsModule = ""): string {
  // It may stand inside a page, where "</script>" in a game's text would end it.
  const facts = JSON.stringify(toJson({ bytecode, symbols, games })).replaceAll("<", "\\u003c")
  return `var firmware = { facts: ${facts}, loadMigrations(exports, Buffer) {\n${migrationsModule}} }\n`
}
