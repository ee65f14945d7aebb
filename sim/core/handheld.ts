import { randomBelow } from "../../src/shell/random"
import { type Build, sourceAt } from "./build"
import { Bus, BYTE_MS, type Fault } from "./bus"
import { Controls, type KeyName, type Tone, toneIn } from "./controls"
import { Inspector } from "./inspector"
import type { Chip } from "./panel"
import { Runtime } from "./runtime"
import { makeStore, readSaves, type Saves } from "./store"

/** The period of the ESP32's hardware timer, which drives the runtime's loop. */
export const STEP_MS = 10
export const INSTRUCTIONS_PER_MS = 160_000
/** The runtime waits 1.1 s before it starts a program; this is when the first screen is surely up. */
export const BOOT_MS = 2000
const LOG_LINES = 200
const CALL = 0

/** With the events, this fixes a whole run. */
export interface Setup {
  seed: number
  chip: Chip
  address: number
  buzzer: boolean
  /** The runtime collects garbage at every allocation, which shows objects freed too early. Very slow. */
  gcStress: boolean
  saves: Saves
}

export type HandheldEvent = `${"+" | "-"}${KeyName}` | Fault | "restart"

/** One pass of the runtime's loop. */
export interface Pass {
  start: number
  ms: number
  instructions: number
  bytes: number
  transactions: number
  programRan: boolean
  wroteFlash: boolean
}

/** Told of each call, and of each return and fiber switch. */
type Tracer = (isCall: boolean) => void

/** The firmware stopped. The message has the runtime's words and the source line of each call. */
export class FirmwarePanic extends Error {}

/** The whole device on a virtual clock. It runs in Node and in browsers. */
export class Handheld {
  readonly setup: Setup
  readonly bus: Bus
  /** Everything done to it, each with its time. */
  readonly events: [ms: number, event: HandheldEvent][] = []
  readonly log: string[] = []
  time = 0
  onPass?: (pass: Pass) => void
  onTone?: (tone: Tone) => void
  /** Called after a pass in which the firmware wrote to flash. */
  onSave?: () => void
  runtime!: Runtime
  inspector!: Inspector

  private controls!: Controls
  private readonly closed = new Set<KeyName>()
  private readonly random: { seed: number }
  private readonly tracers = new Set<Tracer>()
  private poweredAt = 0
  private passStart = 0
  private bytesBeforePass = 0
  private panicked = false
  private flashWritten = false

  constructor(
    readonly build: Build,
    setup: Partial<Setup> = {},
    store?: Uint8Array,
  ) {
    this.setup = { seed: 1, chip: "ssd1306", address: 0x3c, buzzer: true, gcStress: false, saves: {}, ...setup }
    this.random = { seed: this.setup.seed }
    const noise = { seed: ~this.setup.seed }
    this.bus = new Bus(this.setup.chip, this.setup.address, () => randomBelow(noise, 256))
    this.powerUp(store ?? makeStore(build, this.setup.saves))
  }

  private powerUp(store: Uint8Array): void {
    this.poweredAt = this.passStart = this.time
    this.bytesBeforePass = this.bus.bytes
    this.panicked = false
    let started = false
    this.runtime = new Runtime(this.build.runtime, store, {
      now: () => (started ? this.now - this.poweredAt : 0),
      i2c: (address, written, read) => this.bus.transfer(address, written, read),
      frameSent: (frame) => {
        const tone = toneIn(frame)
        if (tone) this.onTone?.(tone)
      },
      log: (line) => {
        if (this.log.push(line) > LOG_LINES) this.log.shift()
      },
      panic: () => {
        this.panicked = true
      },
      flashWritten: () => {
        this.flashWritten = true
      },
      trace: (event) => {
        for (const tracer of this.tracers) tracer(event === CALL)
      },
    })
    started = true
    this.runtime.exports.jd_em_devs_enable_gc_stress(Number(this.setup.gcStress))
    this.runtime.seedRandom(randomBelow(this.random, 1 << 30))
    this.controls = new Controls(this.runtime, this.setup.buzzer)
    this.inspector = new Inspector(this.runtime, this.build.symbols)
  }

