import { Fingers } from "./fingers"
import { type Handheld, SLOWEST_BOOT_MS, STEP_MS } from "./handheld"
import { Rewinder } from "./rewind"

/** After a longer stall of the host, the game goes on from there instead of rushing to catch up. */
const MAX_CATCH_UP_MS = 100
/** Long enough for the last key to have had its effect, and for the screen after it. */
const SETTLE_MS = 300

/** The runtime writes to flash a little after the firmware has asked it to. */
const WRITE_MS = 3 * STEP_MS

const isRunning = ({ inspector }: Handheld): boolean => ["playing", "countdown"].includes(inspector.status.screen)

/** A handheld in a person's hands: it keeps up with the real clock. */
export class LiveHandheld {
  readonly fingers: Fingers
  /** It has a past only if `record` is called after each step. */
  readonly rewinder: Rewinder
  /** The virtual clock stands still. */
  isHalted = false
  onStep?: () => void
  private realTime: number | undefined

  constructor(readonly handheld: Handheld) {
    this.fingers = new Fingers(handheld)
    this.rewinder = new Rewinder(handheld)
  }

  /** The runtime waits a second before it starts a program, which nobody wants to sit through. */
  powerCycle(): void {
    this.handheld.apply("restart")
    this.handheld.boot()
  }

  step(): void {
    this.fingers.lift()
    this.handheld.step()
    // Online, a stopped clock would give time to think that others do not have.
    this.isHalted &&= !this.handheld.isOnline
    this.onStep?.()
  }

  /** Steps up to a reading of the real clock, in ms. */
  catchUp(now: number): void {
    if (this.isHalted || this.handheld.hasPanicked) return
    this.realTime = Math.max(this.realTime ?? now, now - MAX_CATCH_UP_MS)
    for (; this.realTime + STEP_MS <= now; this.realTime += STEP_MS) this.step()
  }

  /**
   * Pauses a running round, and waits until the firmware has saved all: for when the player is leaving. Online there is
   * nothing to save, and a server would refuse a clock that has run ahead of real time. So there it only presses the key.
   */
  putDown(): void {
    const { handheld, fingers } = this
    fingers.releaseAll()
    if (handheld.isOnline && isRunning(handheld)) fingers.tap("pause")
    let pausedAt = -SETTLE_MS
    let doneAt = SETTLE_MS
    for (let ms = 0; ms < Math.min(doneAt, SLOWEST_BOOT_MS) && !handheld.isOff && !handheld.isOnline; ms += STEP_MS) {
      if (isRunning(handheld) && ms - pausedAt >= SETTLE_MS) {
        fingers.tap("pause")
        pausedAt = ms
      }
      this.step()
      const { unsaved, waiting } = handheld.inspector.status
      if (isRunning(handheld) || unsaved || !waiting) doneAt = Math.max(doneAt, ms + WRITE_MS)
    }
  }

  /** What a player needs to be told about a dark panel, if anything. */
  get darkness(): "asleep" | "off" | undefined {
    if (this.handheld.isOff) return "off"
    return !this.handheld.bus.panel.lit && this.handheld.inspector.status.power === "asleep" ? "asleep" : undefined
  }
}
