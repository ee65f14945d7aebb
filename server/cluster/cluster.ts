import { randomBytes } from "node:crypto"
import type { Cancel, Clock } from "../clock"
import type { LogError } from "../log"
import type { Hub } from "./hub"
import type { Address, Announcement, Message } from "./messages"

export const BEAT_MS = 1000
/** An instance that misses this many beats is taken for dead. */
export const MISSED_BEATS = 6
const EVERYONE = "all"

type Receiver = (message: Message, from: Address) => void
type Listener = (announcement: Announcement, instance: string) => void
type Envelope = { from: Address; to: Address; message: Message } | { from: string; announcement: Announcement }

export const instanceOf = (address: Address): string => address.split("/", 1)[0]

const reviveBuffers = (key: string, value: { data: number[] }): unknown =>
  key === "bytes" ? Buffer.from(value.data) : value

/** Carries messages to tables and connections: by a plain call within this instance, and through the hub beyond it. */
export class Cluster {
  readonly instance = randomBytes(8).toString("hex")
  private readonly receivers = new Map<Address, Receiver>()
  private readonly listeners: Listener[] = []
  /** Counted in beats of our own, so that a stall of this instance does not make the others seem dead. */
  private readonly missedBeats = new Map<string, number>()
  private opened = 0
  private stopBeating?: Cancel

  constructor(
    private readonly hub: Hub,
    private readonly clock: Clock,
    private readonly logError: LogError,
  ) {}

  async start(): Promise<void> {
    const onText = (text: string): void => this.guarded(() => this.receive(JSON.parse(text, reviveBuffers)))
    await this.hub.listen([EVERYONE, this.instance], onText, () => this.announce({ kind: "gap" }))
    this.stopBeating = this.clock.every(BEAT_MS, () => this.beat())
  }

  async stop(): Promise<void> {
    this.stopBeating?.()
    await this.publish(EVERYONE, { from: this.instance, announcement: { kind: "stopped", instance: this.instance } })
  }

  open(receiver: Receiver): Address {
    const address = `${this.instance}/${++this.opened}`
    this.receivers.set(address, receiver)
    return address
  }

  close(address: Address): void {
    this.receivers.delete(address)
  }

  isHere(address: Address): boolean {
    return address.startsWith(this.instance)
  }

  /** The sender is told "closed" if that address is no more, and all hear "stopped" if its instance is. */
  send(from: Address, to: Address, message: Message): void {
    const receiver = this.receivers.get(to)
    if (receiver) {
      this.guarded(() => receiver(message, from))
    } else if (this.isHere(to)) {
      if (message.kind !== "closed") this.send(to, from, { kind: "closed" })
    } else {
      const instance = instanceOf(to)
      const isKnown = this.missedBeats.has(instance)
      if (!isKnown) this.missedBeats.set(instance, 0)
      this.publish(instance, { from, to, message }).then((heard) => {
        // One that was heard from lately may only be finding its way back to the hub.
        if (heard === false && !isKnown) this.hear({ kind: "stopped", instance }, this.instance)
      })
    }
  }

  /** From nobody: if it cannot be delivered, that is the end of it. */
  tell(to: Address, message: Message): void {
    this.send(this.instance, to, message)
  }

  listen(listener: Listener): void {
    this.listeners.push(listener)
  }

  announce(announcement: Announcement): void {
    this.publish(EVERYONE, { from: this.instance, announcement })
    this.hear(announcement, this.instance)
  }

  /** Undefined if the hub is away. It reports that itself, and "gap" follows when it is back. */
  private publish(channel: string, envelope: Envelope): Promise<boolean | undefined> {
    return this.hub.publish(channel, JSON.stringify(envelope)).catch(() => undefined)
  }

  private receive(envelope: Envelope): void {
    if ("to" in envelope) this.send(envelope.from, envelope.to, envelope.message)
    else if (envelope.from !== this.instance) {
      this.missedBeats.set(envelope.from, 0)
      this.hear(envelope.announcement, envelope.from)
    }
  }

  /** For this instance alone. */
  hear(announcement: Announcement, instance = this.instance): void {
    if (announcement.kind === "stopped") this.missedBeats.delete(announcement.instance)
    for (const listener of this.listeners) this.guarded(() => listener(announcement, instance))
  }

  private beat(): void {
    this.announce({ kind: "alive" })
    for (const [instance, missed] of this.missedBeats) {
      if (missed < MISSED_BEATS) this.missedBeats.set(instance, missed + 1)
      else this.hear({ kind: "stopped", instance }, this.instance)
    }
  }

  /** One receiver's fault must not reach the sender. */
  private guarded(act: () => void): void {
    try {
      act()
    } catch (error) {
      this.logError(error)
    }
  }
}
