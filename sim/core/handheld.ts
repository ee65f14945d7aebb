import { randomBelow } from "../../src/shell/random"
import { type BoardConfig, VIRTUAL_BOARD } from "./board-config"
import type { Build } from "./build"
import { Bus, type Fault } from "./bus"
import type { KeyName } from "./controls"
import { copyOfModel } from "./copy"
import { Film } from "./film"
import { Inspector } from "./inspector"
import { FirmwarePanic } from "./panic"
import { isHigh, Pins, withButtons } from "./pins"
import { type Hold, NO_LIMIT, Runtime } from "./runtime"
import type { Saves } from "./saves"
import { ANNOUNCE_MS, announcement, type Tone, toneIn } from "./services"
import { type Setup, USUAL_SETUP } from "./setup"
import { isNetworkEvent, type NetworkEvent, type SocketListener, VirtualSocket } from "./socket"
import { StateWatch } from "./state-watch"
import { leftOutOf, makeStore, readRuntimeSettings, readSaves } from "./store"

/** The period of the ESP32's hardware timer, which drives the runtime's loop. */
export const STEP_MS = 10
export const FLASH_WRITE_MS = 0.7
export const FLASH_ERASE_MS = 45
/** The runtime waits 1.1 s before it starts a program; this is when the first screen is up, with a usual panel. */
export const BOOT_MS = 2000
/** With any panel that works at all. */
export const SLOWEST_BOOT_MS = 6000
/** A board restarts when one pass takes this long. */
const WATCHDOG_MS = 5000
const LOG_LINES = 200
const CALL = 0

/**
 * restart: the power is cut between two passes, and comes back.
 * cut-N: the same, but inside a save, after N more changes to flash.
 * seed-N: each new round gets this seed, until seed-free.
 * reflash: the board is updated with `flash`.
 */
export type HandheldEvent =
  `${"+" | "-"}${KeyName}` | Fault | NetworkEvent | "restart" | `cut-${number}` | "reflash" | `seed-${number | "free"}`

/** One pass of the runtime's loop, or the part of a long one that falls into a step. */
export interface Pass {
  start: number
  ms: number
  /** With its earlier parts. */
  wholeMs: number
  instructions: number
  bytes: number
  transactions: number
  programRan: boolean
  /** It did more than read the buttons. */
  isBusy: boolean
  /** The parts of `ms` that went on erasing flash, and on a stalled bus. */
  eraseMs: number
  stallMs: number
}

/** Told of each call, and of each return and fiber switch. */
type Tracer = (isCall: boolean) => void

/** Ends a pass half way. */
class Halt extends Error {}

/** All that changes, besides the runtime's memory and the bus. */
interface Board {
  time: number
  poweredAt: number
  passStart: number
  /** While the chip is in deep sleep, when its timer ends that. */
  standbyUntil?: number
  /** Changes to flash that are left before the power is cut. */
  changesBeforeCut?: number
  pins: Pins
  /** A long pass is held until the next step, so that it meets the keys of that time. */
  hold?: Hold
  /** Another turn of the loop follows the present one, in the same pass. */
  turnHasFrame?: boolean
  /** When the pass began, unless it has ended. */
  busySince?: number
  /** The note that sounds, and since when. */
  note?: Tone & { since: number }
  announceAt: number
  /** When the buttons were last read, and the time that erasing and a stalled bus have taken since. */
  readAt?: number
  excusedMs: number
  random: { seed: number }
  roundSeed?: number
  filmedRevision?: number
  log: string[]
}

/** The whole device on a virtual clock. It runs in Node and in browsers. */
export class Handheld {
  readonly setup: Setup
  bus: Bus
  socket = new VirtualSocket()
  /** Everything done to it, each with its time. */
  readonly events: [ms: number, event: HandheldEvent][] = []
  /** All that its panel has shown. */
  film = new Film()
  onPass?: (pass: Pass) => void
  /** Called at each reading of the buttons, with the time since the last, less any erasing and stalled bus. */
  onReading?: (gapMs: number) => void
  onLog?: (line: string) => void
  onTone?: (tone: Tone) => void
  /** Called when a note stops, with how long it has sounded. */
  onToneEnd?: (tone: Tone, ms: number) => void
  /** Called after a pass in which flash was written. */
  onSave?: () => void
  /** A network sets these two. Without one, a socket stays unanswered but for the events that are applied. */
  onSocket?: SocketListener
  beforeStep?: () => void
  runtime!: Runtime
  inspector!: Inspector

