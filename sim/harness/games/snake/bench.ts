import { CELLS } from "../../../../src/games/snake/rules/field"
import type { SnakeState } from "../../../../src/games/snake/rules/state"
import { Report } from "../../../../src/games/snake/rules/state"
import { Phase } from "../../../../src/shell/rules"
import type { Build } from "../../../core/build"
import { BUDGET, type Cost, type Figure, Meter, meanOf, type Trial } from "../../meter"
import type { BytecodePlay } from "../../on-bytecode"
import { playBytecode } from "../../on-bytecode"
import { steerOnTour, steerToFood } from "./bot"
import type { SnakeView } from "./index"
import { snake } from "./index"

export type SnakePlay = BytecodePlay<SnakeState, SnakeView>

const MOVE_BUDGET = { bytes: 32, ms: 4 }
export const HINT_BUDGET_MS = 25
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

/** Each refusal in turn, at every phase of the beat. */
function worstHintMs(build: Build, trial: Trial): number {
  const play = playBytecode(build, snake, trial)
  const meter = new Meter(play.handheld)
  play.command("food", undefined)
  play.tap("right")
  const { bus } = play.handheld
  let worst = 0
  for (let count = 0; count < HINTS; count++) {
    const key = count % 2 ? "other" : "left"
    const { time: start, sampledAt } = play.handheld
    meter.keyToPixel(
      () => play.press(key),
      () => bus.lastStatusAt > start,
    )
    // The move that may follow at once is no part of it.
    worst = Math.max(worst, bus.lastStatusAt - sampledAt)
    play.release(key)
    play.wait(20 + (count % 7))
  }
  return worst
}

export function benchSnake(build: Build, trial: Trial): Figure[] {
  const play = touring(build, trial, 40)
  const meter = new Meter(play.handheld)
  play.command("snake", [0, 5], "rrr")
  play.wait(4)
  const turn = meter.cost(() => play.tap("up"))

  // To the end of the game, where finding a free cell for food and bonus is hardest.
  play.command("tour", 340)
  play.command("food", [1, 11])
  const meals: Cost[] = []
  while (play.state.phase === Phase.Playing) {
    const { length } = play.state
    const cost = meter.cost(() => {
      steerOnTour(play)
      play.wait(3)
    })
    if (play.state.length > length && play.state.phase === Phase.Playing) meals.push(cost)
  }
  play.wait("1s")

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
    { name: "eating, at worst", value: Math.max(...meals.map(({ ms }) => ms)), unit: "ms", budget: MEAL_BUDGET_MS },
    { name: "key to a hint, at worst", value: worstHintMs(build, trial), unit: "ms", budget: HINT_BUDGET_MS },
    { name: "beat error over 10,000 moves", value: beatError(build, trial), unit: "ms", budget: BUDGET.beatErrorMs },
    ...meter.limits(),
  ]
}
