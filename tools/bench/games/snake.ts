import type { Build } from "../../../sim/core/build"
import { steerOnTour, steerToFood } from "../../../sim/harness/games/snake/bot"
import type { SnakeView } from "../../../sim/harness/games/snake/index"
import { snake } from "../../../sim/harness/games/snake/index"
import { BUDGET, type Cost, type Figure, Meter, meanOf, type Trial, worstOf } from "../../../sim/harness/meter"
import type { BytecodePlay } from "../../../sim/harness/on-bytecode"
import { playBytecode } from "../../../sim/harness/on-bytecode"
import { CELLS } from "../../../src/games/snake/rules/field"
import type { SnakeState } from "../../../src/games/snake/rules/state"
import { Report } from "../../../src/games/snake/rules/state"
import { Phase } from "../../../src/shell/rules"

export type SnakePlay = BytecodePlay<SnakeState, SnakeView>

const MOVE_BUDGET = { bytes: 32, ms: 5 }
const HINT_BUDGET_MS = 25
const TURN_BUDGET_MS = 20
const BEAT_MOVES = 10_000
const STRAIGHT_MOVES = 192
/** Keeps the handheld awake, and changes nothing. */
const NUDGE_EVERY = 100

const MIXED_MOVES = 800
const CROSSING = [0, 0, 0, 1]
/** Enough for each part of a hint's cost to meet a collection of garbage, and a move. */
const HINTS = 150
/** Eating must be over well before the next move at the highest speed, which is 50 ms later. */
const MEAL_BUDGET_MS = 40

/** Its time runs from the start of the pass that has its tick, and so includes a reading of the buttons. */
export const moveFigures = (name: string, { bytes, shownMs }: Cost): Figure[] => [
  { name, value: bytes, unit: "bytes", budget: MOVE_BUDGET.bytes },
  { name, value: shownMs, unit: "ms", budget: MOVE_BUDGET.ms },
]

/** A snake somewhere on the tour, just after a move. There is no food, so that every move is plain. */
export function touring(build: Build, trial: Trial, length: number): SnakePlay {
  const play = playBytecode(build, snake, trial)
  play.command("food", undefined)
  play.command("tour", length, trial.seed % CELLS)
  steerOnTour(play)
  return play
}

function straightMove(build: Build, trial: Trial, steps: string): Cost {
  const play = playBytecode(build, snake, trial)
  play.command("food", undefined)
  // Every fourth column costs most, since a run there takes the panel's pointer into its next 16.
  play.command("snake", [4 * (trial.seed % 8) + 3, 0], steps)
  const meter = new Meter(play.handheld)
  play.wait(5)
  return meanOf(Array.from({ length: STRAIGHT_MOVES }, () => meter.cost(() => play.wait("250ms"))))
}

/** How far from its beat each move's bytes had left the bus, counting from the key that started the game. */
function beatError(build: Build, trial: Trial): number {
  const play = playBytecode(build, snake, trial)
  const { handheld } = play
  play.command("food", undefined)
  const beat = play.param("START_BEAT_MS")
  const start = handheld.time
  let { head } = play.state
  let moves = 0
  let worst = 0
  handheld.onPass = (pass) => {
    if (!pass.isBusy || !play.status.waiting || play.state.head === head) return
    head = play.state.head
    worst = Math.max(worst, Math.abs(handheld.bus.lastDataAt - (start + ++moves * beat)))
  }
  while (moves < BEAT_MOVES) {
    play.tap("right")
    play.wait(`${NUDGE_EVERY * beat + 30}ms`)
  }
  return worst
}

/** The plain moves of a player who heads for the food, up to length 50. */
function mixedMove(play: SnakePlay): Cost {
  const meter = new Meter(play.handheld)
  const costs: Cost[] = []
  while (costs.length < MIXED_MOVES) {
    const before = play.state
    if (before.phase !== Phase.Playing || before.length >= 50 || before.hanging) {
      play.command("snake", [5, 5], "rrr")
      play.command("set", { eaten: 0 })
      play.wait(5)
      continue
    }
    const keys = play.handheld.events.length
    const cost = meter.cost(() => {
      steerToFood(play)
      play.until(() => play.sight.flushed)
    })
    const isPlain = !before.bonusMoves && play.state.score === before.score && !play.state.hanging
    if (isPlain && play.handheld.events.length === keys && before.report === Report.Moved) costs.push(cost)
    // Tunes and a key's release are no part of a move.
    else play.wait(4)
  }
  return meanOf(costs)
}

