import * as rules from "../../../../src/games/goose/rules/index"
import { GOAL, type GooseState } from "../../../../src/games/goose/rules/state"
import { statusText } from "../../../../src/games/goose/rules/text"
import { randomBelow } from "../../../../src/shell/random"
import { Phase } from "../../../../src/shell/rules"
import type { SubjectWithRules } from "../../subject"
import type { GooseView } from "./view"

export { finishThrow, playToEnd } from "./bot"
export type { GoosePlay, GooseView } from "./view"

/** Values of the options. */
export const TWO_PEOPLE = [0, 1]
export const FOUR_PEOPLE = [0, 1, 1, 1]
export const FOUR_COMPUTERS = [1, 0, 2, 2]

/** The firmware has no loaded dice, so this finds a seed that throws the wanted ones. */
function loadDice(state: GooseState, ...dice: number[]): void {
  if (dice.length > 6 || dice.some((pips) => ![1, 2, 3, 4, 5, 6].includes(pips)))
    throw new Error(`Give up to six dice of 1 to 6, not ${dice}`)
  for (state.seed = 0; ; state.seed++) {
    const source = { seed: state.seed }
    if (dice.every((pips) => randomBelow(source, 6) + 1 === pips)) return
  }
}

export const goose: SubjectWithRules<GooseState, GooseView> = {
  name: "Goose",
  rules: rules.gooseRules,
  params: { ...rules, GOAL },
  commands: {
    dice: loadDice,
    /** Puts the tokens on squares, seat by seat, as if each had been thrown for before. */
    squares: (state, ...squares: number[]) => {
      state.squares.set(squares)
      state.throws.fill(1, 0, squares.length)
    },
    set: (state, fields: Partial<GooseState>) => void Object.assign(state, fields),
  },
  observe: (state) => {
    const [newsText, turnText = ""] = statusText(state).split("\n")
    const awaitsPerson = state.phase === Phase.Playing && rules.awaitsPerson(state)
    return { newsText, turnText, awaitsPerson, over: state.phase > Phase.Playing }
  },
}
