import type { KeyName } from "./controls"
import type { Keys } from "./fingers"
import { STEP_MS } from "./handheld"

/** The firmware reads its buttons at least this often. Presses within one reading have no order. */
const READING_MS = 20
/** The shortest press, and the shortest gap between two presses, that debouncing lets through. */
const DEBOUNCE_MS = 40
/** `Fingers` holds a tap for at most this long. */
const LONGEST_TAP_MS = 100
/** More at once is pasted text, which would go on playing for seconds. */
const MOST_WAITING = 24

/** Spaces out keys that arrive together, so that the firmware sees each one, in order. A lone key is not delayed. */
export class KeyQueue implements Keys {
  private waiting: [how: keyof Keys, key: KeyName][] = []
  private time = 0
  private last?: { how: keyof Keys; key: KeyName; at: number }
  /** When each key was last pressed, and when it may be pressed again. */
  private readonly pressedAt = new Map<KeyName, number>()
  private readonly readyAt = new Map<KeyName, number>()

  constructor(private readonly keys: Keys) {}

  press(key: KeyName): void {
    this.add("press", key)
  }

  release(key: KeyName): void {
    this.add("release", key)
  }

  tap(key: KeyName): void {
    this.add("tap", key)
  }

  /** Drops the presses that still wait. */
  clear(): void {
    this.waiting = this.waiting.filter(([how]) => how === "release")
    this.deliver()
  }

  /** Call after each step of the handheld. */
  step(): void {
    this.time += STEP_MS
    this.deliver()
  }

  private add(how: keyof Keys, key: KeyName): void {
    if (how === "release" || this.waiting.length < MOST_WAITING) this.waiting.push([how, key])
    this.deliver()
  }

  private isDue(how: keyof Keys, key: KeyName): boolean {
    const { last, time } = this
    const isRepeat = how === "tap" && last?.how === "tap" && last.key === key
    if (!last || how === "release" || isRepeat) return true
    return time >= Math.max(last.at + READING_MS, this.readyAt.get(key) ?? 0)
  }

  private deliver(): void {
    const { time } = this
    while (this.waiting.length && this.isDue(...this.waiting[0])) {
      const [[how, key]] = this.waiting.splice(0, 1)
      this.keys[how](key)
      if (how === "release") {
        this.readyAt.set(key, Math.max(time, (this.pressedAt.get(key) ?? 0) + DEBOUNCE_MS) + DEBOUNCE_MS)
        continue
      }
      this.last = { how, key, at: time }
      this.pressedAt.set(key, time)
      if (how === "tap") this.readyAt.set(key, time + LONGEST_TAP_MS + DEBOUNCE_MS)
    }
  }
}
