import { mkdtempSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import type { Build } from "../core/build"
import { STEP_MS } from "../core/handheld"
import { Keeper } from "../core/keeper"
import { KeyQueue } from "../core/key-queue"
import type { LiveHandheld } from "../core/live"
import { formatReplay } from "../core/replay"
import { withoutLink } from "../core/saves-text"
import type { Setup } from "../core/setup"
import { Bursts } from "./bursts"
import { Canvas } from "./canvas"
import { dialFromNode } from "./dial"
import { replaceFile } from "./files"
import type { KeyboardEvent } from "./keyboard"
import { fileShelf, writeSavesFile } from "./saves-file"
import { Tty } from "./tty"

export interface TerminalOptions {
  setup: Partial<Setup>
  savesFile: string
  /** The id of the game to start in. */
  game?: string
  /** For online play, as `parseServerAddress` gives it. */
  server: string
  /** Where the run is written as a replay on leaving. */
  record?: string
}

const POLL_MS = 100
const MESSAGE_MS = 4000
const FAINT_CONTRAST = 16
const HELP = "Arrows · A is X or Space · B is Z · Esc pauses · Ctrl+C quits"
const TOOLS = "Ctrl+ R replay · U unplug · B brown-out · G glitch · T power"
const DARKNESS = { asleep: "Asleep. Any key wakes it.", off: "Switched off. Any key switches it on." }

class TerminalGame {
  private readonly keeper: Keeper
  private readonly tty: Tty
  private readonly timer: NodeJS.Timeout
  private readonly bursts = new Bursts()
  private keys?: KeyQueue
  private canvas = new Canvas(0, 0)
  private shown = { revision: -1, captions: "" }
  private message = { text: "", until: 0 }
  private polledAt = 0
  private recordings = 0
  private warnedOfLoss = false
  private hasEnded = false
  private readonly complaints: string[] = []

  constructor(
    build: Build,
    private readonly options: TerminalOptions,
    private readonly onEnd: (complaints: string[]) => void,
  ) {
    const { setup, savesFile, game, server } = options
    const network = { address: server, dial: dialFromNode }
    this.keeper = new Keeper(build, setup, fileShelf(savesFile), String(process.pid), game, network)
    this.keeper.onHandheld = (live, old) => {
      const keys = new KeyQueue(live.fingers)
      this.keys = keys
      live.onStep = () => keys.step()
      this.shown.revision = -1
      if (old) this.record(old)
    }
    this.tty = new Tty({
      keys: (events) => {
        for (const event of this.bursts.separate(events, performance.now())) this.guarded(() => this.handle(event))
      },
      layOut: () => this.guarded(() => this.layOut()),
      suspend: () => this.guarded(() => this.keeper.letGo()),
      resume: () => this.guarded(() => this.keeper.ask(performance.now())),
      end: () => this.end(),
    })
    this.timer = setInterval(() => this.guarded(() => this.advance()), STEP_MS)
    this.tty.take()
    this.guarded(() => this.keeper.ask(performance.now()))
  }

  private get live(): LiveHandheld | undefined {
    return this.keeper.place === "here" ? this.keeper.live : undefined
  }

  private guarded(action: () => void): void {
    try {
      if (!this.hasEnded) action()
    } catch (error) {
      this.complaints.push((error as Error).message)
      this.end()
    }
  }

  private layOut(): void {
    this.canvas = new Canvas(process.stdout.columns || 80, process.stdout.rows || 24, !process.env.NO_COLOR)
    this.shown = { revision: -1, captions: "" }
    this.tty.write(this.canvas.frame())
    if (!this.canvas.fits) this.keeper.putDown()
  }

  private captions(now: number): [string, string] {
    const { place, fault } = this.keeper
    if (fault) {
      const advice = this.warnedOfLoss
        ? "Ctrl+C again quits all the same."
        : "Play on: it is saved as soon as it can be."
      return [`Not saved: ${fault.replace(/^Cannot write .*: /, "")}.`, advice]
    }
    if (place !== "here") return ["The handheld is in use in another window.", "Any key brings it here."]
    const darkness = this.live?.darkness
    return [darkness ? DARKNESS[darkness] : HELP, now < this.message.until ? this.message.text : TOOLS]
  }

  private advance(): void {
    const now = performance.now()
    if (now - this.polledAt >= POLL_MS) {
      this.polledAt = now
      this.keeper.poll(now)
      if (!this.keeper.fault) this.warnedOfLoss = false
    }
    this.live?.catchUp(now)
    const held = this.bursts.heldAt(now)
    if (held && this.live && this.canvas.fits) this.keys?.tap(held)
    const captions = this.captions(now)
    if (captions.join() !== this.shown.captions)
      this.tty.write(captions.map((text, line) => this.canvas.caption(line, text)).join(""))
    this.shown.captions = captions.join()
    const panel = this.keeper.live?.handheld.bus.panel
    if (!panel || panel.revision === this.shown.revision) return
    this.shown.revision = panel.revision
    this.tty.write(this.canvas.picture(panel.pixels(), panel.contrast < FAINT_CONTRAST))
  }

  private handle(event: KeyboardEvent): void {
    this.advance()
    const { live } = this
    const letter = event.type === "control" ? event.letter : ""
    if (letter === "c") this.quit()
    else if (letter === "z") this.tty.suspend()
    else if (event.type === "blur") {
      this.keys?.clear()
      live?.fingers.releaseAll()
    } else if (!this.canvas.fits) return
    else if (!live) {
      if (event.type !== "release") this.keeper.ask(performance.now())
    } else if (event.type === "control") this.useTool(live, letter)
    else if (live.handheld.isOff && event.type !== "release") live.powerCycle()
    else this.keys?.[event.type](event.key)
  }

  private useTool(live: LiveHandheld, letter: string): void {
    const { handheld } = live
    if (letter === "r") this.saveReplay(live)
    else if (letter === "u") handheld.apply(handheld.bus.plugged ? "unplug" : "plug")
    else if (letter === "b") handheld.apply("brownout")
    else if (letter === "g") handheld.apply("glitch")
    else if (letter === "t") live.powerCycle()
    else this.keys?.tap("other")
  }

  private saveReplay({ handheld }: LiveHandheld): void {
    const name = `snake-${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}.replay`
    this.message = { text: `Saved ${name}`, until: performance.now() + MESSAGE_MS }
    try {
      replaceFile(name, formatReplay(handheld))
    } catch (error) {
      this.message.text = (error as Error).message
    }
  }

  /** A handheld that comes back from another window with other saves is a new run, and gets a numbered file. */
  private record({ handheld }: LiveHandheld): void {
    const { record } = this.options
    if (!record) return
    const name = this.recordings++ ? record.replace(/(\.[^./\\]*)?$/, `.${this.recordings}$1`) : record
    this.attempt(() => replaceFile(name, formatReplay(handheld)))
  }

  private attempt(action: () => void): void {
    try {
      action()
    } catch (error) {
      this.complaints.push((error as Error).message)
    }
  }

  private quit(): void {
    this.keeper.putDown()
    if (this.keeper.fault && !this.warnedOfLoss) this.warnedOfLoss = true
    else this.end()
  }

  private rescueSaves(): void {
    const { fault, saves } = this.keeper
    try {
      const file = join(mkdtempSync(join(tmpdir(), "snake-handheld-")), "saves.json")
      writeSavesFile(file, saves)
      this.complaints.push(`${fault}. The saves are in ${file}; "snake-handheld import ${file}" brings them back.`)
    } catch {
      this.complaints.push(
        `${fault}. Put this line into a file, and "snake-handheld import" it:\n${JSON.stringify(withoutLink(saves))}`,
      )
    }
  }

  private end(): void {
    if (this.hasEnded) return
    this.hasEnded = true
    clearInterval(this.timer)
    this.attempt(() => this.keeper.letGo())
    if (this.keeper.fault) this.rescueSaves()
    if (this.keeper.live) this.record(this.keeper.live)
    this.tty
      .leave()
      .catch((error) => this.complaints.push(error.message))
      .then(() => this.onEnd(this.complaints))
  }
}

/** Plays in real time until the player quits. */
export async function playInTerminal(build: Build, options: TerminalOptions): Promise<void> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new Error('Playing needs a terminal. Without one, use "snake-handheld replay FILE" (see --help).')
  }
  const complaints = await new Promise<string[]>((resolve) => new TerminalGame(build, options, resolve))
  if (complaints.length) throw new Error(complaints.join("\n"))
}
