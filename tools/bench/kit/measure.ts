import { isDeepStrictEqual } from "node:util"
import type { Build } from "../../../sim/core/build"
import type { KeyName } from "../../../sim/core/controls"
import { FrameMeter, type FrameTimes } from "../../../sim/core/frame-meter"
import { BOOT_MS, Handheld } from "../../../sim/core/handheld"
import { WIDTH } from "../../../sim/core/panel"
import type { Setup } from "../../../sim/core/setup"
import { flattened, isKitRound } from "../../../sim/harness/kit-state"
import { Meter } from "../../../sim/harness/meter"
import { type BytecodePlay, playBytecode } from "../../../sim/harness/on-bytecode"
import { randomBelow } from "../../../src/shell/random"
import type { GameState } from "../../../src/shell/rules"

/** The scroller crosses its map and comes back, and then loads it again. */
const PLAY_MS = 30_000
const STOCK_FRAMES = 300
const KEYS: KeyName[] = ["up", "right", "up", "left", "a"]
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

type Game = BytecodePlay<GameState, object>

function started(build: Build, setup: Partial<Setup>): Game {
  const play = playBytecode(build, { name: build.games[0].name }, setup)
  play.tap("right")
  return play
}

/** Plays with about four presses a second, since each arrow has the state copied in case it begins the pause gesture. */
export function measureKit(build: Build, setup: Partial<Setup>): Speed {
  const play = started(build, setup)
  const { handheld } = play
  const meter = new Meter(handheld)
  const frameMeter = new FrameMeter(handheld)
  const chance = { seed: handheld.setup.seed }
  let [playedMs, bytes, notes] = [0, 0, 0]
  handheld.onTone = ({ ms }) => {
    if (ms) notes++
  }
  while (playedMs < PLAY_MS) {
    const key = KEYS[randomBelow(chance, KEYS.length)]
    const [downSteps, upSteps] = [5 + randomBelow(chance, 15), 5 + randomBelow(chance, 15)]
    for (let step = 0; step < downSteps + upSteps; step++) {
      handheld.setKey(key, step < downSteps)
      const before = { time: handheld.time, bytes: handheld.bus.bytes }
      handheld.step()
      // Between two rounds the keys go on, and start the next.
      if (play.status.screen !== "playing") continue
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

/** Frames a second, which are also its updates. It must show the picture that `kit` does. */
export function measureStock(stock: Build, kit: Build, setup: Partial<Setup>): number {
  const handheld = new Handheld(stock, setup)
  handheld.run(BOOT_MS)
  const [first, since] = [frameNumber(handheld), handheld.time]
  while (frameNumber(handheld) < STOCK_FRAMES) handheld.step()
  const frames = (1000 * (frameNumber(handheld) - first)) / (handheld.time - since)

  const play = started(kit, setup)
  const shown = handheld.pixels().slice(FIELD_AT)
  play.until(() => isDeepStrictEqual(play.handheld.pixels().slice(FIELD_AT), shown), { within: "20s" })
  return frames
}
