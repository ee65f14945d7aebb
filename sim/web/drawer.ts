import { GIF_FRAME_MS, toGif } from "../core/gif"
import type { LiveHandheld } from "../core/live"
import { type Colours, DEFAULT_LOOK, type Look, toPng } from "../core/picture"
import { formatReplay } from "../core/replay"
import type { Glass } from "./glass"
import { download, element } from "./page"

const GIF_SECONDS = 20
const METER_MS = 1000

/** The developer's drawer: stepping, faults, meters, the log and downloads. */
export class Drawer {
  /** The virtual clock stands still. */
  halted = false
  private readonly film: Uint8Array[] = []
  private filmedRevision = -1
  private counted = { bytes: 0, instructions: 0 }

  constructor(
    private readonly live: LiveHandheld,
    glass: Glass,
  ) {
    const { handheld } = live
    const look = (): Look => ({ ...DEFAULT_LOOK, colours: glass.colours })
    const actions: Record<string, () => void> = {
      halt: () => this.setHalted(!this.halted),
      step: () => {
        this.setHalted(true)
        live.step()
        this.showState()
      },
      unplug: () => {
        handheld.apply(handheld.bus.plugged ? "unplug" : "plug")
        element("unplug").ariaPressed = String(!handheld.bus.plugged)
      },
      brownout: () => handheld.apply("brownout"),
      glitch: () => handheld.apply("glitch"),
      power: () => live.powerCycle(),
      png: () => download("snake-handheld.png", toPng(handheld.pixels(), look()), "image/png"),
      gif: () => download("snake-handheld.gif", toGif(this.film, look()), "image/gif"),
      replay: () => download("snake-handheld.replay", formatReplay(handheld), "text/plain"),
    }
    for (const [id, action] of Object.entries(actions)) element(id).addEventListener("click", action)
    const colours = element<HTMLSelectElement>("colours")
    colours.addEventListener("change", () => {
      glass.colours = colours.value as Colours
    })
    element("drawer").addEventListener("toggle", () => this.showState())
    handheld.onPass = ({ bytes, instructions }) => {
      this.counted.bytes += bytes
      this.counted.instructions += instructions
    }
    live.onStep = () => this.afterStep()
  }

  private setHalted(halted: boolean): void {
    this.halted = halted
    element("halt").ariaPressed = String(halted)
    this.showState()
  }

  private afterStep(): void {
    const { time, bus } = this.live.handheld
    if (time % GIF_FRAME_MS === 0) {
      const unchanged = bus.panel.revision === this.filmedRevision && this.film.at(-1)
      this.filmedRevision = bus.panel.revision
      if (this.film.push(unchanged || bus.panel.pixels()) > (GIF_SECONDS * 1000) / GIF_FRAME_MS) this.film.shift()
    }
    if (time % METER_MS === 0) {
      element("bytes").textContent = this.counted.bytes.toLocaleString("en")
      element("instructions").textContent = this.counted.instructions.toLocaleString("en")
      this.counted = { bytes: 0, instructions: 0 }
      this.showState()
    }
  }

  private showState(): void {
    if (!element<HTMLDetailsElement>("drawer").open) return
    const { time, inspector, log } = this.live.handheld
    element("time").textContent = `${(time / 1000).toFixed(2)} s`
    element("heap").textContent = `${(inspector.heap().live / 1024).toFixed(1)} KB`
    const box = element("log")
    if (box.textContent === log.join("\n")) return
    box.textContent = log.join("\n")
    box.scrollTop = box.scrollHeight
  }
}
