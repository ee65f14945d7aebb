import { Key, OPPOSITE } from "../../../hardware/keys"
import { Action } from "../../../shell/input"
import { NO_TABLE, Phase, type Rules } from "../../../shell/rules"
import { CELLS, COLUMNS, EDGE_BITS, EDGES, NOWHERE, neighbour, STRIDES, WALL } from "./field"
import { placeBonus, placeFood, removeBonus } from "./food"
import { forEachWall } from "./mazes"
import { Hint, Report, type SnakeState } from "./state"
import { FOUR_STEPS, STEPS_PER_BYTE, setStep, stepAt, TRAIL_BYTES } from "./trail"

export const START_LENGTH = 4
export const START_HEAD = 6 * COLUMNS + 16
export const START_BEAT_MS = 250
export const FASTEST_BEAT_MS = 100
export const BEAT_PER_LEVEL_MS = 20
export const BEAT_PER_STAGE_MS = 10
export const FOODS_PER_STAGE = 5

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
    cells: Buffer.alloc(CELLS),
    trail: Buffer.alloc(TRAIL_BYTES),
    length: START_LENGTH,
    cruising: false,
    food: NOWHERE,
    beat: 0,
    phase: Phase.Waiting,
    hint: Hint.Start,
    score: 0,
    held: 0,
    seed,
    table: options[Option.FreeCrossing] ? NO_TABLE : options[Option.Maze],
    heading: Key.Right,
    turns: 0,
    boostKey: NOWHERE,
    bonusMoves: 0,
    bonusOwed: false,
    freeCrossing: false,
    hanging: false,
    laterAim: Key.Right,
    eaten: 0,
    bonus: NOWHERE,
    room: 0,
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
  const cells = Buffer.alloc(CELLS)
  state.cells = cells
  state.room = CELLS
  forEachWall(options[Option.Maze], (cell: number, length: number): void => {
    state.room -= length
    for (const end = cell + length; cell < end; cell++) cells[cell] = WALL
  })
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

function layStraight(state: SnakeState): void {
  for (let part = 0; part < START_LENGTH; part++) {
    state.cells[START_HEAD - part] = 1
    setStep(state.trail, part, state.heading)
  }
}

function beatOf(state: SnakeState): number {
  const stages = Math.floor(state.eaten / FOODS_PER_STAGE)
  const beat = START_BEAT_MS - (state.level - 1) * BEAT_PER_LEVEL_MS - stages * BEAT_PER_STAGE_MS
  return Math.max(beat, FASTEST_BEAT_MS)
}

function start(state: SnakeState, key: Key): void {
  state.phase = Phase.Playing
  state.due = state.time + state.beat
  if (key !== Key.Left) return
  state.head = state.tail
  state.tail = START_HEAD
  state.heading = state.aim = state.tailStep = Key.Left
  // Setting off to the left is a change of direction like any other.
  state.turns = 1
  state.report = Report.Swapped
  layStraight(state)
}

function steer(state: SnakeState, key: Key): void {
  const backwards = (state.turns ? state.aim : state.heading) ^ OPPOSITE
  if (state.turns === state.maxTurns) state.hint = state.turns === 1 ? Hint.OneTurn : Hint.TwoTurns
  else if (key === backwards) state.hint = Hint.Opposite
  else {
    // The bonus's bar comes back with the score.
    if (state.hint && state.bonusMoves) state.report = Report.BonusAged
    state.hint = Hint.None
    if (key === state.aim) return
    if (state.turns++) state.laterAim = key
    else state.aim = key
  }
}

function isHeldLong(state: SnakeState, arrow: Key): boolean {
  return state.boostKey === arrow && (state.held & (1 << arrow)) !== 0
}

function pressKey(state: SnakeState, key: Key, action: Action): void {
  if (action !== Action.Pause) state.cruising = false
  if (action !== Action.Press) {
    if (action === Action.Long && key <= Key.Left && !isHeldLong(state, state.aim)) state.boostKey = key
    return
  }
  if (key === state.boostKey) state.boostKey = NOWHERE
  if (state.phase === Phase.Waiting) {
    if (key > Key.Left) return
    start(state, key)
    state.hint = Hint.None
    if (key === Key.Left) return
  }
  if (key > Key.Left) state.hint = Hint.Unsupported
  else steer(state, key)
}

