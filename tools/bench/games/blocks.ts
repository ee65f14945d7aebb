import type { Build } from "../../../sim/core/build"
import type { KeyName } from "../../../sim/core/controls"
import type { Handheld } from "../../../sim/core/handheld"
import { Runtime } from "../../../sim/core/runtime"
import { hardDrop, playPiece } from "../../../sim/harness/games/blocks/bot"
import { type BlocksView, blocks } from "../../../sim/harness/games/blocks/index"
import { BUDGET, type Figure, Meter, meanOf, type Trial, worstOf } from "../../../sim/harness/meter"
import { type BytecodePlay, playBytecode } from "../../../sim/harness/on-bytecode"
import { rowMicrosAt } from "../../../src/games/blocks/rules/score"
import { type BlocksState, LAST_LEVEL } from "../../../src/games/blocks/rules/state"
import { Action } from "../../../src/shell/input"
import { Phase } from "../../../src/shell/rules"

type Game = BytecodePlay<BlocksState, BlocksView>

const TICK = blocks.rules.tick.name
const MOVE_BYTES = 100
const SAMPLE_PIECES = 7
/** Enough presses for some to meet a fall, or a collection of garbage. */
const SAMPLE_KEYS = 60
/** As much to draw as a well can hold: every other cell is a gap, above four lines that an I would clear. */
const CROWDED = [...Array(7).fill(["#.#.#.#.#.", ".#.#.#.#.."]).flat(), ...Array(4).fill("#########.")]
/** The longest numbers, with a line to go to the next level. */
const lateGame = (level: number) => ({
  score: 888_888_888,
  lines: 8889,
  spare: 1,
  level,
  rowMicros: rowMicrosAt(level),
})

/** For the keys of menus. */
function timePress(play: Game, meter: Meter, key: KeyName, isShown?: () => boolean): number {
  const ms = meter.keyToPixel(() => play.press(key), isShown)
  play.release(key)
  play.settle()
  return ms
}

/**
 * Like `Meter.keyToPixel`, for the keys of a round. A falling piece may never let the panel rest, so the
 * picture counts as sent when the rules are next given a tick. `action` is the one that the key acts on.
 */
function timeAction(play: Game, key: KeyName, action: Action): number {
  const { handheld } = play
  const { time: start, sampledAt } = handheld
  let acted = false
  let sentAt: number | undefined
  const stop = handheld.trace((isCall) => {
    const call = isCall && handheld.inspector.pendingCall()
    if (!call) return
    if (call.name === "sendKey") acted ||= call.argument(4) === action
    else if (call.name === TICK && acted) sentAt ??= handheld.bus.lastDataAt
  })
  handheld.setKey(key, action === Action.Press)
  play.until(() => sentAt ?? (acted && play.sight.flushed))
  stop()
  sentAt ??= handheld.bus.lastDataAt
  if (sentAt <= start) throw new Error(`The key ${key} changed nothing on the panel`)
  play.release(key)
  play.wait("100ms")
  return sentAt - sampledAt
}

/** Over a whole bag, so that every piece counts. */
function measureBytes(play: Game, meter: Meter): Figure[] {
  const falls = []
  const shifts = []
  const nextRow = (): void => {
    const { y } = play.state
    play.until((state) => state.y !== y)
    play.until(() => play.sight.flushed)
  }
  for (let piece = 0; piece < SAMPLE_PIECES; piece++) {
    nextRow()
    for (const key of ["left", "right"] as const) {
      falls.push(meter.cost(nextRow))
      shifts.push(meter.cost(() => play.tap(key)))
    }
    playPiece(play)
  }
  // A soft drop also prints the score for every row.
  play.command("well", [], "T")
  play.wait("200ms")
  const { y } = play.state
  const softDrop = meter.cost(() => play.hold("down", "700ms")).bytes / (y - play.state.y)
  return [
    { name: "a fall of one row, mean", value: meanOf(falls).bytes, unit: "bytes", budget: MOVE_BYTES },
    { name: "a shift, mean", value: meanOf(shifts).bytes, unit: "bytes", budget: MOVE_BYTES },
    { name: "a row of a soft drop, mean", value: softDrop, unit: "bytes", budget: MOVE_BYTES },
  ]
}

/** Shifts and turns at every phase of the fall, with `held` down meanwhile. */
function timeSteering(play: Game, level: number, held: KeyName[]): number[] {
  const keys = ["left", "up", "right", "b"] as const
  return Array.from({ length: SAMPLE_KEYS }, (_, nth) => {
    const key = keys[nth % keys.length]
    play.command("set", lateGame(level))
    play.command("well", [], nth % 3 ? "I" : "T", nth % 2, [3, 17])
    play.press(...held)
    play.wait(16 + (nth % 7))
    const ms = timeAction(play, key, Action.Press)
    play.release(...held)
    return ms
  })
}

