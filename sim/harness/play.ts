import { inspect } from "node:util"
import type { GameState } from "../../src/shell/rules"
import { KEY_NAMES, type KeyName } from "../core/controls"
import { STEP_MS } from "../core/handheld"
import { type Duration, toSteps } from "./duration"
import type { Driver, Subject } from "./subject"
import { Trace } from "./trace"

/** Just longer than a contact takes to settle, so that taps can follow each other at once. */
const TAP_STEPS = 5

/** The test runner says here how many assertions it has run. */
export const assertions = { count: (): number => 0 }

/** What matchers and printers ask of any object. */
const PROBES = /^([^a-z]|asymmetricMatch|toJSON|then|nodeType|tagName|hasAttribute|inspect)/

function withoutTypos<T extends object>(state: T): T {
  return new Proxy(state, {
    get: (target, field) => {
      if (typeof field === "symbol" || field in target || PROBES.test(field)) return Reflect.get(target, field)
      throw new Error(`the state has no field "${field}"`)
    },
  })
}

/** Asks questions of a running game. */
export class Play<State extends GameState, Extra> {
  readonly stepSeconds = STEP_MS / 1000
  /** Steps taken so far. */
  steps = 0

  constructor(
    readonly subject: Subject<State, Extra>,
    protected readonly driver: Driver<State>,
  ) {}

  /** A snapshot. */
  get state(): State & Extra {
    const state = this.driver.read()
    return { ...state, ...(this.subject.observe?.(state) as Extra) }
  }

  private setKeys(keys: KeyName[], down: boolean): void {
    for (const key of keys) {
      if (!KEY_NAMES.includes(key)) throw new Error(`There is no key "${key}"; there are ${KEY_NAMES.join(", ")}`)
      this.driver.setKey(key, down)
    }
  }

  /** Takes no time: the game sees the keys in the next step. */
  press(...keys: KeyName[]): void {
    this.setKeys(keys, true)
  }

  release(...keys: KeyName[]): void {
    this.setKeys(keys, false)
  }

  /** One key after the other, each 50 ms down and 50 ms up. */
  tap(...keys: KeyName[]): void {
    for (const key of keys) this.hold(key, TAP_STEPS)
  }

  /** Holds one key or several together, then leaves them up for 50 ms. */
  hold(keys: KeyName | KeyName[], duration: Duration): void {
    this.press(...[keys].flat())
    this.wait(duration)
    this.release(...[keys].flat())
    this.wait(TAP_STEPS)
  }

  wait(duration: Duration): void {
    for (let left = toSteps(duration); left > 0; left--) {
      this.driver.step()
      this.steps++
    }
  }

  private named<T>(kind: string, table: Record<string, T> = {}, name: string): T {
    if (Object.hasOwn(table, name)) return table[name]
    throw new Error(`${this.subject.name} has no ${kind} "${name}"; it has ${Object.keys(table).join(", ")}`)
  }

  param<T = number>(name: string): T {
    return this.named("parameter", this.subject.params, name) as T
  }

  /** Jumps to a position. The game's clock does not move. */
  command(name: string, ...args: unknown[]): void {
    const state = this.driver.read()
    this.named("command", this.subject.commands, name)(state, ...(args as never[]))
    this.driver.write(state)
  }

  private failure(what: string, step: number, cause?: unknown): Error {
    const state = inspect(this.state, { breakLength: 100, maxArrayLength: 12, compact: true })
    return new Error(`${what} at step ${step} (${(step * this.stepSeconds).toFixed(2)} s).\nLast state: ${state}`, {
      cause,
    })
  }

  /** Steps until the condition holds, and returns how many it took. */
  until(condition: (state: State & Extra) => unknown, { within = "10s" }: { within?: Duration } = {}): number {
    const limit = toSteps(within)
    let step = 0
    for (; !condition(this.state); step++) {
      if (step === limit) throw this.failure(`Gave up waiting for ${condition}`, step)
      this.wait(1)
    }
    return step
  }

  /** Checks after each step. The invariant must return something true, or use `expect` and return nothing. */
  during(duration: Duration, invariant: (state: State & Extra) => unknown, label = String(invariant)): void {
    for (let step = 1, last = toSteps(duration); step <= last; step++) {
      this.wait(1)
      let held: unknown
      const assertionsBefore = assertions.count()
      try {
        held = invariant(withoutTypos(this.state))
      } catch (error) {
        throw this.failure(`"${label}" threw (${(error as Error).message})`, step, error)
      }
      if (held || (held === undefined && assertions.count() > assertionsBefore)) continue
      throw this.failure(`"${label}" ${held === false ? "stopped holding" : `gave ${held}`}`, step)
    }
  }

  /** Follows a field, such as "position.x", or a function of the state. */
  trace<T = number>(what: string | ((state: State & Extra) => T), duration: Duration): Trace<T> {
    const field = (from: unknown, name: string): unknown => this.named("field", Object(from), name)
    const sample = (): T =>
      typeof what === "string" ? (what.split(".").reduce(field, this.state) as T) : what(this.state)
    const start = sample()
    const values = Array.from({ length: toSteps(duration) }, () => {
      this.wait(1)
      return sample()
    })
    return new Trace(start, values, this.stepSeconds)
  }
}
