import type { KeyName } from "../core/controls"
import { Projector } from "../core/film"
import { toGif } from "../core/gif"
import { STEP_MS } from "../core/handheld"
import type { Keeper } from "../core/keeper"
import type { LiveHandheld } from "../core/live"
import { type Colours, DEFAULT_LOOK, type Look } from "../core/picture"
import { formatReplay } from "../core/replay"
import type { Glass } from "./glass"
import { canvasOf, download, element, showText } from "./page"

const GIF_MS = 20_000
const METER_MS = 1000

/** The developer's drawer: the clock and its rewinding, faults, meters, the log and downloads. */
export class Drawer {
  private live!: LiveHandheld
  private counted = { bytes: 0, instructions: 0 }
  private readonly slider = element<HTMLInputElement>("rewind")

  constructor(
    private readonly keeper: Keeper,
    glass: Glass,
    guarded: (action: () => void) => void,
  ) {
    const look = (): Look => ({ ...DEFAULT_LOOK, colours: glass.colours })
    const on = (id: string, type: string, action: (live: LiveHandheld) => void): void =>
      element(id).addEventListener(type, () => {
        if (keeper.place === "here") guarded(() => action(this.live))
        else keeper.ask(performance.now())
        this.showState()
      })
    const changes: Record<string, (live: LiveHandheld) => void> = {
      unplug: ({ handheld }) => handheld.apply(handheld.bus.plugged ? "unplug" : "plug"),
      brownout: ({ handheld }) => handheld.apply("brownout"),
      glitch: ({ handheld }) => handheld.apply("glitch"),
      power: (live) => {
        showText("problem", undefined)
        live.powerCycle()
      },
    }
    for (const [id, change] of Object.entries(changes)) {
      on(id, "click", (live) => {
        keeper.leavePast()
        change(live)
      })
    }
    on("back", "click", ({ handheld }) => keeper.seek(handheld.time - STEP_MS))
    on("step", "click", (live) => {
      if (live.handheld.time < live.rewinder.latest) return keeper.seek(live.handheld.time + STEP_MS)
      keeper.leavePast()
      live.isHalted = true
      if (!live.handheld.hasPanicked) live.step()
    })
    // So that left and right go on stepping after a click, and repeat when held.
    for (const id of ["back", "step"])
      element(id).addEventListener("click", ({ detail }) => detail && this.slider.focus())
    on("halt", "click", (live) => {
      keeper.leavePast()
      live.isHalted = !live.isHalted && !live.handheld.isOnline
    })
    on("rewind", "input", () => {
      showText("problem", undefined)
      keeper.seek(Number(this.slider.value))
    })
    on("return", "click", () => keeper.reload())
    // In the history's entry, which outlasts a reload even where storage is blocked.
    const drawer = element<HTMLDetailsElement>("drawer")
    drawer.open = !!history.state?.isDrawerOpen
    drawer.addEventListener("toggle", () => {
      history.replaceState({ isDrawerOpen: drawer.open }, "")
      this.showState()
    })
    on("png", "click", ({ handheld }) =>
      canvasOf(handheld.pixels(), look()).toBlob((png) => png && download("snake-handheld.png", png, "image/png")),
    )
    on("gif", "click", ({ handheld: { film, time } }) => {
      const gif = toGif(new Projector(film.shots), Math.max(film.shots[0]?.[0] ?? 0, time - GIF_MS), time, look())
      download("snake-handheld.gif", gif, "image/gif")
    })
    on("replay", "click", ({ handheld }) => download("snake-handheld.replay", formatReplay(handheld), "text/plain"))
    element("colours").addEventListener("change", ({ target }) => {
      glass.colours = (target as HTMLSelectElement).value as Colours
    })
  }

  attach(live: LiveHandheld): void {
    this.live = live
    live.handheld.onPass = ({ bytes, instructions }) => {
      this.counted.bytes += bytes
      this.counted.instructions += instructions
    }
  }

  get isOpen(): boolean {
    return element<HTMLDetailsElement>("drawer").open
  }

  /** While the past shows, left and right step. Keys such as PrintScreen do nothing, and the rest play on. */
  takeKeyInPast(key: KeyName): void {
    const { keeper, live } = this
    if (key === "left" || key === "right") keeper.seek(live.handheld.time + (key === "left" ? -STEP_MS : STEP_MS))
    else if (key !== "other") {
      keeper.leavePast()
      live.isHalted = false
      this.slider.blur()
    }
    this.showState()
  }

  afterStep(): void {
    const { handheld, rewinder, isHalted } = this.live
    rewinder.record()
    if (handheld.time % METER_MS === 0 && !isHalted) {
      element("bytes").textContent = this.counted.bytes.toLocaleString("en")
      element("instructions").textContent = this.counted.instructions.toLocaleString("en")
      this.counted = { bytes: 0, instructions: 0 }
      this.showState()
    }
  }

  private showState(): void {
    if (!this.live || !this.isOpen) return
    const { time, inspector, log, bus, isOnline } = this.live.handheld
    element("halt").ariaPressed = String(this.live.isHalted)
    element("unplug").ariaPressed = String(!bus.plugged)
    for (const id of ["halt", "back", "step", "rewind"]) element<HTMLInputElement>(id).disabled = isOnline
    Object.assign(this.slider, {
      min: this.live.rewinder.earliest,
      max: this.live.rewinder.latest,
      value: time,
    })
    element("time").textContent = `${(time / 1000).toFixed(2)} s`
    element("heap").textContent = `${(inspector.heap().live / 1024).toFixed(1)} KB`
    const box = element("log")
    if (box.textContent === log.join("\n")) return
    const wasAtEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 1
    box.textContent = log.join("\n")
    if (wasAtEnd) box.scrollTop = box.scrollHeight
  }
}