/** A turn that tries every kick. */
function timeLastKick(play: Game): number {
  play.command("well", ["##........", "#.........", "#.########", "#..#######", "#.########"], "T", 0, [1, 3])
  play.wait("100ms")
  return timeAction(play, "up", Action.Press)
}

/** A lock that brings on the next piece, and one that clears four lines and changes every number. */
function timeHardDrops(play: Game): number[] {
  return [8, 9].map((column) => {
    play.command("set", lateGame(1))
    play.command("well", CROWDED, "I", 1, [column, 18])
    play.wait("200ms")
    const ms = timeAction(play, "a", Action.Press)
    // The most keys that a wipe keeps for the next piece.
    play.press("up", "b", "left")
    play.hold("right", 5)
    play.release("up", "b", "left")
    play.wait("300ms")
    return ms
  })
}

/** The furthest that the firmware begins a tick from the time that its game clock has set for it. */
function worstLateness(handheld: Handheld, action: () => void): number {
  const distances: number[] = []
  let beatAt = 0
  const stop = handheld.trace((isCall) => {
    const call = isCall && handheld.inspector.pendingCall()
    if (call && call.name === "nextEvent") beatAt = handheld.poweredAt + (call.argument(0) as number) - Runtime.FIRST_MS
    if (call && call.name === TICK && beatAt) distances.push(Math.abs(handheld.now - beatAt))
  })
  action()
  stop()
  return Math.max(...distances)
}

function measureLastLevel(play: Game): Figure {
  play.command("set", { level: LAST_LEVEL, rowMicros: rowMicrosAt(LAST_LEVEL) })
  play.command("well", [], "T")
  // The jump redraws the whole screen, which is no part of play.
  play.wait("200ms")
  const value = worstLateness(play.handheld, () => play.wait("3s"))
  return { name: "level 15: a tick's distance from its beat", value, unit: "ms", budget: BUDGET.beatErrorMs }
}

/** Goes by way of Snake, so that Blocks is opened afresh. */
function timeOpening(play: Game, meter: Meter): number {
  play.pause()
  play.choose("Games", "Snake")
  play.pause()
  play.choose("Games")
  play.tap("down")
  return timePress(play, meter, "right")
}

/** The start and end screens act on the release. */
function timeClick(play: Game): number {
  play.press("right")
  play.wait("100ms")
  return timeAction(play, "right", Action.Click)
}

function measureScreens(play: Game, meter: Meter): Figure[] {
  play.command("set", lateGame(1))
  play.command("well", CROWDED, "T")
  const pause = timePress(play, meter, "pause", () => play.status.screen === "pause menu")
  const resume = timePress(play, meter, "right")
  const reopen = timeOpening(play, meter)
  const resumeReopened = timePress(play, meter, "right")
  play.until(() => play.status.screen === "playing")
  while (play.state.phase === Phase.Playing) hardDrop(play)
  play.wait("1500ms")
  const again = timeClick(play)
  play.pause()
  play.choose("Restart")
  const open = timeOpening(play, meter)
  const start = timeClick(play)
  return [
    worstOf("key to the pause menu, saving a crowded well", [pause], BUDGET.savingScreenMs),
    worstOf("key to that well, redrawn", [resume, resumeReopened], BUDGET.screenMs),
    worstOf("key from the list of games to Blocks", [open, reopen], BUDGET.screenMs),
    worstOf("key to the empty well", [start, again], BUDGET.screenMs),
  ]
}

export function benchBlocks(build: Build, trial: Trial): Figure[] {
  const play = playBytecode(build, blocks, trial)
  const meter = new Meter(play.handheld)
  play.tap("right")
  return [
    ...measureBytes(play, meter),
    worstOf("shift or turn to the panel", [...timeSteering(play, 8, []), timeLastKick(play)], BUDGET.hintMs),
    worstOf("the same during a soft drop", timeSteering(play, 1, ["down"]), BUDGET.hintMs),
    worstOf("the same at level 15", timeSteering(play, LAST_LEVEL, []), BUDGET.hintMs),
    worstOf("hard drop to the panel", timeHardDrops(play), BUDGET.screenMs),
    measureLastLevel(play),
    ...measureScreens(play, meter),
    ...meter.limits(),
  ]
}
