import { Key } from "../../../hardware/keys"
import { COLUMNS } from "./field"
import { Report, type SnakeState } from "./state"
import { setStep } from "./trail"

export const START_LENGTH = 4
export const START_HEAD = 6 * COLUMNS + 16

export function layStraight(state: SnakeState): void {
  for (let part = 0; part < START_LENGTH; part++) {
    state.cells[START_HEAD - part] = 1
    setStep(state.trail, part, state.heading)
  }
}

/** For a start to the left. */
export function swapEnds(state: SnakeState): void {
  state.head = state.tail
  state.tail = START_HEAD
  state.heading = state.aim = state.tailStep = Key.Left
  // Setting off to the left is a change of direction like any other.
  state.turns = 1
  state.report = Report.Swapped
  layStraight(state)
}
