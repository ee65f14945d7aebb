import type { Handheld } from "./handheld"

type Part = "update" | "draw" | "bus"

/** Modelled ms. `bus` includes finding what has changed. */
export interface FrameTimes extends Record<Part, number> {
  /** From one tick to the next, on the game's clock. */
  tickMs: number
  ticks: number
  /** Ticks after which something was sent to the panel. */
  shown: number
  /** Ticks that began so late that the kit drew nothing. */
  skipped: number
}

/** The console's functions with which each part begins. */
const BEGINS: Record<string, Part | "idle"> = {
  takeTick: "update",
  showResult: "draw",
  flush: "bus",
  sendPicture: "bus",
  idle: "idle",
}

const LEAST_TICKS = 4

export const frameMs = ({ update, draw, bus }: FrameTimes): number => update + draw + bus

/** Follows the firmware's calls, to tell what a game's frames take on the chip's modelled clock. */
export class FrameMeter {
  readonly stop: () => void
  private sums = { update: 0, draw: 0, bus: 0, ticks: 0, shown: 0, painted: 0, tickMs: 0 }
  private part: Part | "idle" = "idle"
  private since = 0

  constructor(private readonly handheld: Handheld) {
    this.stop = handheld.trace((isCall) => isCall && this.follow())
  }

  private follow(): void {
    const { handheld, sums } = this
    const { name = "", source } = handheld.inspector.pendingCall()
    if (name === "sendTick" && source().startsWith("src/shell/")) {
      const [due, time] = (["due", "time"] as const).map((field) => handheld.inspector.read<number>(field))
      sums.tickMs = Math.max(sums.tickMs, due - time)
    } else if (name === "paint" && source().startsWith("src/kit/")) sums.painted++
    const next = Object.hasOwn(BEGINS, name) && /^src\/(console|hardware)\//.test(source()) && BEGINS[name]
    // Menus send pictures too, but without a tick.
    if (!next || (this.part === "idle" && next !== "update")) return
    if (this.part !== "idle") sums[this.part] += handheld.now - this.since
    if (next === "update") sums.ticks++
    if (next === "bus" && this.part === "draw") sums.shown++
    this.part = next
    this.since = handheld.now
  }

  /** The means since the last time. Undefined if the game has not ticked. */
  take(): FrameTimes | undefined {
    const { update, draw, bus, ticks, shown, painted, tickMs } = this.sums
    Object.assign(this.sums, { update: 0, draw: 0, bus: 0, ticks: 0, shown: 0, painted: 0, tickMs: 0 })
    if (!ticks) return undefined
    const skipped = painted ? Math.max(0, ticks - painted) : 0
    const frames = ticks - skipped
    return { update: update / ticks, draw: draw / frames, bus: bus / frames, tickMs, ticks, shown, skipped }
  }
}

/** What to tell the maker of a game whose frames take longer than its ticks leave them. */
export function tooSlow(times: FrameTimes | undefined, isKit: boolean): string | undefined {
  // One tick that is long, such as a level's first, makes no slow game.
  if (!times || times.ticks < LEAST_TICKS || frameMs(times) <= Math.ceil(times.tickMs)) return undefined
  const [all, update, draw, bus] = [frameMs(times), times.update, times.draw, times.bus].map(Math.round)
  const effect = isKit
    ? "A board skips frames to keep the game's speed"
    : "It will run slowly. Tick less often, or draw less"
  const tickMs = isKit ? 33 : times.tickMs
  return `A frame takes ${all} ms, and you tick every ${tickMs}: ${update} to update, ${draw} to draw and ${bus} to send, as modelled. ${effect}.`
}
