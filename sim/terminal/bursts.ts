import type { KeyName } from "../core/controls"
import type { KeyboardEvent } from "./keyboard"

/** A held key begins to repeat within this time, and then repeats about this often, on a usual keyboard. */
const FIRST_REPEAT_MS = 700
const REPEAT_MS = 33
/** A longer run of one key is taken for the repeats of a hold. */
const MOST_TAPS = 3
/** A hold is never stretched by more, since the key stays down that long after it was let go. */
const MOST_STRETCH_MS = 300

const tappedKey = (event?: KeyboardEvent): KeyName | false => event?.type === "tap" && event.key

/**
 * A slow link hands over keys in bursts. Two taps of one key would then pass for a hold, and a hold would fall apart
 * into taps. This tells the two apart. In doubt it sees a hold, since a false double tap drops a piece in Blocks.
 */
export class Bursts {
  private last?: { key: KeyName; at: number; stretchMs: number }

  /** Takes the events of one read. Each separate tap in a run becomes a press and a release. */
  separate(events: KeyboardEvent[], now: number): KeyboardEvent[] {
    const separated: KeyboardEvent[] = []
    for (let at = 0; at < events.length; ) {
      const key = tappedKey(events[at])
      let count = 1
      while (key && tappedKey(events[at + count]) === key) count++
      separated.push(...(key ? this.readRun(key, count, now) : [events[at]]))
      at += count
    }
    return separated
  }

  /** The key whose next repeats are probably still on their way. */
  heldAt(now: number): KeyName | undefined {
    return this.last && now < this.last.at + this.last.stretchMs ? this.last.key : undefined
  }

  private readRun(key: KeyName, count: number, now: number): KeyboardEvent[] {
    const before = this.last?.key === key && now - this.last.at <= FIRST_REPEAT_MS ? this.last : undefined
    const stretchSoFar = before && this.heldAt(now) ? before.stretchMs : 0
    this.last = { key, at: now, stretchMs: 0 }
    if (!before && count > 1 && count <= MOST_TAPS) {
      return Array.from({ length: 2 * count }, (_, at) => ({ type: at % 2 ? "release" : "press", key }))
    }
    this.last.stretchMs = Math.min(MOST_STRETCH_MS, Math.max(stretchSoFar, count > 1 ? count * REPEAT_MS : 0))
    return [{ type: "tap", key }]
  }
}
