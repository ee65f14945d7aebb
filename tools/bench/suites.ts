import type { Build } from "../../sim/core/build"
import { moveFigures } from "../../sim/harness/games/snake/bench"
import type { Figure, Trial } from "../../sim/harness/meter"
import { findGameTools } from "../game-tools"
import { benchConsole } from "./console"
import type { MoveRow } from "./moves"

type Suite = (build: Build, trial: Trial) => Figure[]

/** The console's, and that of each game in the build which has a sim/harness/games/FOLDER/bench.ts. */
export async function findSuites(build: Build): Promise<Record<string, Suite>> {
  const suites = Object.entries(await findGameTools<Record<string, Suite>>(build, "bench.ts")).flatMap(
    ([game, exported]) =>
      Object.entries(exported).flatMap(([name, suite]) => (name.startsWith("bench") ? [[game, suite]] : [])),
  )
  return { ...Object.fromEntries(suites), Console: benchConsole }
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
  return figures.filter(({ value, unit, budget = Number.NaN, ceiling = budget }) => {
    const isTime = unit === "ms" || unit === "%"
    return !(value > 0 && value <= ceiling * (isTime ? allowance : 1))
  })
}
