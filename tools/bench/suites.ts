import type { Build } from "../../sim/core/build"
import type { Figure, Trial } from "../../sim/harness/meter"
import { benchConsole } from "./console"
import { benchBlocks } from "./games/blocks"
import { benchGoose } from "./games/goose"
import { benchNavigator } from "./games/navigator"
import { benchSnake, moveFigures } from "./games/snake"
import type { MoveRow } from "./moves"

type Suite = (build: Build, trial: Trial) => Figure[]

export const OFFLINE_SUITES: Record<string, Suite> = {
  Snake: benchSnake,
  Blocks: benchBlocks,
  Goose: benchGoose,
  Navigator: benchNavigator,
  Console: benchConsole,
}

export function figuresOfMoves(rows: MoveRow[]): Figure[] {
  return rows.flatMap(({ length, ours }) => moveFigures(`a move at length ${length}`, ours))
}

/** A budget must also hold on the slowest clock that a chip is likely to have, with a tenth more time. */
export const CLOCKS = [
  { mips: 60, allowance: 1 },
  { mips: 52, allowance: 1.1 },
]

/** A figure without a budget counts as over it, and so does one that was not measured. */
export function overBudget(figures: Figure[], { allowance } = CLOCKS[0]): Figure[] {
  return figures.filter(({ value, unit, budget = Number.NaN }) => {
    const isTime = unit === "ms" || unit === "%"
    return !(value > 0 && value <= budget * (isTime ? allowance : 1))
  })
}
