import { BYTES_AT, HOST_ADDRESS, LENGTH_AT, NUMBER_AT, PROGRESS, Request } from "../../src/scorer/requests"
import type { Verdict } from "../../src/scorer/scorer"
import type { Phase } from "../../src/shell/rules"
import { VIRTUAL_BOARD } from "./board-config"
import type { Program } from "./build"
import { Inspector } from "./inspector"
import { FirmwarePanic } from "./panic"
import { type Hold, Runtime } from "./runtime"
import { makeStore, NO_HOST } from "./store"
import type { WriteWatch } from "./write-watch"

/** How far a round has come. */
export interface Progress {
  verdict: Verdict
  phase: Phase
  score: number
  /** The handheld's own score, once the verdict is `Ended`. */
  claimed: number
}

const PASS_MS = 10
/** Of the runtime's own clock. It waits a second before it starts a program. */
const MOST_MS_A_REQUEST = 60_000
/** About ten seconds on a board. */
const INSTRUCTIONS_AT_FIRST = 600e6
/** The runtime's counter has 32 bits. */
const MOST_AT_ONCE = 1e9
const LOG_LINES = 50

/** An instance of the runtime with one game's `src/scorer/main.ts`. Once the game has failed, it is of no more use. */
export class Runner {
  readonly inspector: Inspector
  readonly log: string[] = []
  /** How many more instructions it may run. */
  allowance = INSTRUCTIONS_AT_FIRST
  progress!: Progress
  private readonly runtime: Runtime
  private watch?: WriteWatch
  private time = 0
  private deadline = MOST_MS_A_REQUEST
  private request?: (into: Uint8Array) => void
  private isDone = false
  private hasPanicked = false
  private hold?: Hold
  private slice = Number.POSITIVE_INFINITY

  constructor(
    runtime: WebAssembly.Module,
    private readonly program: Program,
  ) {
    this.runtime = new Runtime(runtime, makeStore({ runtime, ...program, games: [] }, {}), VIRTUAL_BOARD, {
      ...NO_HOST,
      now: () => this.time,
      i2c: (address, written, read) => (address === HOST_ADDRESS ? this.answer(written, read) : -1),
      mustHold: () => this.runtime.exports.instructions.value > this.slice,
      overrun: () => this.stop(),
      setField: (name, value) => this.watch?.note(name, value),
      log: (line) => {
        if (this.log.push(line) > LOG_LINES) this.log.shift()
      },
      panic: () => {
        this.hasPanicked = true
      },
    })
    this.inspector = new Inspector(this.runtime, program.symbols)
  }

  watchWrites(watch: WriteWatch): void {
    this.watch = watch
    this.runtime.exports.watching.value = 1
  }

  private answer(written: Uint8Array, read: Uint8Array): number {
    const values = new Int32Array(written.slice().buffer)
    this.progress = Object.fromEntries(PROGRESS.map((name, at) => [name, values[at]])) as unknown as Progress
    read[0] = Request.None
    this.request?.(read)
    this.isDone = !this.request
    this.request = undefined
    return 0
  }

  private stop(): never {
    throw FirmwarePanic.at(
      "It works for far longer than a handheld could",
      this.inspector.stack(),
      this.program.symbols,
    )
  }

  /** `run` or `runSlice` then carries it out. */
  ask(kind: Request, number = 0, bytes: Uint8Array = new Uint8Array()): this {
    this.isDone = false
    this.deadline = this.time + MOST_MS_A_REQUEST
    this.request = (into) => {
      into[0] = kind
      new DataView(into.buffer, into.byteOffset).setInt32(NUMBER_AT, number, true)
      into[LENGTH_AT] = bytes.length
      into.set(bytes, BYTES_AT)
    }
    return this
  }

  /** Runs until the request is done, which gives true, or to the first yield after so many instructions. */
  runSlice(slice: number): boolean {
    const { instructions, limit } = this.runtime.exports
    this.slice = slice
    instructions.value = 0
    limit.value = Math.max(0, Math.min(this.allowance, MOST_AT_ONCE))
    try {
      while (!this.isDone && !this.hasPanicked && instructions.value <= slice) {
        if (!this.hold) this.time += PASS_MS
        if (this.time > this.deadline) this.stop()
        this.hold = this.runtime.runPass(this.hold)
      }
    } catch (error) {
      if (!this.hasPanicked) throw error
    }
    if (this.hasPanicked) throw FirmwarePanic.fromLog(this.log, this.program.symbols)
    this.allowance -= instructions.value
    return this.isDone
  }

  /** Without a request, until the program has started. */
  run(): Progress {
    this.runSlice(Number.POSITIVE_INFINITY)
    return this.progress
  }
}
