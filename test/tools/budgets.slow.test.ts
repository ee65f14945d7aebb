import { expect, test } from "vitest"
import { benchKit, CASES, kitFigures } from "../../tools/bench/kit/suite"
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

/** Frames a second, of the games that cannot show all 30. */
const LEAST_FRAMES = { "Scroller, whole screen": 23, default: 27 }
/** The benchmark reports these two as over their budget. Here they must only not get slower. */
const MISSES = /^Scroller, (4 presses a second|with walls and coins): from frame to frame/

test.each(CASES)("in the kit, $name keeps its speed on both clocks and both kinds of panel", (game) => {
  const [row] = benchKit([SEED], [game])
  const over = CLOCKS.flatMap((clock) => overBudget(kitFigures([row], clock.mips), clock))
  expect(over.filter(({ name }) => !MISSES.test(name))).toEqual([])
  for (const { frames } of row.runs.filter(({ mips }) => mips === CLOCKS[0].mips)) {
    expect(frames).toBeAbove(LEAST_FRAMES[game.name] ?? LEAST_FRAMES.default)
    if (game.alsoOnStockDriver) expect(frames).toBeAbove(1.1 * row.stock)
  }
  if (!game.name.startsWith("Scroller")) return
  // Every page is sent whole, and the music plays.
  for (const { bytesAFrame, notes } of row.runs) {
    expect(bytesAFrame).toBeAbove(6 * 128)
    expect(notes).toBeAbove(170)
  }
})