  private board: Board
  private stateWatch?: StateWatch
  private readonly config: BoardConfig
  private readonly tracers = new Set<Tracer>()
  private pass = { busMsBefore: 0, writeMs: 0, eraseMs: 0, fibers: 0, panicked: false }

  constructor(
    readonly build: Build,
    setup: Partial<Setup> = {},
    store?: Uint8Array,
  ) {
    this.setup = { ...USUAL_SETUP, ...setup }
    const { seed, saves } = this.setup
    const config = withButtons({ ...VIRTUAL_BOARD, ...leftOutOf(build, saves), ...this.setup.config })
    this.config = config
    const pins = new Pins(config)
    this.board = { time: 0, poweredAt: 0, passStart: 0, pins, announceAt: 0, excusedMs: 0, random: { seed }, log: [] }
    this.bus = new Bus(this.setup, config, ~seed)
    this.powerUp(store ?? makeStore(build, saves))
  }

  private powerUp(store: Uint8Array): void {
    const { board, setup } = this
    board.poweredAt = board.passStart = board.announceAt = board.time
    board.standbyUntil = board.busySince = board.note = board.readAt = board.hold = undefined
    board.pins.powerUp()
    let started = false
    this.runtime = new Runtime(this.build.runtime, store, this.config, {
      now: () => (started ? this.now - this.board.poweredAt : 0),
      i2c: (address, written, read) => {
        const { stallMs } = this.bus
        const result = this.bus.transfer(address, written, read, this.now)
        this.board.excusedMs += this.bus.stallMs - stallMs
        return result
      },
      setPinMode: (gpio, mode) => {
        this.board.pins.setMode(gpio, mode)
        this.bus.drivePin(gpio, isHigh(mode), this.now)
      },
      fixedChance: () => this.board.roundSeed,
      readPin: (gpio) => this.readPin(gpio),
      mustHold: () => {
        this.pass.fibers++
        return started && this.now >= this.board.time
      },
      beginTurn: (frame) => {
        this.board.turnHasFrame = !!frame
        const tone = frame && toneIn(frame)
        if (tone) this.tendBuzzer(tone)
      },
      beginTick: () => this.tendBuzzer(),
      overrun: () => this.bite(),
      setField: (name, isWhole) => this.stateWatch?.note(name, isWhole),
      log: (line) => {
        if (this.log.push(line) > LOG_LINES) this.log.shift()
        this.onLog?.(line)
      },
      panic: () => {
        this.pass.panicked = true
      },
      changeFlash: (erases) => started && this.changeFlash(erases),
      standby: (ms) => {
        this.board.standbyUntil = this.now + ms
        this.bus.releasePins()
        this.loseSocket()
        throw new Halt()
      },
      trace: (event) => {
        for (const tracer of this.tracers) tracer(event === CALL)
      },
      socket: {
        isAvailable: () => this.socket.hasWifi,
        open: (host, port) => {
          this.socket.open()
          this.onSocket?.open(host, Math.abs(port), port < 0)
        },
        write: (bytes) => {
          if (!this.socket.writeResult) this.onSocket?.write(bytes)
          return this.socket.writeResult
        },
        close: () => {
          this.socket.close()
          this.onSocket?.close()
        },
      },
    })
    started = true
    this.runtime.exports.jd_em_devs_enable_gc_stress(Number(setup.gcStress))
    this.runtime.seedRandom(randomBelow(board.random, 1 << 30))
    this.inspector = new Inspector(this.runtime, this.build.symbols)
    this.stateWatch = StateWatch.over(this.runtime, this.inspector, this.build)
    this.beginPass()
  }

