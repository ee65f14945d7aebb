import type { Handheld, Pass } from "../core/handheld"
import { Sight } from "./sight"

/** A line of the benchmark. It fails if the value is over the budget. */
export interface Figure {
  name: string
  value: number
  unit: "bytes" | "instructions" | "ms" | "KB"
  budget?: number
}

export const BUDGET = { passMs: 20, hintMs: 30, screenMs: 100, beatErrorMs: 10, heapKb: 28, codeKb: 61 }

export interface Cost {
  bytes: number
  transactions: number
  instructions: number
  /** Modelled. */
  ms: number
}

export function meanOf(costs: Cost[]): Cost {
  const mean = (field: keyof Cost): number => costs.reduce((sum, cost) => sum + cost[field], 0) / costs.length
  return {
    bytes: mean("bytes"),
    transactions: mean("transactions"),
    instructions: mean("instructions"),
    ms: mean("ms"),
  }
}

const HEAP_SAMPLE_PASSES = 16

/** Adds up every pass of the runtime's loop in which the program ran. */
export class Meter {
  longestPassMs = 0
  peakHeap = 0
  private readonly total: Cost = { bytes: 0, transactions: 0, instructions: 0, ms: 0 }
  private passes = 0

  constructor(private readonly handheld: Handheld) {
    handheld.onPass = (pass) => this.add(pass)
  }

  private add(pass: Pass): void {
    if (!pass.programRan) return
    for (const field of ["bytes", "transactions", "instructions", "ms"] as const) this.total[field] += pass[field]
    if (!pass.eraseMs) this.longestPassMs = Math.max(this.longestPassMs, pass.ms)
    if (this.passes++ % HEAP_SAMPLE_PASSES === 0)
      this.peakHeap = Math.max(this.peakHeap, this.handheld.inspector.heap().live)
  }

  cost(action: () => void): Cost {
    const { bytes, transactions, instructions, ms } = this.total
    action()
    const after = this.total
    return {
      bytes: after.bytes - bytes,
      transactions: after.transactions - transactions,
      instructions: after.instructions - instructions,
      ms: after.ms - ms,
    }
  }

  /**
   * Modelled ms from `changeKey`, which must take no time, to the last byte of the picture that it
   * causes. It assumes the worst: that the key just missed a sampling.
   */
  keyToPixel(changeKey: () => void, isShown = (): boolean => true): number {
    const { handheld } = this
    const sight = new Sight(handheld)
    const { time: start, sampledAt } = handheld
    changeKey()
    while (handheld.bus.lastDataAt <= start || !sight.flushed || !isShown()) {
      if (handheld.time > start + 2000) throw new Error("The key changed nothing on the panel")
      handheld.step()
    }
    return handheld.bus.lastDataAt - sampledAt
  }

  /** The two figures that every game reports. */
  limits(): Figure[] {
    return [
      { name: "longest pass", value: this.longestPassMs, unit: "ms", budget: BUDGET.passMs },
      { name: "peak live heap", value: this.peakHeap / 1024, unit: "KB", budget: BUDGET.heapKb },
    ]
  }
}
