import { FrameMeter, type FrameTimes, frameMs, tooSlow } from "../core/frame-meter"
import type { Handheld } from "../core/handheld"

const READ_EVERY_MS = 1000
const PARTS = { update: "Update", draw: "Draw", bus: "Bus" } as const
const UNREAD = "Play, to see how much of a frame the game needs on a board."

function add(parent: HTMLElement, tag: string, className = ""): HTMLElement {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }))
}

/** What the meter says under its bar. */
export function verdictOn(times: FrameTimes, isKit: boolean): { text: string; isSlow: boolean } {
  const { ticks, skipped, tickMs } = times
  const needs = `A frame needs ${frameMs(times).toFixed(1)} of ${isKit ? 33 : tickMs} ms, as modelled.`
  if (skipped) return { text: `${needs} A board would skip ${skipped} of ${ticks} frames.`, isSlow: true }
  if (!isKit && tooSlow(times, isKit)) return { text: `${needs} A board would run it slowly.`, isSlow: true }
  return { text: `${needs} A board would keep up.`, isSlow: false }
}

/** A bar that shows how much of a frame goes to update, draw and the bus. Its styles are in meter.css. */
export class Meter {
  private readonly parts: { part: keyof typeof PARTS; share: HTMLElement; label: HTMLElement }[]
  private readonly verdict: HTMLElement
  private watched?: { handheld: Handheld; frames: FrameMeter; readAt: number }

  /** Fills an empty element. */
  constructor(private readonly box: HTMLElement) {
    box.classList.add("meter")
    const [bar, legend] = [add(box, "div", "bar"), add(box, "div", "legend")]
    this.parts = (Object.keys(PARTS) as (keyof typeof PARTS)[]).map((part) => ({
      part,
      share: add(bar, "span", part),
      label: Object.assign(add(legend, "span", part), { textContent: PARTS[part] }),
    }))
    this.verdict = Object.assign(add(box, "p"), { textContent: UNREAD })
  }

  /**
   * Call once for each animation frame. Give no handheld while its clock is stopped or the meter is out of sight:
   * the last reading then stays, and the handheld runs without the cost of being measured.
   */
  follow(handheld: Handheld | undefined): void {
    if (handheld !== this.watched?.handheld || (handheld && this.watched && handheld.time < this.watched.readAt)) {
      this.watched?.frames.stop()
      this.watched = handheld && { handheld, frames: new FrameMeter(handheld), readAt: handheld.time }
    }
    if (!handheld || !this.watched || handheld.time < this.watched.readAt + READ_EVERY_MS) return
    this.watched.readAt = handheld.time
    const times = this.watched.frames.take()
    const id = handheld.inspector.read<{ id: string }>("activeGame")?.id
    const isKit = handheld.build.games.some((game) => game.id === id && game.kind === "kit")
    if (times?.tickMs) this.show(times, isKit)
  }

  private show(times: FrameTimes, isKit: boolean): void {
    const wholeBarMs = Math.max(times.tickMs, frameMs(times))
    for (const { part, share, label } of this.parts) {
      share.style.width = `${(100 * times[part]) / wholeBarMs}%`
      label.textContent = `${PARTS[part]} ${times[part].toFixed(1)} ms`
    }
    const { text, isSlow } = verdictOn(times, isKit)
    this.verdict.textContent = text
    this.box.classList.toggle("slow", isSlow)
  }
}
