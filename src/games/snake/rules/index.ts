import { Key } from "../../../hardware/keys"
import { NO_TABLE, Phase, type Rules } from "../../../shell/rules"
import { CELLS, NOWHERE, neighbour } from "./field"
import { placeFood } from "./food"
import { layWalls } from "./mazes"
import { move } from "./move"
import { beatOf } from "./pace"
import { layStraight, START_HEAD, START_LENGTH } from "./start"
import { Hint, type SnakeState } from "./state"
import { pressKey } from "./steer"
import { stepAt, TRAIL_BYTES } from "./trail"

export enum Option {
  Maze,
  Speed,
  QueuedTurns,
  FreeCrossing,
}

/** In the order of `Hint`. */
export const HINTS = [
  "",
  "Not possible to immediately go to opposite direction!",
  "Only one direction change per move is allowed",
  "Key is not supported!",
  "Only two direction changes can wait their turn",
  "Press any arrow key to start game!",
]

/** `rebuild` lays so many parts of the snake at a time. */
const PARTS_PER_CALL = 32

function createSnake(options: Buffer, seed: number): SnakeState {
  // The runtime finds a field by searching from the first, so those that every move needs lead.
  const state: SnakeState = {
    report: 0,
    due: 0,
    time: 0,
    head: START_HEAD,
    tail: START_HEAD - START_LENGTH + 1,
    tailStep: Key.Right,
    trailStart: 0,
    peril: false,
    aim: Key.Right,
    heading: Key.Right,
    cells: Buffer.alloc(CELLS),
    trail: Buffer.alloc(TRAIL_BYTES),
    length: START_LENGTH,
    hanging: false,
    phase: Phase.Waiting,
    hint: Hint.Start,
    score: 0,
    food: NOWHERE,
    beat: 0,
    turns: 0,
    boostKey: NOWHERE,
    bonusMoves: 0,
    bonusOwed: false,
    room: 0,
    freeCrossing: false,
    held: 0,
    seed,
    table: options[Option.FreeCrossing] ? NO_TABLE - options[Option.Maze] : options[Option.Maze],
    laterAim: Key.Right,
    eaten: 0,
    bonus: NOWHERE,
    level: 0,
    maxTurns: 0,
    laid: 0,
    options: Buffer.from([options[0], options[1], options[2], options[3]]),
  }
  applyOptions(state)
  layStraight(state)
  placeFood(state)
  return state
}

/** Leaves a field that holds only the maze's walls. */
function applyOptions(state: SnakeState): void {
  const options = state.options
  state.cells = Buffer.alloc(CELLS)
  state.room = CELLS - layWalls(state.cells, options[Option.Maze])
  state.level = options[Option.Speed] + 1
  state.maxTurns = options[Option.QueuedTurns] + 1
  state.freeCrossing = options[Option.FreeCrossing] !== 0
  state.beat = beatOf(state)
}

/** Walks a restored snake from its tail to its head. */
function rebuild(state: SnakeState): boolean {
  let laid = state.laid
  if (!laid) {
    applyOptions(state)
    state.head = state.tail
    state.tailStep = stepAt(state.trail, state.trailStart)
    state.cells[state.tail] = state.laid = 1
    return true
  }
  const { cells, trail, trailStart, length } = state
  let { head, heading } = state
  for (const end = Math.min(length, laid + PARTS_PER_CALL); laid < end; laid++) {
    heading = stepAt(trail, (trailStart + laid - 1) % CELLS)
    head = neighbour(head, heading)
    cells[head] = cells[head] + 1
  }
  state.head = head
  state.heading = heading
  state.laid = laid < length ? laid : 0
  return laid < length
}

export const snakeRules: Rules<SnakeState> = {
  create: createSnake,
  key: pressKey,
  tick: move,
  startsItself: true,
  ignoresRepeats: true,
  derived: "head heading tailStep cells beat boostKey freeCrossing room level maxTurns laid",
  rebuild,
}
