import { isOwnSource, type Symbols, sourceAt } from "./build"

export const OUT_OF_MEMORY = "It has run out of memory. Does a list only grow?"

/** The runtime's words, and plainer ones. */
const PLAINER: [RegExp, string][] = [
  [/OutOfMemory/, OUT_OF_MEMORY],
  [/InfiniteLoop/, "This loop never ends"],
  [/StackOverflow/, "A function calls itself without end"],
]

/** The program stopped. The message says why, and has the source line of each call that led there. */
export class FirmwarePanic extends Error {
  /** The innermost call in a game of one's own, as "file:line: text". */
  readonly ownSource?: string

  constructor(
    readonly reason: string,
    sources: string[],
    symbols: Symbols,
  ) {
    const own = sources.filter((source) => isOwnSource(symbols, source))
    const calls = [...new Set(own.length ? own : sources)].map((source) => `  at ${source}`)
    super([`The ${own.length ? "game" : "firmware"} stopped. ${reason}`, ...calls].join("\n"))
    this.ownSource = own[0]
  }

  /** `stack` has the program counter of each call. */
  static at(reason: string, stack: number[], symbols: Symbols): FirmwarePanic {
    const sources = stack.map((pc) => sourceAt(symbols, pc))
    return new FirmwarePanic(reason, sources, symbols)
  }

  static fromLog(log: string[], symbols: Symbols): FirmwarePanic {
    // The runtime's "!" line says that it stopped, and the "*" lines after it say why and where.
    const sinceStart = log.slice(log.findLastIndex((line) => line.startsWith("* start")) + 1)
    const complaints = sinceStart
      .slice(sinceStart.findIndex((line) => line.startsWith("!")))
      .filter((line) => /^[!*]/.test(line))
      .map((line) => line.slice(1).trim())
    const stack = complaints.flatMap((line) => {
      const [, index, pc] = /^at \w*_F(\d+) \(pc:(\d+)\)/.exec(line) ?? []
      return pc ? (symbols.functions[Number(index)]?.start ?? 0) + Number(pc) - 1 : []
    })
    const words = [...new Set(complaints.filter((line) => !line.startsWith("at ")))].join(" ")
    const reason = PLAINER.find(([pattern]) => pattern.test(words))?.[1] ?? words.replace(/^.*message: /, "")
    return FirmwarePanic.at(reason, stack, symbols)
  }
}
