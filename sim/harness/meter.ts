import type { Handheld, Pass } from "../core/handheld"
import type { Setup } from "../core/setup"
import { Sight } from "./sight"

/** A line of the benchmark. It fails if the value is over the budget. */
export interface Figure {
  name: string
  value: number
  unit: "bytes" | "instructions" | "ms" | "KB" | "%"
  budget?: number
}

export const BUDGET = {
  unreadMs: 16,
  /** For anyone's game: a tap of 30 ms still meets a reading. */
  gameUnreadMs: 20,
  hintMs: 30,
  screenMs: 75,
  savingScreenMs: 90,
  beatErrorMs: 10,
  idlePercent: 6,
  heapKb: 28,
  codeKb: 61,
}

/** What a run of the benchmark varies. */
export type Trial = Pick<Setup, "seed" | "mips">

export function worstOf(name: string, values: number[], budget: number): Figure {
  return { name, value: Math.max(...values), unit: "ms", budget }
}

export interface Cost {
  bytes: number
  transactions: number
  instructions: number
  /** Modelled. */
  ms: number
  /** Of those, the ms up to the last byte of a picture in each pass. */
  shownMs: number
}

export function meanOf(costs: Cost[]): Cost {
  const mean = (field: keyof Cost): number => costs.reduce((sum, cost) => sum + cost[field], 0) / costs.length
  return {
    bytes: mean("bytes"),
    transactions: mean("transactions"),
    instructions: mean("instructions"),
    ms: mean("ms"),
    shownMs: mean("shownMs"),
  }
}

const HEAP_SAMPLE_PASSES = 16

/** Adds up the passes of the runtime's loop in which the program did more than read the buttons. */
export class Meter {
  longestUnreadMs = 0
  longestPassMs = 0
  /** Of all passes. */
  processorMs = 0
  peakHeap = 0
  private readonly total: Cost = { bytes: 0, transactions: 0, instructions: 0, ms: 0, shownMs: 0 }
  private passes = 0

  constructor(private readonly handheld: Handheld) {
    handheld.onPass = (pass) => this.add(pass)
    handheld.onReading = (gapMs) => {
      this.longestUnreadMs = Math.max(this.longestUnreadMs, gapMs)
    }
  }

  private add(pass: Pass): void {
    this.processorMs += pass.ms
    this.longestPassMs = Math.max(this.longestPassMs, pass.wholeMs)
    if (!pass.isBusy) return
    for (const field of ["bytes", "transactions", "instructions", "ms"] as const) this.total[field] += pass[field]
    this.total.shownMs += Math.max(0, this.handheld.bus.lastDataAt - pass.start)
    if (this.passes++ % HEAP_SAMPLE_PASSES === 0)
      this.peakHeap = Math.max(this.peakHeap, this.handheld.inspector.heap().live)
  }

  cost(action: () => void): Cost {
    const { bytes, transactions, instructions, ms, shownMs } = this.total
    action()
    const after = this.total
    return {
      bytes: after.bytes - bytes,
      transactions: after.transactions - transactions,
      instructions: after.instructions - instructions,
      ms: after.ms - ms,
      shownMs: after.shownMs - shownMs,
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
      worstOf("between two readings of the buttons", [this.longestUnreadMs], BUDGET.unreadMs),
      { name: "peak live heap", value: this.peakHeap / 1024, unit: "KB", budget: BUDGET.heapKb },
    ]
  }
}
