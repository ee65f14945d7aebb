import type { Build } from "../sim/core/build"
import { FrameMeter, tooSlow } from "../sim/core/frame-meter"
import { Handheld, STEP_MS } from "../sim/core/handheld"
import { startingIn } from "../sim/core/records"
import { randomBelow } from "../src/shell/random"
import { type PreparedGame, problemAbout } from "./game"
import type { Problem } from "./problems"
import { blameGame, shown } from "./trial"

const PLAY_MS = 2500
const TAP_MS = 80
const ARROWS = ["right", "up", "right", "left", "down"] as const

export interface Rehearsal {
  warnings: Problem[]
  /** Of the panel, from the last moment of play. */
  pixels: Uint8Array
}

/** Plays a game for a moment on the whole virtual handheld, to see how it looks and whether it keeps its pace. */
export function rehearse(build: Build, game: PreparedGame): Rehearsal {
  try {
    const handheld = new Handheld(build, { saves: startingIn(build.games, {}, game.info.id) })
    const chance = { seed: 1 }
    handheld.boot()
    const meter = new FrameMeter(handheld)
    let pixels = handheld.pixels()
    for (let taps = 0; taps < PLAY_MS / (2 * TAP_MS) && handheld.inspector.status.screen !== "end"; taps++) {
      const key = ARROWS[taps && randomBelow(chance, ARROWS.length)]
      for (let ms = 0; ms < 2 * TAP_MS; ms += STEP_MS) {
        handheld.setKey(key, ms < TAP_MS)
        handheld.step()
        const { screen, waiting } = handheld.inspector.status
        if (screen === "playing" && (waiting || game.info.kind === "kit")) pixels = handheld.pixels()
      }
    }
    const slow = tooSlow(meter.take(), game.info.kind === "kit")
    const warning = slow && { ...shown(game, problemAbout(game, "draw")), message: slow, isWarning: true }
    return { warnings: warning ? [warning] : [], pixels }
  } catch (error) {
    throw blameGame(game, error)
  }
}
