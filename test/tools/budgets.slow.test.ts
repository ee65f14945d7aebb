import { expect, test } from "vitest"
import { benchMoves } from "../../tools/bench/moves"
import { CLOCKS, figuresOfMoves, OFFLINE_SUITES, overBudget } from "../../tools/bench/suites"
import { loadBuild } from "../../tools/load-build"

// These are counts on a virtual clock, so they do not depend on the machine.
const SEED = 2027

test("a Snake move costs the same at any length, and under a sixth of the stock driver's time", async () => {
  const rows = await benchMoves(loadBuild(), { seed: SEED, mips: CLOCKS[0].mips })
  expect(overBudget(figuresOfMoves(rows))).toEqual([])
  for (const { ours, stock } of rows) expect(stock.ms / ours.shownMs).toBeAbove(6)
})

test.each(Object.keys(OFFLINE_SUITES))("%s meets its budgets", (suite) => {
  const figures = OFFLINE_SUITES[suite](loadBuild(), { seed: SEED, mips: CLOCKS[0].mips })
  expect(figures.length).toBeAbove(2)
  expect(overBudget(figures)).toEqual([])
})
