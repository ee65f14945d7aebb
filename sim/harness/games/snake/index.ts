import { CELLS, COLUMNS, NOWHERE, neighbour, ROWS, WALL } from "../../../../src/games/snake/rules/field"
import { BONUS_MOVES, placeFood } from "../../../../src/games/snake/rules/food"
import { HINTS, snakeRules } from "../../../../src/games/snake/rules/index"
import * as pace from "../../../../src/games/snake/rules/pace"
import { START_HEAD, START_LENGTH } from "../../../../src/games/snake/rules/start"
import { Hint, type SnakeState } from "../../../../src/games/snake/rules/state"
import { setStep, stepAt } from "../../../../src/games/snake/rules/trail"
import type { Key } from "../../../../src/hardware/keys"
import { Phase } from "../../../../src/shell/rules"
import { KEY_NAMES, type KeyName } from "../../../core/controls"
import type { SubjectWithRules } from "../../subject"
import { tourStep } from "./bot"

export type Point = [x: number, y: number]

export interface SnakeView {
  x: number
  y: number
  direction: KeyName
  /** From the head to the tail. */
  body: () => Point[]
  hintText: string
}

const pointOf = (cell: number): Point => [cell % COLUMNS, Math.floor(cell / COLUMNS)]
const cellOf = ([x, y]: Point): number => y * COLUMNS + x

function bodyOf(state: SnakeState): Point[] {
  const cells = [state.tail]
  for (let part = 0; part < state.length - 1; part++)
    cells.push(neighbour(cells[part], stepAt(state.trail, (state.trailStart + part) % CELLS)))
  return cells.reverse().map(pointOf)
}

/** A running snake, a whole beat before its next move. Steps lead from the tail to the head. */
function lay(state: SnakeState, tail: number, steps: Key[]): void {
  state.cells.forEach((content, cell) => {
    if (content !== WALL) state.cells[cell] = 0
  })
  state.head = state.tail = tail
  state.tailStep = steps[0]
  state.cells[tail] = 1
  for (const [part, step] of steps.entries()) {
    state.heading = state.aim = step
    setStep(state.trail, part, step)
    state.head = neighbour(state.head, step)
    state.cells[state.head]++
  }
  Object.assign(state, { length: steps.length + 1, trailStart: 0, turns: 0, hanging: false, hint: Hint.None })
  state.peril = state.length >= state.room - 1
  Object.assign(state, { phase: Phase.Playing, due: state.time + state.beat, bonus: NOWHERE, bonusMoves: 0 })
  if (state.cells[state.food]) placeFood(state)
}

export const snake: SubjectWithRules<SnakeState, SnakeView> = {
  name: "Snake",
  rules: snakeRules,
  params: { ...pace, START_HEAD, START_LENGTH, COLUMNS, ROWS, CELLS, BONUS_MOVES },
  commands: {
    /** `steps` has a letter of "urdl" for each step from the tail. */
    snake: (state, tail: Point, steps: string) =>
      lay(
        state,
        cellOf(tail),
        [...steps].map((step) => "urdl".indexOf(step)),
      ),
    /** A snake of some length on the tour that `steerOnTour` follows. */
    tour: (state, length: number, tail: number = 0) => {
      let cell = tail
      const steps = Array.from({ length: length - 1 }, () => {
        const step = tourStep(cell)
        cell = neighbour(cell, step)
        return step
      })
      lay(state, tail, steps)
    },
    food: (state, at: Point | undefined) => {
      state.food = at ? cellOf(at) : NOWHERE
    },
    set: (state, fields: Partial<SnakeState>) => void Object.assign(state, fields),
  },
  observe: (state) => {
    const [x, y] = pointOf(state.head)
    return { x, y, direction: KEY_NAMES[state.heading], body: () => bodyOf(state), hintText: HINTS[state.hint] }
  },
}

export { steerOnTour } from "./bot"
