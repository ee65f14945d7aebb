import { expect, test } from "vitest"
import { overBudget } from "../../tools/bench/suites"
import { loadBuild } from "../../tools/load-build"
import { benchOnline } from "../../tools/online/bench"
import { Episode } from "../../tools/soak/episode"
import { runOnline } from "../../tools/soak/online"
import { findScreens } from "../../tools/soak/screens"

test("online play meets its budgets", async () => {
  const figures = await benchOnline(loadBuild(), { seed: 2027, mips: 60 })
  expect(figures.length).toBeAbove(15)
  expect(overBudget(figures)).toEqual([])
})

test("five virtual minutes of the monkey online, on a stormy network, break no invariant", async () => {
  const build = loadBuild()
  const screens = await findScreens(build)
  const findings = { screens: new Map(), powerCycles: 0, cuts: {}, peakHeap: 0, longestUnreadMs: 0 }
  await runOnline(build, { seed: 2 }, 5 * 60_000, (setup) => new Episode(build, setup, screens, findings))
  expect([...findings.screens.keys()]).toEqual(expect.arrayContaining(["online menu", "online race", "online notice"]))
})
