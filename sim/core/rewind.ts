import { KEY_NAMES } from "./controls"
import type { Handheld } from "./handheld"

const SNAPSHOT_EVERY_MS = 2000
/** Each has the runtime's memory, about half a megabyte. */
export const MAX_SNAPSHOTS = 40

interface Snapshot {
  time: number
  /** How many events there had been. */
  events: number
  restore: () => void
}

/**
 * Takes a handheld back to any recent step: to a snapshot, and on from there through the same events.
 * No server goes back with it, so its past begins when it was last online.
 */
export class Rewinder {
  private snapshots: Snapshot[] = []
  /** While it shows the past: the time and the events of the present. */
  private present: { time: number; events: Handheld["events"] } | undefined

  constructor(private readonly handheld: Handheld) {}

  /** It has been taken back, and has not gone on since. */
  get showsPast(): boolean {
    return this.present !== undefined
  }

  get earliest(): number {
    return this.snapshots[0]?.time ?? this.handheld.time
  }

  get latest(): number {
    return this.present?.time ?? this.handheld.time
  }

  /** Call after each step. */
  record(): void {
    const { handheld, snapshots } = this
    if (handheld.isOnline) {
      this.snapshots = []
      return
    }
    if (handheld.time < (snapshots.at(-1)?.time ?? Number.NEGATIVE_INFINITY) + SNAPSHOT_EVERY_MS) return
    snapshots.push({ time: handheld.time, events: handheld.events.length, restore: handheld.snapshot() })
    if (snapshots.length > MAX_SNAPSHOTS) snapshots.shift()
  }

  /** Lets `act` play on, and then makes it never have happened; unless it is online, where it has. */
  aside(act: () => void): void {
    const { handheld } = this
    if (handheld.isOnline) {
      act()
      return
    }
    const [restore, count, snapshots] = [handheld.snapshot(), handheld.events.length, [...this.snapshots]]
    const { onSocket } = handheld
    handheld.onSocket = undefined
    try {
      act()
    } finally {
      handheld.onSocket = onSocket
    }
    restore()
    handheld.events.length = count
    this.snapshots = snapshots
  }

  /** Shows an earlier step, or the present again. Nothing is heard or saved on the way. */
  seek(time: number): void {
    const { handheld } = this
    const from = this.snapshots.findLast((each) => each.time <= time)
    if (!from || handheld.isOnline) return
    this.present ??= { time: handheld.time, events: [...handheld.events] }
    const { onTone, onSave, onPass, onLog } = handheld
    const end = Math.min(time, this.present.time)
    Object.assign(handheld, { onTone: undefined, onSave: undefined, onPass: undefined, onLog: undefined })
    try {
      from.restore()
      handheld.events.length = 0
      for (const event of this.present.events.slice(0, from.events)) handheld.events.push(event)
      for (const [at, event] of this.present.events.slice(from.events)) {
        if (at > end) break
        handheld.run(at - handheld.time)
        handheld.apply(event)
      }
      handheld.run(end - handheld.time)
    } finally {
      Object.assign(handheld, { onTone, onSave, onPass, onLog })
    }
  }

  /** Makes what shows the present. True if that drops a part of the run. */
  goOn(): boolean {
    const { handheld, present } = this
    this.present = undefined
    if (!present) return false
    this.snapshots = this.snapshots.filter(({ time }) => time <= handheld.time)
    for (const key of KEY_NAMES) handheld.setKey(key, false)
    return handheld.time < present.time
  }
}
