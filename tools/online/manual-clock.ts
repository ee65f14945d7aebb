import { setImmediate as nextTurn } from "node:timers/promises"
import type { Cancel, Clock } from "../../server/clock"

const LONGEST_STEP_MS = 100

/** A clock that moves only when it is told to: for tests, the benchmark and the soak. */
export class ManualClock implements Clock {
  private time = 0
  private readonly timers = new Set<{ due: number; period?: number; act(): void }>()
  private readonly awaited = new Set<Promise<unknown>>()

  get pending(): number {
    return this.timers.size
  }

  now(): number {
    return this.time
  }

  after(ms: number, act: () => void, period?: number): Cancel {
    const timer = { due: this.time + ms, period, act }
    this.timers.add(timer)
    return () => void this.timers.delete(timer)
  }

  every(ms: number, act: () => void): Cancel {
    return this.after(ms, act, ms)
  }

  holdFor<T>(work: Promise<T>): Promise<T> {
    const done: Promise<unknown> = work.catch(() => {}).then(() => this.awaited.delete(done))
    this.awaited.add(done)
    return work
  }

  private async settle(): Promise<void> {
    for (await settle(); this.awaited.size; await settle()) await Promise.all(this.awaited)
  }

  /** In steps, between which sockets within this process carry what was written to them. */
  async pass(ms: number): Promise<void> {
    await this.settle()
    for (const end = this.time + ms; this.time < end; await this.settle()) {
      this.time = Math.min(end, this.time + LONGEST_STEP_MS)
      for (const timer of [...this.timers]) {
        if (timer.due > this.time || !this.timers.has(timer)) continue
        if (timer.period) timer.due += timer.period
        else this.timers.delete(timer)
        timer.act()
      }
    }
  }
}

export async function settle(): Promise<void> {
  for (let turn = 0; turn < 4; turn++) await nextTurn()
}
