import { isOwnSource, type Symbols, sourceAt } from "./build"
import type { Inspector } from "./inspector"

/** Remembers where a game's own code last set each field, so that a wrong value can be blamed on its line. */
export class WriteWatch {
  private readonly anyWrites = new Map<string, number[]>()
  /** Those of anything but a whole number. */
  private readonly oddWrites = new Map<string, number[]>()

  constructor(
    private readonly inspector: Inspector,
    private readonly symbols: Symbols,
  ) {}

  note(name: string, isWhole: boolean): void {
    const stack = this.inspector.stack()
    this.anyWrites.set(name, stack)
    if (!isWhole) this.oddWrites.set(name, stack)
  }

  /** As "file:line: text". */
  lastWriteOf(name: string, kind: "any" | "odd"): string | undefined {
    const stack = (kind === "odd" ? this.oddWrites : this.anyWrites).get(name)
    return stack?.map((pc) => sourceAt(this.symbols, pc)).find((source) => isOwnSource(this.symbols, source))
  }
}
