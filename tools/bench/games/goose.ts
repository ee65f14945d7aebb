import type { Build } from "../../../sim/core/build"
import type { KeyName } from "../../../sim/core/controls"
import { finishThrow } from "../../../sim/harness/games/goose/bot"
import { FOUR_PEOPLE, type GooseView, goose } from "../../../sim/harness/games/goose/index"
import { BUDGET, type Figure, Meter, type Trial, worstOf } from "../../../sim/harness/meter"
import { type BytecodePlay, playBytecode } from "../../../sim/harness/on-bytecode"
import type { GooseState } from "../../../src/games/goose/rules/state"

type Game = BytecodePlay<GooseState, GooseView>

const WALKED_SQUARES = 10
const STEP_BYTES = 100
/** Half the time that a hurried step has. */
const STEP_MS = 15

function timePress(play: Game, meter: Meter, key: KeyName): number {
  const { screen } = play.status
  const ms = meter.keyToPixel(
    () => play.press(key),
    () => play.status.screen !== screen,
  )
  play.release(key)
  play.settle()
  return ms
}

/** Throws, the start screen and the end screen act on the release. */
function timeClick(play: Game, meter: Meter): number {
  play.press("up")
  play.wait("200ms")
  return meter.keyToPixel(() => play.release("up"))
}

/** Goes by way of Snake, so that Goose is opened afresh. */
function timeOpening(play: Game, meter: Meter): number {
  play.pause()
  play.choose("Games", "Snake")
  play.pause()
  play.choose("Games")
  play.tap("down", "down")
  return timePress(play, meter, "right")
}

/** A walk of twelve, without its first and last steps, which bring news. */
function measureWalk(play: Game, meter: Meter): Figure[] {
  play.command("squares", 32, 37, 37, 37)
  play.command("dice", 6, 6)
  play.tap("up")
  const reach = (square: number): void => {
    play.until((state) => state.squares[0] === square && play.sight.flushed)
  }
  reach(33)
  const { bytes, ms } = meter.cost(() => reach(33 + WALKED_SQUARES))
  finishThrow(play)
  play.settle()
  return [
    { name: "a token's step, mean", value: bytes / WALKED_SQUARES, unit: "bytes", budget: STEP_BYTES },
    { name: "a token's step, mean", value: ms / WALKED_SQUARES, unit: "ms", budget: STEP_MS },
  ]
}

/** Every throw of a whole game, so that each follows another kind of news. */
function timeThrows(play: Game, meter: Meter): number[] {
  const times: number[] = []
  play.command("squares", 0, 0, 0, 0)
  play.wait("500ms")
  while (!play.state.over) {
    play.until((state) => state.awaitsPerson, { within: "1min" })
    times.push(timeClick(play, meter))
    finishThrow(play)
  }
  return times
}

/** Each changes both lines of the status row, and the player at the side. */
function timeSkippedWaits(play: Game, meter: Meter): number[] {
  play.command("set", { waits: Buffer.from([2, 2, 2, 2]) })
  return Array.from({ length: 8 }, () => timeClick(play, meter))
}

/** Four tokens are the most to draw. */
export function benchGoose(build: Build, trial: Trial): Figure[] {
  const play = playBytecode(build, goose, { ...trial, options: FOUR_PEOPLE })
  const meter = new Meter(play.handheld)
  const open = timeOpening(play, meter)
  const start = timeClick(play, meter)
  const walk = measureWalk(play, meter)
  const pause = timePress(play, meter, "pause")
  const reopen = timeOpening(play, meter)
  const resume = timePress(play, meter, "right")
  const skips = timeSkippedWaits(play, meter)
  const throws = timeThrows(play, meter)
  play.wait("2s")
  const again = timeClick(play, meter)

  return [
    worstOf("key from the list of games to Goose", [open, reopen], BUDGET.screenMs),
    worstOf("key to the whole board", [start, resume, again], BUDGET.screenMs),
    worstOf("key to the pause menu", [pause], BUDGET.savingScreenMs),
    worstOf("key to the news of a throw", throws, BUDGET.hintMs),
    worstOf("key that skips a missed turn, to the news and the side", skips, BUDGET.screenMs),
    ...walk,
    ...meter.limits(),
  ]
}
