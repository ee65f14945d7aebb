import { Phase } from "../../../shell/rules"
import { CELLS, EDGE_BITS, EDGES, NOWHERE, neighbour, STRIDES, WALL } from "./field"
import { placeBonus, placeFood, removeBonus } from "./food"
import { beatOf, FOODS_PER_STAGE, isHeldLong } from "./pace"
import { Report, type SnakeState } from "./state"
import { FOUR_STEPS, STEPS_PER_BYTE, setStep } from "./trail"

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
export function move(state: SnakeState): void {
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