  private changeFlash(erases: boolean): void {
    const { board, pass } = this
    if (board.changesBeforeCut !== undefined && --board.changesBeforeCut < 0) throw new Halt()
    if (erases) {
      pass.eraseMs += FLASH_ERASE_MS
      board.excusedMs += FLASH_ERASE_MS
    } else {
      pass.writeMs += FLASH_WRITE_MS
      // The runtime erases an area and copies all values into it in one call, which no program can interrupt.
      if (pass.eraseMs) board.excusedMs += FLASH_WRITE_MS
    }
  }

  /** A note starts when the runtime takes its frame, and stops only at a later tick of its services. */
  private tendBuzzer(next?: Tone): void {
    const { board, now } = this
    const { note } = board
    if (note && (next || now >= note.since + note.ms)) {
      board.note = undefined
      this.onToneEnd?.(note, now - note.since)
    }
    if (!next) return
    if (next.ms) board.note = { ...next, since: now }
    this.onTone?.(next)
  }

  private bite(): never {
    this.pass.panicked = true
    const reason = `The watchdog would restart a board: the program gave the runtime no rest for ${WATCHDOG_MS} ms`
    throw FirmwarePanic.at(reason, this.inspector.stack(), this.build.symbols)
  }

  private readPin(gpio: number): number | undefined {
    const { board } = this
    // Every board has this button, so its pin stands for a reading of all.
    if (board.pins.keyAt(gpio) === "up") {
      const { now } = this
      if (board.readAt !== undefined) this.onReading?.(now - board.readAt - board.excusedMs)
      board.readAt = now
      board.excusedMs = 0
    }
    return board.pins.read(gpio, () => randomBelow(board.random, 2))
  }

  private loseSocket(): void {
    this.socket.close()
    this.onSocket?.vanish()
  }

  private cyclePower(store = this.runtime.store): void {
    this.loseSocket()
    this.board.changesBeforeCut = undefined
    this.bus.cyclePower()
    this.powerUp(store)
  }

  get time(): number {
    return this.board.time
  }

  get log(): string[] {
    return this.board.log
  }

  /** The chip is in deep sleep. */
  get isOff(): boolean {
    return this.board.standbyUntil !== undefined
  }

  /** Its player has chosen to play online, so that what it does reaches beyond it. */
  get isOnline(): boolean {
    return this.socket.state !== "closed" || (!this.isOff && !!this.inspector.status.online)
  }

  /** Until the next power cycle, or a snapshot from before. */
  get hasPanicked(): boolean {
    return this.pass.panicked
  }

  /** When the power last came. */
  get poweredAt(): number {
    return this.board.poweredAt
  }

  /** When the buttons were last read. A key that changes now might as well have done so just after. */
  get sampledAt(): number {
    return this.board.readAt ?? this.board.poweredAt
  }

  /** Within a pass, the modelled time: its start, plus its instructions, bus and flash so far. */
  get now(): number {
    const { pass } = this
    const { mips, halfSpeed } = this.setup
    const instructionMs = this.runtime.exports.instructions.value / (mips * (halfSpeed ? 500 : 1000))
    return this.board.passStart + instructionMs + this.bus.ms - pass.busMsBefore + pass.writeMs + pass.eraseMs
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
    const { board } = this
    this.events.push([board.time, event])
    if (event.startsWith("+")) board.pins.closed.add(event.slice(1) as KeyName)
    else if (event.startsWith("-")) board.pins.closed.delete(event.slice(1) as KeyName)
    else if (event.startsWith("cut-")) board.changesBeforeCut = Number(event.slice("cut-".length))
    else if (event.startsWith("seed-"))
      board.roundSeed = event === "seed-free" ? undefined : Number(event.slice("seed-".length))
    else if (event === "restart") this.cyclePower()
    else if (event === "reflash") {
      this.cyclePower(makeStore(this.build, this.saves, readRuntimeSettings(this.runtime.store)))
    } else if (isNetworkEvent(event)) this.socket.inject(event)
    else this.bus.inject(event as Fault)
    this.filmPanel()
  }

  private filmPanel(): void {
    const { board, bus } = this
    if (bus.panel.revision !== board.filmedRevision) this.film = this.film.with(board.time, bus.panel.picture())
    board.filmedRevision = bus.panel.revision
  }

