import { setImmediate } from "node:timers/promises"
import { beforeEach, expect } from "vitest"
import { assertions } from "../../sim/harness/play"

function bound(words: string, holds: (value: number, ...limits: number[]) => boolean) {
  return function (this: { isNot: boolean }, value: unknown, ...limits: number[]) {
    return {
      pass: typeof value === "number" && holds(value, ...limits),
      message: () => `expected ${value} ${this.isNot ? "not " : ""}to be ${words} ${limits.join(" and ")}`,
    }
  }
}

expect.extend({
  toBeAbove: bound("above", (value, limit) => value > limit),
  toBeBelow: bound("below", (value, limit) => value < limit),
  toBeAtLeast: bound("at least", (value, limit) => value >= limit),
  toBeAtMost: bound("at most", (value, limit) => value <= limit),
  toBeBetween: bound("between", (value, low, high) => value >= low && value <= high),
})

assertions.count = () => expect.getState().assertionCalls

// The runner gives up on a worker that computes for a minute without reading its messages.
beforeEach(() => setImmediate())
