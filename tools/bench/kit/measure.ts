import type { Build } from "../../../sim/core/build"
import type { KeyName } from "../../../sim/core/controls"
import { FrameMeter, type FrameTimes } from "../../../sim/core/frame-meter"
import { BOOT_MS, Handheld, STEP_MS } from "../../../sim/core/handheld"
import { WIDTH } from "../../../sim/core/panel"
import type { Setup } from "../../../sim/core/setup"
import { flattened, isKitRound } from "../../../sim/harness/kit-state"
import { Meter } from "../../../sim/harness/meter"
import { type BytecodePlay, playBytecode } from "../../../sim/harness/on-bytecode"
import { randomBelow } from "../../../src/shell/random"
import { type GameState, Phase } from "../../../src/shell/rules"

/** The scroller crosses its map and comes back, and then loads it again. */
const PLAY_MS = 30_000
const STOCK_FRAMES = 300
const COMPARED_FRAMES = 60
const KEYS: KeyName[] = ["up", "right", "up", "right", "left", "down"]
/** A key is down, and then up, for at least so many of the handheld's steps. */
const LEAST_STEPS = 5
const FIELD_AT = 16 * WIDTH

/** Times are modelled ms. */
export interface Speed extends Pick<FrameTimes, "update" | "draw" | "bus"> {
  /** Both a second. */
  frames: number
  updates: number
  bytesAFrame: number
  longestUnreadMs: number
  longestPassMs: number
  heapKb: number
  notes: number
}

type Game = BytecodePlay<GameState, unknown>

function started(build: Build, setup: Partial<Setup>): Game {
  const play = playBytecode(build, { name: build.games[build.games.length - 1].name }, setup)
  play.tap("right")
  return play
}

/** Each press of an arrow takes time, since the state is copied in case it begins the pause gesture. */
export function measureKit(build: Build, setup: Partial<Setup>, pressesASecond: number): Speed {
  const play = started(build, setup)
  const { handheld } = play
  const meter = new Meter(handheld)
  const frameMeter = new FrameMeter(handheld)
  const chance = { seed: handheld.setup.seed }
  const spread = Math.round(1000 / STEP_MS / pressesASecond) - 2 * LEAST_STEPS + 1
  let [playedMs, bytes, notes] = [0, 0, 0]
  handheld.onTone = ({ ms }) => {
    if (ms) notes++
  }
  while (playedMs < PLAY_MS) {
    const key = KEYS[randomBelow(chance, KEYS.length)]
    const [downSteps, upSteps] = [0, 0].map(() => LEAST_STEPS + randomBelow(chance, spread))
    for (let step = 0; step < downSteps + upSteps; step++) {
      handheld.setKey(key, step < downSteps)
      const before = { time: handheld.time, bytes: handheld.bus.bytes }
      handheld.step()
      // Between two rounds the keys go on, and start the next.
      if (play.status.screen !== "playing" || handheld.inspector.read("phase") !== Phase.Playing) continue
      playedMs += handheld.time - before.time
      bytes += handheld.bus.bytes - before.bytes
    }
  }
  const { update, draw, bus, ticks, skipped } = frameMeter.take() as FrameTimes
  return {
    ...{ update, draw, bus, notes },
    frames: (1000 * (ticks - skipped)) / playedMs,
    updates: (1000 * ticks) / playedMs,
    bytesAFrame: bytes / (ticks - skipped),
    longestUnreadMs: meter.longestUnreadMs,
    longestPassMs: meter.longestPassMs,
    heapKb: meter.peakHeap / 1024,
  }
}

function frameNumber({ inspector }: Handheld): number {
  const round = inspector.read<GameState | undefined>("activeState")
  return round && isKitRound(round) ? (flattened(round) as { frame: number }).frame : 0
}

/** Frames a second, which are also its updates. It must show a picture that `kit` does too. */
export function measureStock(stock: Build, kit: Build, setup: Partial<Setup>): number {
  const handheld = new Handheld(stock, setup)
  handheld.run(BOOT_MS)
  const [first, since] = [frameNumber(handheld), handheld.time]
  const fieldOf = (shown: Handheld): string => shown.pixels().subarray(FIELD_AT).join("")
  const lastPictures = new Set<string>()
  while (frameNumber(handheld) < STOCK_FRAMES) {
    handheld.step()
    if (frameNumber(handheld) > STOCK_FRAMES - COMPARED_FRAMES) lastPictures.add(fieldOf(handheld))
  }
  const frames = (1000 * (frameNumber(handheld) - first)) / (handheld.time - since)

  const play = started(kit, setup)
  play.until(() => lastPictures.has(fieldOf(play.handheld)), { within: "20s" })
  return frames
}
