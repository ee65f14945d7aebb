import { toHex } from "@exodus/bytes/hex.js"
import { randomBelow } from "../../src/shell/random"
import type { Handheld } from "./handheld"
import { MAX_CHUNK_BYTES, type NetworkEvent, type SocketError } from "./socket"

/** A real connection, of whatever kind the host has. */
export interface Connection {
  write(bytes: Uint8Array): void
  close(): void
}

export interface ConnectionEvents {
  open(): void
  data(bytes: Uint8Array): void
  /** The last event. */
  close(error?: SocketError): void
}

export type Dial = (host: string, port: number, isTls: boolean, on: ConnectionEvents) => Connection

/** What the air does to packets, in virtual ms. A chance is one in so many packets; 0 is never. */
export interface Weather {
  /** Each way, a packet takes up to this long. */
  lagMs: number
  splitChance: number
  /** A lost packet is sent again after up to `resendMs`, and holds up all behind it. */
  lossChance: number
  resendMs: number
  /** The connection breaks: with a reset, or without a word to either end. */
  dropChance: number
  /** Modem sleep and Nagle's algorithm, as a board has them. */
  isBoard?: boolean
}

export const CLEAR: Weather = { lagMs: 0, splitChance: 0, lossChance: 0, resendMs: 0, dropChance: 0 }
/** A board beside its router. */
export const CALM: Weather = { ...CLEAR, lagMs: 10, isBoard: true }
export const BUSY: Weather = { lagMs: 40, splitChance: 2, lossChance: 40, resendMs: 400, dropChance: 0, isBoard: true }
export const STORMY: Weather = {
  lagMs: 120,
  splitChance: 1,
  lossChance: 12,
  resendMs: 4000,
  dropChance: 150,
  isBoard: true,
}

/** An attempt that gets no answer is given up: by a board's runtime after the first, and by a simulator after the second. */
const GIVE_UP_MS = { board: 18_000, host: 4000 }
/** The radio hears at once for so long after it has sent. Then it sleeps, and wakes for every third beacon. */
const AWAKE_MS = 50
const WAKES_EVERY_MS = 307
/** With no TCP_NODELAY, a write waits until the one before is acknowledged, which a server may put off this long. */
const LATE_ACK_MS = 40

/** One direction of a connection. Like TCP, it keeps its order. */
type Lane<T> = { at: number; load: T }[]

interface Call {
  connection?: Connection
  up: Lane<Uint8Array | "close">
  down: Lane<Uint8Array | NetworkEvent>
  /** Nothing gets through any more. */
  isCut: boolean
  /** When the handheld's last packet leaves, and when it will have been acknowledged. */
  sentAt: number
  ackAt: number
  giveUpAt: number
}

/** Carries a handheld's socket to a real connection. All that arrives becomes an event, and so is in its replay. */
export class Wifi {
  /** The one that the handheld has open, and those whose last packets are still in the air. */
  private current: Call | undefined
  private readonly calls = new Set<Call>()
  private readonly chance: { seed: number }

  constructor(
    private readonly handheld: Handheld,
    private readonly dial: Dial,
    public weather = CLEAR,
  ) {
    this.chance = { seed: handheld.setup.seed ^ 0x57f1 }
    handheld.beforeStep = () => this.carry()
    handheld.onSocket = {
      open: (host, port, isTls) => this.open(host, port, isTls),
      write: (bytes) => {
        if (this.current) this.send(this.current, this.current.up, bytes)
        this.carryUp()
      },
      close: () => this.letGo(),
      vanish: () => {
        this.cut()
        this.current = undefined
      },
    }
  }

  /** Breaks the connection without a word to either end, as walking out of range does. */
  cut(): void {
    const call = this.current
    if (!call || call.isCut) return
    call.isCut = true
    call.up.length = call.down.length = 0
  }

  /** Ends every real connection, for when the handheld is put away. */
  hangUp(): void {
    for (const call of this.calls) call.connection?.close()
    this.calls.clear()
    if (this.current) this.handheld.apply("net-close")
    this.current = undefined
  }