  setKey(key: KeyName, down: boolean): void {
    if (down !== this.board.pins.closed.has(key)) this.apply(`${down ? "+" : "-"}${key}`)
  }

  /** Advances by one period of the timer. A pass that overruns delays the next, as on the board. */
  step(): void {
    const { board } = this
    this.beforeStep?.()
    if (board.time >= (board.standbyUntil ?? Number.POSITIVE_INFINITY)) this.cyclePower()
    board.passStart = Math.max(board.passStart, board.time)
    board.time += STEP_MS
    try {
      // The timer has asked for a pass, which waits for one that is held. Nor does the board wait for the timer
      // while the runtime has a packet to itself queued.
      for (let isDue = true; isDue && board.passStart < board.time && !this.isOff; ) {
        const wasHeld = !!board.hold
        this.runPass()
        isDue = wasHeld || this.runtime.exports.jd_rx_get_frame() !== 0
      }
    } finally {
      this.filmPanel()
    }
    this.stateWatch?.check()
  }

  run(ms: number): void {
    for (const end = this.time + ms; this.time < end; ) this.step()
  }

  /** Runs until the firmware waits for its player, with a picture if there is a panel that can show one. */
  boot(): void {
    const isUp = (): boolean => this.inspector.status.waiting && this.bus.panel.lit
    while (this.time < this.poweredAt + SLOWEST_BOOT_MS && !isUp()) this.step()
  }

  /** Returns what puts the handheld back to this moment, all but its list of events. */
  snapshot(): () => void {
    const { runtime, inspector, stateWatch, film } = this
    const memory = runtime.memory.slice()
    const [board, bus] = [copyOfModel(this.board), copyOfModel(this.bus)]
    const socket = copyOfModel(this.socket)
    return () => {
      runtime.bytes.set(memory)
      Object.assign(this, { runtime, inspector, stateWatch, film, board: copyOfModel(board), bus: copyOfModel(bus) })
      this.socket = copyOfModel(socket)
      this.beginPass()
    }
  }

  private beginPass(): void {
    const { instructions, programRan, tracing, limit } = this.runtime.exports
    instructions.value = programRan.value = 0
    tracing.value = this.tracers.size
    limit.value = this.setup.gcStress ? NO_LIMIT : WATCHDOG_MS * this.setup.mips * 1000
    this.pass = { busMsBefore: this.bus.ms, writeMs: 0, eraseMs: 0, fibers: 0, panicked: false }
  }

  private runPass(): void {
    const { board, bus, runtime } = this
    const start = board.passStart
    const { bytes, transactions, stallMs } = bus
    this.beginPass()
    const { pass } = this
    const began = board.busySince ?? start
    try {
      board.hold = runtime.runPass(board.hold)
      const hasEnded = !board.hold && !board.turnHasFrame
      board.busySince = hasEnded ? undefined : began
      if (hasEnded) this.socket.deliver((event, bytes) => runtime.raiseSocketEvent(event, bytes))
    } catch (error) {
      if (!(error instanceof Halt || pass.panicked)) throw error
    }
    const end = this.now
    this.onPass?.({
      start,
      ms: end - start,
      wholeMs: end - began,
      instructions: runtime.exports.instructions.value,
      bytes: bus.bytes - bytes,
      transactions: bus.transactions - transactions,
      programRan: runtime.exports.programRan.value !== 0,
      isBusy: pass.fibers > 1 || began !== start,
      eraseMs: pass.eraseMs,
      stallMs: bus.stallMs - stallMs,
    })
    board.passStart = end
    if (pass.writeMs || pass.eraseMs) this.onSave?.()
    if (end - began > WATCHDOG_MS && !this.setup.gcStress) this.bite()
    if (pass.panicked) throw FirmwarePanic.fromLog(this.log, this.build.symbols)
    if ((board.changesBeforeCut ?? 0) < 0) this.cyclePower()
    else if (this.setup.buzzer && start >= board.announceAt && !this.isOff) {
      board.announceAt = start + ANNOUNCE_MS
      runtime.receive(announcement())
    }
  }
}
