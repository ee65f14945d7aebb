import { writeFileSync } from "node:fs"
import type { Build } from "../core/build"
import { Handheld, type Setup, STEP_MS } from "../core/handheld"
import { LiveHandheld } from "../core/live"
import { formatReplay } from "../core/replay"
import { Canvas } from "./canvas"
import { Keyboard, type KeyboardEvent } from "./keyboard"
import { readSavesFile, writeSavesFile } from "./saves-file"

export interface TerminalOptions {
  setup: Partial<Setup>
  savesFile: string
  /** Where the run is written as a replay on leaving. */
  record?: string
}

// The alternate screen, no cursor, focus reports, and the kitty protocol with a query of whether it took.
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?1004h\x1b[>11u\x1b[?u"
const LEAVE = "\x1b[<u\x1b[?1004l\x1b[0m\x1b[?25h\x1b[?1049l"
const ESCAPE_WAIT_MS = 30
const FAINT_CONTRAST = 16
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const
const HELP = "Arrows play · Esc or P pauses · Ctrl+C saves and quits"
const TOOLS = "Ctrl+ R replay · U unplug · B brown-out · G glitch · T power"

/** Plays in real time until the player quits. Whatever happens, the terminal is restored. */
export async function playInTerminal(build: Build, { setup, savesFile, record }: TerminalOptions): Promise<void> {
  const { stdin, stdout } = process
  if (!stdin.isTTY || !stdout.isTTY) {
    throw new Error('Playing needs a terminal. Without one, use "snake-handheld replay FILE" (see --help).')
  }
  const handheld = new Handheld(build, { ...setup, saves: readSavesFile(savesFile) })
  const live = new LiveHandheld(handheld, (changed) =>
    writeSavesFile(savesFile, { ...readSavesFile(savesFile), ...changed }),
  )
  const keyboard = new Keyboard()
  let canvas: Canvas
  let shownRevision = -1

  const layOut = (): void => {
    canvas = new Canvas(stdout.columns || 80, stdout.rows || 24)
    shownRevision = -1
    stdout.write(canvas.frame() + canvas.caption(0, HELP) + canvas.caption(1, TOOLS))
    if (!canvas.fits) live.putDown()
  }
  const advance = (): void => {
    live.catchUp(performance.now())
    const { panel } = handheld.bus
    if (panel.revision === shownRevision) return
    shownRevision = panel.revision
    const changes = canvas.picture(panel.pixels(), panel.contrast < FAINT_CONTRAST)
    if (changes) stdout.write(changes)
  }
  const saveReplay = (): void => {
    const name = `snake-${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}.replay`
    let result = `Saved ${name}`
    try {
      writeFileSync(name, formatReplay(handheld))
    } catch (error) {
      result = (error as Error).message
    }
    stdout.write(canvas.caption(1, result))
  }
  const restore = (): void => {
    stdout.write(LEAVE)
    stdin.setRawMode(false)
  }

  let timer: NodeJS.Timeout | undefined
  try {
    await new Promise<void>((resolve, reject) => {
      const guarded =
        <T>(action: (argument: T) => void) =>
        (argument: T): void => {
          try {
            action(argument)
          } catch (error) {
            reject(error)
          }
        }
      const quit = guarded<unknown>(() => {
        live.putDown()
        resolve()
      })
      const controls: Record<string, () => void> = {
        c: () => quit(0),
        r: saveReplay,
        u: () => handheld.apply(handheld.bus.plugged ? "unplug" : "plug"),
        b: () => handheld.apply("brownout"),
        g: () => handheld.apply("glitch"),
        t: () => live.powerCycle(),
      }
      const handle = (event: KeyboardEvent): void => {
        if (event.type === "blur") live.releaseAll()
        else if (event.type !== "control") live[event.type](event.key)
        else if (event.letter in controls) controls[event.letter]()
        else live.tap("other")
      }
      const escapeTimer = setTimeout(() => keyboard.flush().forEach(handle), ESCAPE_WAIT_MS).unref()

      process.once("exit", restore)
      for (const signal of SIGNALS) process.on(signal, quit)
      stdin.setRawMode(true).setEncoding("utf8")
      stdin.on("end", quit).on("error", quit)
      stdin.on(
        "data",
        guarded((text: string) => {
          advance()
          keyboard.feed(text).forEach(handle)
          escapeTimer.refresh()
        }),
      )
      stdout.on("resize", guarded(layOut)).on("error", quit)
      stdout.write(ENTER)
      layOut()
      live.boot()
      timer = setInterval(guarded<void>(advance), STEP_MS)
    })
  } finally {
    clearInterval(timer)
    if (record) writeFileSync(record, formatReplay(handheld))
    process.off("exit", restore)
    restore()
    stdin.pause()
  }
}