export interface TimedHint {
  ms: number
  metMove: boolean
}

export function hintFigures(hints: TimedHint[]): Figure[] {
  const times = (metMove: boolean): number[] => hints.filter((hint) => hint.metMove === metMove).map(({ ms }) => ms)
  return [
    worstOf("key to a hint", times(false), HINT_BUDGET_MS),
    // A move keeps its beat, so the hint waits for it.
    worstOf("the same just as a move is due", times(true), BUDGET.hintMs),
  ]
}

/** Each refusal in turn: at every phase of the beat, and then each just as a move is due. */
function timeHints(build: Build, trial: Trial): TimedHint[] {
  const play = playBytecode(build, snake, trial)
  const { handheld } = play
  const meter = new Meter(handheld)
  play.command("food", undefined)
  const [startedAt, beat] = [handheld.time, play.param("START_BEAT_MS")]
  const isMoveDue = (): boolean => (handheld.time - startedAt) % beat === 0
  play.tap("right")
  return Array.from({ length: 2 * HINTS }, (_, count) => {
    const key = count % 2 ? "other" : "left"
    play.wait(20 + (count % 7))
    if (count >= HINTS) play.until(isMoveDue)
    const { time: start, sampledAt, bus } = handheld
    const metMove = isMoveDue()
    meter.keyToPixel(
      () => play.press(key),
      () => bus.lastStatusAt > start,
    )
    play.release(key)
    // A move that follows at once is no part of it.
    return { ms: bus.lastStatusAt - sampledAt, metMove }
  })
}

/** From the start of its pass to its last byte, up to the end of the game, where free cells are hardest to find. */
function mealsMs(play: SnakePlay): number[] {
  const { handheld } = play
  play.command("tour", 340)
  play.command("food", [1, 11])
  const meals: number[] = []
  let { head, length } = play.state
  let movedAt = 0
  const { onPass } = handheld
  handheld.onPass = (pass) => {
    onPass?.(pass)
    if (!pass.isBusy || play.state.head === head) return
    head = play.state.head
    movedAt = pass.start + pass.ms - pass.wholeMs
  }
  while (play.state.phase === Phase.Playing) {
    steerOnTour(play)
    play.until(() => play.status.waiting)
    if (play.state.length > length && play.state.phase === Phase.Playing) meals.push(handheld.bus.lastDataAt - movedAt)
    length = play.state.length
  }
  play.wait("1s")
  return meals
}

export function benchSnake(build: Build, trial: Trial): Figure[] {
  const play = touring(build, trial, 40)
  const meter = new Meter(play.handheld)
  play.command("snake", [0, 5], "rrr")
  play.wait(4)
  const turn = meter.cost(() => play.tap("up"))

  const meals = mealsMs(play)

  return [
    ...moveFigures("a move in mixed play", mixedMove(playBytecode(build, snake, trial))),
    ...moveFigures("the same on an SH1106", mixedMove(playBytecode(build, snake, { ...trial, chip: "sh1106" }))),
    ...moveFigures(
      "the same with free crossing",
      mixedMove(playBytecode(build, snake, { ...trial, options: CROSSING })),
    ),
    ...moveFigures("a move straight across", straightMove(build, trial, "rrrrrrr")),
    ...moveFigures("a move straight down", straightMove(build, trial, "ddddddd")),
    ...moveFigures("a move straight up", straightMove(build, trial, "uuuuuuu")),
    { name: "a key that turns, down and up", value: turn.ms, unit: "ms", budget: TURN_BUDGET_MS },
    { name: "eating, at worst", value: Math.max(...meals), unit: "ms", budget: MEAL_BUDGET_MS },
    ...hintFigures(timeHints(build, trial)),
    { name: "beat error over 10,000 moves", value: beatError(build, trial), unit: "ms", budget: BUDGET.beatErrorMs },
    ...meter.limits(),
  ]
}
