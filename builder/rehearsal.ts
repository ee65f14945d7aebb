import type { Build, GameInfo } from "../sim/core/build"
import { FrameMeter, type FrameTimes, frameMs, tooSlow } from "../sim/core/frame-meter"
import { Handheld, STEP_MS } from "../sim/core/handheld"
import { FirmwarePanic, OUT_OF_MEMORY } from "../sim/core/panic"
import { startingIn } from "../sim/core/records"
import { randomBelow } from "../src/shell/random"
import { type PreparedGame, problemAbout } from "./game"
import type { Problem } from "./problems"
import { blameGame, shown } from "./trial"

const PLAY_MS = 2500
/** A game whose frames are so slow that the moment held too few of them is played on for this long. */
const SLOW_PLAY_MS = 10_000
const TAP_MS = 80
const ARROWS = ["right", "up", "right", "left", "down"] as const
const TOO_MANY_OBJECTS =
  "There is no memory left to start the game. It has room for about 100 pictures, maps and objects outside its functions. Make fewer objects, or put pictures of one size into one sheet."

export interface Rehearsal {
  warnings: Problem[]
  /** Of the panel, from the last moment of play. */
  pixels: Uint8Array
}

/** Taps arrows for so long, or until the round ends. Returns the last picture of play. */
function playFor(handheld: Handheld, playMs: number, isKit: boolean): Uint8Array {
  const chance = { seed: 1 }
  let pixels = handheld.pixels()
  for (let taps = 0; taps < playMs / (2 * TAP_MS) && handheld.inspector.status.screen !== "end"; taps++) {
    const key = ARROWS[taps && randomBelow(chance, ARROWS.length)]
    for (let ms = 0; ms < 2 * TAP_MS; ms += STEP_MS) {
      handheld.setKey(key, ms < TAP_MS)
      handheld.step()
      const { screen, waiting } = handheld.inspector.status
      if (screen === "playing" && (waiting || isKit)) pixels = handheld.pixels()
    }
  }
  return pixels
}

/** No list has grown yet, so a lack of memory has another cause than in play. */
function boot(handheld: Handheld): void {
  try {
    handheld.boot()
  } catch (error) {
    if (!(error instanceof FirmwarePanic && error.reason === OUT_OF_MEMORY)) throw error
    throw Object.assign(error, {
      reason: TOO_MANY_OBJECTS,
      message: error.message.replace(OUT_OF_MEMORY, TOO_MANY_OBJECTS),
    })
  }
}

/** Plays a game for a moment on the whole virtual handheld. `times` is undefined if it never ticked. */
export function timeFrames(build: Build, { id, kind }: GameInfo): { pixels: Uint8Array; times?: FrameTimes } {
  const isKit = kind === "kit"
  const handheld = new Handheld(build, { saves: startingIn(build.games, {}, id) })
  boot(handheld)
  const meter = new FrameMeter(handheld)
  const pixels = playFor(handheld, PLAY_MS, isKit)
  const times = meter.take()
  if (!times || frameMs(times) <= Math.ceil(times.tickMs) || tooSlow(times, isKit)) return { pixels, times }
  playFor(handheld, SLOW_PLAY_MS, isKit)
  return { pixels, times: meter.take() }
}

/** Shows how a game looks, and whether it keeps its pace. */
export function rehearse(build: Build, game: PreparedGame): Rehearsal {
  const isKit = game.info.kind === "kit"
  try {
    const { pixels, times } = timeFrames(build, game.info)
    const message = tooSlow(times, isKit)
    if (!times || !message) return { warnings: [], pixels }
    const slowest = times.update < times.draw + times.bus ? "draw" : isKit ? "update" : "rules.tick"
    return { warnings: [{ ...shown(game, problemAbout(game, slowest)), message, isWarning: true }], pixels }
  } catch (error) {
    throw blameGame(game, error)
  }
}
