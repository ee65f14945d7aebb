import type { Build } from "../../sim/core/build"
import { benchBlocks } from "./games/blocks"
import { benchGoose } from "./games/goose"
import { benchNavigator } from "./games/navigator"
import { benchSnake } from "./games/snake"
import type { Figure } from "./meter"
import { MOVE_BUDGET, type MoveRow } from "./moves"
import { benchShell } from "./shell"

export const SUITES: Record<string, (build: Build, seed: number) => Figure[]> = {
  Snake: benchSnake,
  Blocks: benchBlocks,
  Goose: benchGoose,
  Navigator: benchNavigator,
  Shell: benchShell,
}

export function figuresOfMoves(rows: MoveRow[]): Figure[] {
  return rows.flatMap(({ length, ours }) =>
    (["bytes", "instructions"] as const).map((unit) => ({
      name: `a move at length ${length}`,
      value: ours[unit],
      unit,
      budget: MOVE_BUDGET[unit],
    })),
  )
}

export function overBudget(figures: Figure[]): Figure[] {
  return figures.filter(({ value, budget }) => !(value <= (budget ?? Number.POSITIVE_INFINITY)))
}
