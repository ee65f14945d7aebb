import type { Build } from "../../sim/core/build"
import { MOVE_BUDGET } from "../../sim/harness/games/snake/bench"
import type { Figure } from "../../sim/harness/meter"
import { findGameTools } from "../game-tools"
import { benchConsole } from "./console"
import type { MoveRow } from "./moves"

type Suite = (build: Build, seed: number) => Figure[]

/** The console's, and that of each game in the build which has a sim/harness/games/FOLDER/bench.ts. */
export async function findSuites(build: Build): Promise<Record<string, Suite>> {
  const suites = Object.entries(await findGameTools<Record<string, Suite>>(build, "bench.ts")).flatMap(
    ([game, exported]) =>
      Object.entries(exported).flatMap(([name, suite]) => (name.startsWith("bench") ? [[game, suite]] : [])),
  )
  return { ...Object.fromEntries(suites), Console: benchConsole }
}

export function figuresOfMoves(rows: MoveRow[]): Figure[] {
  return rows.flatMap(({ length, ours }) =>
    (["bytes", "ms"] as const).map((unit) => ({
      name: `a move at length ${length}`,
      value: ours[unit],
      unit,
      budget: MOVE_BUDGET[unit],
    })),
  )
}

/** A figure without a budget counts as over it, and so does one that was not measured. */
export function overBudget(figures: Figure[]): Figure[] {
  return figures.filter(({ value, budget }) => !(value > 0 && value <= (budget ?? Number.NaN)))
}