function isFatal(state: SnakeState, cell: number): boolean {
  const content = state.cells[cell]
  // The cell that the tail is just leaving is free.
  return content === WALL || (content > 0 && !state.freeCrossing && cell !== state.tail)
}

function eat(state: SnakeState): void {
  state.report |= Report.Ate
  state.score += state.level
  state.length++
  if (++state.eaten % FOODS_PER_STAGE === 0) state.bonusOwed = true
  state.beat = beatOf(state)
  // The next food may be the last.
  state.peril = state.length === state.room - 1
  if (!placeFood(state)) state.phase = Phase.Won
  else if (state.length === state.room) {
    // Only a snake that crosses itself gets this long with cells to spare.
    state.food = NOWHERE
    state.phase = Phase.Won
  }
}

function ageBonus(state: SnakeState): void {
  state.report |= Report.BonusAged
  if (state.head === state.bonus) {
    state.score += state.bonusMoves * state.level
    state.report |= Report.AteBonus
    removeBonus(state)
  } else if (!--state.bonusMoves) removeBonus(state)
}

/** Before a fatal move the snake hangs for a beat, in which it may turn anew. */
function hangOrCrash(state: SnakeState): void {
  if (state.hanging) {
    state.phase = Phase.Lost
    state.report = Report.Crashed
  }
  state.peril = state.hanging = true
  state.cruising = false
  state.turns = 0
  state.due += state.beat
}

/** The ring has room for a whole byte of steps ahead of the head. */
function hasSpareSteps(state: SnakeState): boolean {
  return state.length + STEPS_PER_BYTE - 1 <= CELLS
}

/** What a move that is not cruising has to do before the head eats. `end` is its place in the trail. */
function beginMove(state: SnakeState, end: number): void {
  const aim = state.aim
  setStep(state.trail, end, aim)
  // Cruising writes only whole bytes, and counts on the rest of this one going straight on.
  if (hasSpareSteps(state)) while (++end % STEPS_PER_BYTE) setStep(state.trail, end, aim)
  if (state.peril) {
    state.hanging = false
    state.peril = state.length >= state.room - 1
  }
  state.heading = aim
  if (state.turns && --state.turns) state.aim = state.laterAim
  if (state.bonusMoves) ageBonus(state)
}

function finishMove(state: SnakeState): void {
  if (state.bonusOwed) placeBonus(state)
  const isBoosted = isHeldLong(state, state.heading)
  state.due = state.time + (isBoosted ? state.beat >> 1 : state.beat)
  const isBusy = isBoosted || state.turns || state.peril || state.bonusMoves || state.bonusOwed
  state.cruising = !isBusy && hasSpareSteps(state)
}

// Most moves are cruising, and have a tight budget. So their way through here makes no call unless it crosses
// an edge, and reads few fields. Nested `if`s compile to less than `&&`.
function move(state: SnakeState): void {
  const aim = state.aim
  const head = state.head
  let next = head + STRIDES[aim]
  if ((head & EDGE_BITS[aim]) === EDGES[aim]) next = neighbour(head, aim)
  const cells = state.cells
  const parts = cells[next]
  if (parts) {
    if (isFatal(state, next)) {
      hangOrCrash(state)
      return
    }
  }

  state.report = Report.Moved
  state.head = next
  cells[next] = parts + 1
  const trail = state.trail
  let trailStart = state.trailStart
  let end = trailStart + state.length - 1
  if (end >= CELLS) end -= CELLS
  const cruising = state.cruising
  if (cruising) {
    if (!(end & 3)) trail[end >> 2] = aim * FOUR_STEPS
  } else beginMove(state, end)

  if (next === state.food) eat(state)
  else {
    const tail = state.tail
    const step = state.tailStep
    cells[tail] = cells[tail] - 1
    if ((tail & EDGE_BITS[step]) === EDGES[step]) state.tail = neighbour(tail, step)
    else state.tail = tail + STRIDES[step]
    trailStart += 1
    if (trailStart === CELLS) trailStart = 0
    state.trailStart = trailStart
    // This is `stepAt`.
    state.tailStep = (trail[trailStart >> 2] >> ((trailStart & 3) << 1)) & 3
    if (cruising) {
      state.due = state.time + state.beat
      return
    }
  }
  finishMove(state)
}

export const snakeRules: Rules<SnakeState> = {
  create: createSnake,
  key: pressKey,
  tick: move,
  startsItself: true,
  derived: "head heading cruising tailStep cells beat boostKey freeCrossing room level maxTurns laid",
  rebuild,
}
