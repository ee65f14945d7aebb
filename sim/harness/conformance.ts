import { deepStrictEqual, match, ok } from "node:assert"
import { randomBelow } from "../../src/shell/random"
import { type GameState, Phase } from "../../src/shell/rules"
import type { Build, GameInfo } from "../core/build"
import { KEY_NAMES } from "../core/controls"
import { FrameMeter, tooSlow } from "../core/frame-meter"
import type { Fields } from "../core/inspector"
import { WIDTH } from "../core/panel"
import { withRecord } from "../core/records"
import type { Setup } from "../core/setup"
import { BUDGET, Meter } from "./meter"
import { type BytecodePlay, playBytecode } from "./on-bytecode"
import type { Subject } from "./subject"

// What the console expects of any game. It is played at random, through its buttons.

type Game = BytecodePlay<GameState, object>

const KEYS = KEY_NAMES.filter((key) => key !== "other" && key !== "pause")
const UNREADABLE = "\uFFFD"
const FIELD_AT = 16 * WIDTH
const LEFT_ON_HEAP_BYTES = 600
/** A game that ends at any wrong key gets so many tries to be caught in play. */
const MOST_KEYS = 200

const open = (build: Build, { name }: GameInfo, setup?: Partial<Setup>): Game =>
  playBytecode(build, { name } as Subject, setup)
const fieldOf = (play: Game): Buffer => Buffer.from(play.handheld.pixels().slice(FIELD_AT))

function start(play: Game): void {
  play.until(() => ["start", "end"].includes(play.status.screen))
  play.wait("1s")
  const meter = new FrameMeter(play.handheld)
  for (let tries = 0; tries < 2 && play.round.phase !== Phase.Playing; tries++) {
    play.tap("right")
    play.settle()
  }
  meter.stop()
  ok(play.status.screen === "playing", tooSlow(meter.take(), false) ?? "The right arrow does not start it")
}

/** Plays at random for a while, and stops in a running round. */
function playAtRandom(play: Game, chance: { seed: number }): void {
  for (let keys = 1 + randomBelow(chance, 12); keys > 0 || play.round.phase !== Phase.Playing; keys--) {
    ok(keys > -MOST_KEYS, "It ends as soon as it starts")
    if (play.round.phase !== Phase.Playing) start(play)
    else play.hold(KEYS[randomBelow(chance, KEYS.length)], 5 + randomBelow(chance, 20))
  }
}

function checkTexts(build: Build, game: GameInfo): void {
  const play = open(build, game)
  match(
    play.sight.line(8),
    /^[^\uFFFD]*(Best \S+|No record) <> ?\w*$/,
    "Its start hint must have two lines, and leave half of the second free",
  )
  ok(!play.sight.line(0).includes(UNREADABLE), "The first line of its start hint cannot be read")
  play.pause()
  for (const page of ["Options", "Scores", "Controls"]) {
    play.choose(page)
    ok(play.sight.rows.length && !play.sight.rows.join().includes(UNREADABLE), `Its page of ${page} cannot be read`)
    play.tap("left")
    play.settle()
  }
}

function checkWidestBest(build: Build, game: GameInfo): void {
  const data = new Uint8Array(new Int32Array(40).fill(2_088_888_888).buffer)
  const [usual, widest] = [{}, withRecord({}, `${game.id}.r`, { version: 1, data })].map((saves) =>
    open(build, game, { saves }),
  )
  const hintOn = ({ sight }: Game): string => sight.status.replace(/(Best \S+|No record) <> ?\w*$/, "").trim()
  const isWhole = hintOn(widest) === hintOn(usual) && /(Best 2\S+|No record) <>/.test(widest.sight.status)
  ok(
    isWhole && fieldOf(widest).equals(fieldOf(usual)),
    "A wide best score spoils its start screen: shorten the hint's second line",
  )
}

function checkPausedRound(build: Build, game: GameInfo): void {
  const play = open(build, game)
  const meter = new Meter(play.handheld)
  const chance = { seed: 3 }
  const round = (): object => {
    const state = play.state as unknown as Fields
    const saved = game.kind === "kit" ? state : game.layouts[game.version]
    const fields = Object.keys(saved).map((field) => [field, state[field]])
    return { ...Object.fromEntries(fields), "its picture": play.handheld.inspector.read("roundPicture") }
  }
  for (let left = 8; left > 0; left--) {
    playAtRandom(play, chance)
    play.pause()
    if (play.round.phase !== Phase.Playing) continue
    const before = round()
    play.restart()
    play.settle()
    deepStrictEqual(round(), before)
    play.resume()
  }
  const gapMs = meter.longestUnreadMs
  ok(
    gapMs <= BUDGET.gameUnreadMs,
    `It leaves the buttons unread for ${gapMs.toFixed(0)} ms. Call breathe() in long drawing, or do less in a tick`,
  )
}

function checkDrawing(build: Build, game: GameInfo): void {
  const play = open(build, game)
  const chance = { seed: 4 }
  let compared = 0
  for (let round = 0; round < 12; round++) {
    playAtRandom(play, chance)
    play.wait(10)
    play.until(() => play.status.waiting)
    const stepwise = { due: play.round.due, field: fieldOf(play) }
    play.pause()
    if (play.status.screen !== "pause menu") continue
    const isSameMoment = play.round.phase === Phase.Playing && stepwise.due === play.round.due
    play.tap("right")
    play.wait(20)
    if (isSameMoment) {
      ok(fieldOf(play).equals(stepwise.field), "Drawing everything gives another picture than the steps that led there")
      compared++
    }
    play.until(() => play.status.screen !== "countdown")
  }
  ok(compared > 2, "It could not be paused often enough to compare its pictures")
}

function checkClosing(build: Build, game: GameInfo): string | undefined {
  const other = build.games.find(({ id }) => id !== game.id)
  if (!other) return "with no other game in the build, it is never closed"
  const play = open(build, other)
  const heapInOther = (): number => {
    play.pause()
    play.choose("Games", other.name)
    play.wait("1s")
    return play.handheld.inspector.heap().live
  }
  const before = heapInOther()
  play.pause()
  play.choose("Games", game.name)
  playAtRandom(play, { seed: 5 })
  const left = heapInOther() - before
  ok(left < LEFT_ON_HEAP_BYTES, `Once closed, it leaves ${left} bytes on the heap. Let go of them in close`)
  return undefined
}

/** Each throws if the game falls short. One that cannot check anything returns why. */
export const CONFORMANCE: Record<string, (build: Build, game: GameInfo) => unknown> = {
  "its texts can be read": checkTexts,
  "the widest best leaves its start screen whole": checkWidestBest,
  "a paused round comes back whole, and the buttons are read in time": checkPausedRound,
  "the steps of its drawing add up to the whole picture": checkDrawing,
  "once closed, it leaves almost nothing on the heap": checkClosing,
}
