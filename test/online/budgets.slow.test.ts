import { expect, test } from "vitest"
import { benchOnline } from "../../tools/bench/races"
import { benchRanked } from "../../tools/bench/ranked"
import { overBudget } from "../../tools/bench/suites"
import { loadBuild } from "../../tools/load-build"
import { Episode } from "../../tools/soak/episode"
import { runOnline } from "../../tools/soak/online"
import { findScreens } from "../../tools/soak/screens"

test("online play meets its budgets", async () => {
  const figures = await benchOnline(loadBuild(), { seed: 2027, mips: 60 })
  expect(figures.length).toBeAbove(15)
  expect(overBudget(figures)).toEqual([])
})

test.each([
  [3, "online race"],
  [1, "Snake: playing"],
  [5, "Blocks: playing"],
])(
  "five virtual minutes of monkey %i online, on a stormy network, reach %s and break no invariant",
  async (seed, screen) => {
    const build = loadBuild()
    const screens = findScreens(build)
    const findings = { screens: new Map(), powerCycles: 0, cuts: {}, peakHeap: 0, longestUnreadMs: 0 }
    await runOnline(build, { seed }, 5 * 60_000, (setup) => new Episode(build, setup, screens, findings))
    expect([...findings.screens.keys()]).toEqual(expect.arrayContaining(["online menu", screen, "online notice"]))
  },
)

test("a ranked round meets the budgets of offline play", async () => {
  const figures = await benchRanked(loadBuild(), { seed: 2027, mips: 60 })
  expect([figures.length, overBudget(figures)]).toEqual([8, []])
})
