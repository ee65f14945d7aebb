import { isDeepStrictEqual } from "node:util"
import { type Duration, toSteps } from "./duration"

/** A value after each of some steps. Steps count from 1; step 0 is `start`, the value before them. */
export class Trace<T> implements Iterable<T> {
  constructor(
    readonly start: T,
    private readonly values: T[],
    private readonly stepSeconds: number,
  ) {}

  [Symbol.iterator](): Iterator<T> {
    return this.values.values()
  }

  get first(): T {
    return this.at(1)
  }

  get last(): T {
    return this.at(this.values.length)
  }

  at(when: Duration): T {
    const step = toSteps(when)
    if (step > this.values.length) throw new Error(`The trace has ${this.values.length} steps, and no step ${step}`)
    return step ? this.values[step - 1] : this.start
  }

  get min(): number {
    return this.values.reduce((least, value) => Math.min(least, Number(value)), Number.POSITIVE_INFINITY)
  }

  get max(): number {
    return this.values.reduce((most, value) => Math.max(most, Number(value)), Number.NEGATIVE_INFINITY)
  }

  get range(): number {
    return this.max - this.min
  }

  /** The first step whose value is, or satisfies, `wanted`; undefined if there is none. */
  stepOf(wanted: T | ((value: T) => boolean)): number | undefined {
    const test =
      typeof wanted === "function" ? (wanted as (value: T) => boolean) : (value: T) => isDeepStrictEqual(value, wanted)
    return this.values.findIndex((value) => test(value)) + 1 || undefined
  }

  every(test: (value: T) => boolean): boolean {
    return this.values.every((value) => test(value))
  }

  some(test: (value: T) => boolean): boolean {
    return this.values.some((value) => test(value))
  }

  /** Each step whose value differs from the one before. */
  get changes(): { step: number; from: T; to: T }[] {
    return this.values
      .map((to, index) => ({ step: index + 1, from: this.at(index), to }))
      .filter(({ from, to }) => !isDeepStrictEqual(from, to))
  }

  /** Seconds from the start of the trace to a step. */
  timeAt(step: number): number {
    return step * this.stepSeconds
  }
}
