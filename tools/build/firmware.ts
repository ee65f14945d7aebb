import { readFileSync } from "node:fs"
import { join } from "node:path"
import type { Symbols } from "../../sim/core/build"
import { devs } from "../devs"

interface DebugInfo {
  functions: { name: string; startpc: number }[]
  globals: { name: string }[]
  /** Triples: change of position in the joined sources, length, change of pc. */
  srcmap: number[]
  sources: { path: string; text: string }[]
}

export interface Firmware {
  bytecode: Uint8Array
  symbols: Symbols
}

function sourceLines({ srcmap, sources }: DebugInfo): Symbols["lines"] {
  const starts: number[] = []
  const labels: string[] = []
  let start = 0
  for (const { path, text } of sources) {
    text.split("\n").forEach((line, index) => {
      starts.push(start)
      labels.push(`${path.replaceAll("\\", "/")}:${index + 1}: ${line.trim()}`)
      start += line.length + 1
    })
    start--
  }
  const lineAt = new Int32Array(start + 1)
  for (const [line, from] of starts.entries()) lineAt.fill(line, from, starts[line + 1])

  const lines: Symbols["lines"] = []
  for (let i = 0, position = 0, pc = 0; i < srcmap.length; i += 3) {
    position += srcmap[i]
    pc += srcmap[i + 2]
    const label = labels[lineAt[position]]
    if (label !== lines.at(-1)?.[1]) lines.push([pc, label])
  }
  return lines
}

/** Compiles a project's src/main.ts with the stock compiler. */
export async function compile(project: string): Promise<Firmware> {
  await devs(["build", "src/main.ts"], project)
  const outDir = ".devicescript/bin"
  const debug: DebugInfo = JSON.parse(readFileSync(join(project, outDir, "bytecode-dbg.json"), "utf8"))
  return {
    bytecode: readFileSync(join(project, outDir, "bytecode.devs")),
    symbols: {
      functions: debug.functions.map(({ name, startpc }) => ({ name, start: startpc })),
      globals: debug.globals.map(({ name }) => name),
      lines: sourceLines(debug),
    },
  }
}
