/** What the compiler knows about a program, for panics, the profiler and the play harness. */
export interface Symbols {
  functions: { name: string; start: number }[]
  globals: string[]
  /** From each pc on, the source as "file:line: text". */
  lines: [pc: number, source: string][]
}

/** All that a virtual handheld needs. */
export interface Build {
  runtime: WebAssembly.Module
  bytecode: Uint8Array
  symbols: Symbols
}

export function sourceAt(symbols: Symbols, pc: number): string {
  return symbols.lines.findLast(([from]) => from <= pc)?.[1] ?? "unknown source"
}

/** Where the code ends in an image; the runtime needs that within the first 64 KB. */
export function codeEnd(bytecode: Uint8Array): number {
  const header = new DataView(bytecode.buffer, bytecode.byteOffset)
  return header.getUint32(40, true) + header.getUint32(44, true)
}
