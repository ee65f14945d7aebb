import { Phase } from "../../../shell/rules"
import { CELLS, NOWHERE, neighbour, WALL } from "./field"
import { ageBonus, placeBonus, placeFood } from "./food"
import { beatOf, FOODS_PER_STAGE, isHeldLong } from "./pace"
import { Report, type SnakeState } from "./state"
import { setStep, stepAt } from "./trail"

/** One beat of the game. */
export function move(state: SnakeState): void {
  const next = neighbour(state.head, state.aim)
  if (isFatal(state, next)) hangOrCrash(state)
  else {
    moveHead(state, next)
    if (state.bonusMoves) ageBonus(state)
    if (next === state.food) eat(state)
    else moveTail(state)
    if (state.bonusOwed) placeBonus(state)
  }
  const isBoosted = !state.hanging && isHeldLong(state, state.heading)
  state.due = state.time + (isBoosted ? state.beat >> 1 : state.beat)
  // The next move may end the game: by a crash, or with the last food.
  state.peril = state.hanging || state.length >= state.room - 1
}

function isFatal(state: SnakeState, cell: number): boolean {
  const parts = state.cells[cell]
  if (!parts) return false
  // The cell that the tail is just leaving is free.
  return parts === WALL || (!state.freeCrossing && cell !== state.tail)
}

/** Before a fatal move the snake hangs for a beat, in which it may turn anew. */
function hangOrCrash(state: SnakeState): void {
  if (state.hanging) {
    state.phase = Phase.Lost
    state.report = Report.Crashed
  }
  state.hanging = true
  state.turns = 0
}

function moveHead(state: SnakeState, cell: number): void {
  const { aim, cells } = state
  setStep(state.trail, (state.trailStart + state.length - 1) % CELLS, aim)
  cells[cell] += 1
  state.head = cell
  state.heading = aim
  state.hanging = false
  state.report = Report.Moved
  // If two turns were waiting, the second is the next.
  if (state.turns && --state.turns) state.aim = state.laterAim
}

function moveTail(state: SnakeState): void {
  const { tail, cells } = state
  cells[tail] -= 1
  state.tail = neighbour(tail, state.tailStep)
  state.trailStart = (state.trailStart + 1) % CELLS
  state.tailStep = stepAt(state.trail, state.trailStart)
}

function eat(state: SnakeState): void {
  state.report |= Report.Ate
  state.score += state.level
  state.length++
  if (++state.eaten % FOODS_PER_STAGE === 0) state.bonusOwed = true
  state.beat = beatOf(state)
  // A snake that crosses itself may get as long as the field with cells to spare.
  if (!placeFood(state) || state.length === state.room) {
    state.food = NOWHERE
    state.phase = Phase.Won
  }
}