  private happens(chance: number): boolean {
    return chance > 0 && randomBelow(this.chance, chance) === 0
  }

  private queue<T>(call: Call, lane: Lane<T>, load: T): void {
    const { lagMs, lossChance, resendMs } = this.weather
    const delay = randomBelow(this.chance, 1 + (this.happens(lossChance) ? resendMs : lagMs))
    const { time } = this.handheld
    const asOnBoard = (): number =>
      lane === call.up ? this.leave(call, delay) + delay : this.heardAt(call, time + delay)
    if (!call.isCut) lane.push({ at: this.weather.isBoard ? asOnBoard() : time + delay, load })
  }

  /** Writes that wait for the same acknowledgement leave together. */
  private leave(call: Call, delay: number): number {
    const { time } = this.handheld
    if (call.sentAt <= time) {
      call.sentAt = Math.max(time, call.ackAt)
      call.ackAt = this.heardAt(call, call.sentAt + 2 * delay + LATE_ACK_MS)
    }
    return call.sentAt
  }

  private heardAt({ sentAt }: Call, at: number): number {
    return at >= sentAt && at <= sentAt + AWAKE_MS ? at : Math.ceil(at / WAKES_EVERY_MS) * WAKES_EVERY_MS
  }

  private send(call: Call, lane: Lane<Uint8Array | string>, bytes: Uint8Array): void {
    if (call === this.current && !call.isCut && this.happens(this.weather.dropChance)) {
      this.cut()
      if (this.happens(2)) call.down.unshift({ at: 0, load: "net-reset" })
    }
    const splitAt = this.happens(this.weather.splitChance) ? randomBelow(this.chance, bytes.length) : 0
    if (splitAt) this.queue(call, lane, bytes.slice(0, splitAt))
    this.queue(call, lane, bytes.slice(splitAt))
  }

  private open(host: string, port: number, isTls: boolean): void {
    this.letGo()
    const { time } = this.handheld
    const giveUpAt = time + GIVE_UP_MS[this.weather.isBoard ? "board" : "host"]
    const call: Call = { up: [], down: [], isCut: false, sentAt: time, ackAt: 0, giveUpAt }
    this.current = call
    this.calls.add(call)
    call.connection = this.dial(host, port, isTls, {
      open: () => this.queue(call, call.down, "net-open"),
      data: (bytes) => this.send(call, call.down, bytes),
      close: (error) => {
        this.calls.delete(call)
        this.queue(call, call.down, error ?? "net-close")
      },
    })
  }

  private letGo(): void {
    if (this.current) this.queue(this.current, this.current.up, "close")
    this.current = undefined
    this.carryUp()
  }

  private due<T>(lane: Lane<T>): T[] {
    const count = lane.findIndex(({ at }) => at > this.handheld.time)
    return lane.splice(0, count < 0 ? lane.length : count).map(({ load }) => load)
  }

  private carryUp(): void {
    if (!this.handheld.socket.hasWifi) this.cut()
    for (const { up, connection } of this.calls) {
      for (const load of this.due(up)) load === "close" ? connection?.close() : connection?.write(load)
    }
  }

  private carry(): void {
    const { handheld, current } = this
    this.carryUp()
    if (current && handheld.socket.state === "opening" && handheld.time >= current.giveUpAt) {
      current.connection?.close()
      this.current = undefined
      handheld.apply("net-refused")
      return
    }
    if (!current?.down.length) return
    // Packets that arrive together are read together.
    const joined: number[] = []
    const handOver = (): void => {
      while (joined.length) handheld.apply(`got-${toHex(Uint8Array.from(joined.splice(0, MAX_CHUNK_BYTES)))}`)
    }
    for (const load of this.due(current.down)) {
      if (typeof load !== "string") joined.push(...load)
      else {
        handOver()
        handheld.apply(load)
        if (load !== "net-open") this.current = undefined
      }
    }
    handOver()
  }
}