  /** Within a pass, the modelled time: its start, plus its instructions and bus bytes so far. */
  get now(): number {
    const instructions = this.runtime.exports.instructions.value
    return this.passStart + instructions / INSTRUCTIONS_PER_MS + (this.bus.bytes - this.bytesBeforePass) * BYTE_MS
  }

  get saves(): Saves {
    return readSaves(this.runtime.store)
  }

  pixels(): Uint8Array {
    return this.bus.panel.pixels()
  }

  /** Returns what stops the tracing. */
  trace(tracer: Tracer): () => void {
    this.tracers.add(tracer)
    return () => this.tracers.delete(tracer)
  }

  apply(event: HandheldEvent): void {
    this.events.push([this.time, event])
    if (event.startsWith("+")) this.closed.add(event.slice(1) as KeyName)
    else if (event.startsWith("-")) this.closed.delete(event.slice(1) as KeyName)
    else if (event === "restart") {
      this.bus.inject("brownout")
      this.powerUp(this.runtime.store)
    } else this.bus.inject(event as Fault)
  }

  setKey(key: KeyName, down: boolean): void {
    if (down !== this.closed.has(key)) this.apply(`${down ? "+" : "-"}${key}`)
  }

  /** Advances by one period of the timer. A pass that overruns delays the next, as on the board. */
  step(): void {
    this.passStart = Math.max(this.passStart, this.time)
    this.time += STEP_MS
    let isDue = true
    while (isDue && this.passStart < this.time) {
      this.runPass()
      // The board does not wait for the timer while the runtime has a packet to itself queued.
      isDue = this.runtime.exports.jd_rx_get_frame() !== 0
    }
  }

  run(ms: number): void {
    for (const end = this.time + ms; this.time < end; ) this.step()
  }

  private runPass(): void {
    const { instructions, programRan, tracing, jd_em_process } = this.runtime.exports
    const start = this.passStart
    const transactions = this.bus.transactions
    this.controls.sample(this.closed, start - this.poweredAt)
    instructions.value = programRan.value = 0
    tracing.value = this.tracers.size
    this.bytesBeforePass = this.bus.bytes
    try {
      jd_em_process()
    } catch (error) {
      if (!this.panicked) throw error
    }
    const end = this.now
    this.onPass?.({
      start,
      ms: end - start,
      instructions: instructions.value,
      bytes: this.bus.bytes - this.bytesBeforePass,
      transactions: this.bus.transactions - transactions,
      programRan: programRan.value !== 0,
      wroteFlash: this.flashWritten,
    })
    this.passStart = end
    if (this.flashWritten) {
      this.flashWritten = false
      this.onSave?.()
    }
    if (this.panicked) throw new FirmwarePanic(this.describePanic())
  }

  private describePanic(): string {
    const { symbols } = this.build
    const sinceStart = this.log.slice(this.log.findLastIndex((line) => line.startsWith("* start")) + 1)
    // The runtime's "!" line says that it stopped, and the "*" lines after it say why and where.
    const complaints = sinceStart
      .slice(sinceStart.findIndex((line) => line.startsWith("!")))
      .filter((line) => /^[!*]/.test(line))
      .map((line) => line.slice(1).trim())
    const lines = [...new Set(complaints)].map((line) =>
      line.replace(/^at (\w*)_F(\d+) \(pc:(\d+)\).*/, (_, name, index, pc) => {
        const start = symbols.functions[Number(index)]?.start ?? 0
        return `  at ${name}, ${sourceAt(symbols, start + Number(pc) - 1)}`
      }),
    )
    return ["The firmware stopped.", ...lines].join("\n")
  }
}
