import { type Problem, problemAtSource, problemIn } from "../builder/problems"
import { type Build, isOwnSource, sourceAt } from "../sim/core/build"
import type { KeyName } from "../sim/core/controls"
import type { Handheld } from "../sim/core/handheld"
import { Keeper, type Shelf } from "../sim/core/keeper"
import { KeyQueue } from "../sim/core/key-queue"
import { FirmwarePanic } from "../sim/core/panic"
import { MAX_SEED } from "../sim/core/replay"
import type { Saves } from "../sim/core/saves"
import { loadRuntime } from "../sim/web/built"
import { Glass } from "../sim/web/glass"
import { Inputs } from "../sim/web/inputs"
import { Meter } from "../sim/web/meter"
import { element, showText } from "../sim/web/page"
import { playTone } from "../sim/web/speaker"
import { SYSTEM_KEY } from "../src/console/saves/record-format"
import type { Playable } from "./worker/builds"

/** How the runtime begins a line of `console.log`. */
const LOGGED = "> "

/** A game that is being made starts afresh with each change. Only the settings stay, such as the sound's. */
function settingsShelf(): Shelf {
  let saves: Saves = {}
  const write = (next: Saves): void => {
    saves = next
  }
  const writeNote = (): void => write(SYSTEM_KEY in saves ? { [SYSTEM_KEY]: saves[SYSTEM_KEY] } : {})
  return { read: () => saves, write, readNote: () => "", writeNote, isGone: () => true }
}

function placeIn({ build, inspector }: Handheld, message: string): Problem {
  const sources = inspector.stack().map((pc) => sourceAt(build.symbols, pc))
  const own = sources.find((source) => isOwnSource(build.symbols, source))
  return own ? problemAtSource(own, message) : problemIn("", message)
}

/** The handheld beside the editor. It runs only while it has the focus, and then has the keys. */
export class Player {
  onLog?: (line: Problem) => void
  onStart?: () => void
  onCrash?: (problem: Problem) => void
  private keeper?: Keeper
  private keys?: KeyQueue
  private shown?: { build: Build; shelf: Shelf }
  private readonly settings = settingsShelf()
  private readonly runtime = loadRuntime()
  private readonly area = element("handheld")
  private readonly slider = element<HTMLInputElement>("rewind")
  private readonly glass = new Glass()
  private readonly meter = new Meter(element("meter"))
  private readonly inputs = new Inputs(
    {
      press: (key) => this.useKey(key, "press"),
      tap: (key) => this.useKey(key, "tap"),
      release: (key) => this.keys?.release(key),
    },
    undefined,
    this.area,
  )

  constructor() {
    this.slider.oninput = () => this.guarded(() => this.keeper?.seek(this.slider.valueAsNumber))
    element("restart").onclick = () => {
      this.start()
      this.focus()
    }
    addEventListener("pagehide", () => this.keeper?.letGo())
    requestAnimationFrame((now) => this.frame(now))
  }

  get hasKeys(): boolean {
    return document.activeElement === this.area && document.hasFocus()
  }

  focus(): void {
    this.area.focus()
  }

  /** Without a `shelf`, its saves are not kept. */
  async play(game: Playable, shelf = this.settings): Promise<void> {
    this.shown = { build: { ...game, runtime: await this.runtime }, shelf }
    this.start()
  }

  clear(): void {
    this.guarded(() => this.keeper?.letGo())
    this.keeper = this.shown = undefined
    this.glass.showPixels(new Uint8Array())
  }

  private start(): void {
    if (!this.shown) return
    const keeper = new Keeper(
      this.shown.build,
      { seed: Math.floor(Math.random() * MAX_SEED) },
      this.shown.shelf,
      `${Math.random()}`,
    )
    keeper.onHandheld = (live) => {
      const [{ handheld, rewinder }, keys] = [live, new KeyQueue(live.fingers)]
      this.keys = keys
      handheld.onTone = playTone
      handheld.onLog = (line) => line.startsWith(LOGGED) && this.onLog?.(placeIn(handheld, line.slice(LOGGED.length)))
      live.onStep = () => {
        rewinder.record()
        keys.step()
      }
    }
    this.keeper = keeper
    this.onStart?.()
    this.guarded(() => keeper.ask(performance.now()))
  }

  private guarded(action: () => void): void {
    try {
      action()
    } catch (error) {
      const message = `The game stopped. ${error instanceof FirmwarePanic ? error.reason : (error as Error).message}`
      const source = error instanceof FirmwarePanic && error.ownSource
      this.onCrash?.(source ? problemAtSource(source, message) : problemIn("index.ts", message))
    }
  }

  private useKey(key: KeyName, how: "press" | "tap"): void {
    const { keeper } = this
    const live = keeper?.live
    if (!live) return
    if (!live.rewinder.showsPast && (live.handheld.hasPanicked || live.handheld.isOff)) this.start()
    else {
      keeper.leavePast()
      live.isHalted = false
      this.keys?.[how](key)
    }
  }

  private get notice(): string {
    const live = this.keeper?.live
    if (!live) return "The game shows here once it is built."
    if (live.rewinder.showsPast) return "This is the past. A key on the handheld plays on from here."
    if (!this.hasKeys)
      return matchMedia("(pointer: coarse)").matches ? "Tap here to play." : "Click here to play, or press Ctrl+Enter."
    if (live.handheld.hasPanicked) return "The game has stopped. Any key starts it again."
    return "The keys go to the game: the arrows, X for A, and Z for B."
  }

  private frame(now: number): void {
    requestAnimationFrame((next) => this.frame(next))
    const { keeper, hasKeys } = this
    const live = keeper?.live
    this.area.classList.toggle("playing", hasKeys)
    showText("keys", this.notice)
    this.guarded(() => keeper?.poll(now))
    if (!live) return
    this.inputs.pollGamepads()
    if (hasKeys) this.guarded(() => live.catchUp(now))
    this.glass.showPanel(live.handheld.bus.panel)
    this.meter.follow(hasKeys && !live.isHalted ? live.handheld : undefined)
    Object.assign(this.slider, { min: live.rewinder.earliest, max: live.rewinder.latest, value: live.handheld.time })
  }
}
