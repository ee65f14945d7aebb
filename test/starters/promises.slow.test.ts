import { readFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, test } from "vitest"
import { freeBytes } from "../../builder/costs"
import { STARTERS } from "../../builder/project"
import { ROOT } from "../../tools/paths"
import { cli, scratch } from "../support/cli"
import { buildWith, copyOfGame, edit } from "../support/games"

describe.each(STARTERS)("%s", (starter) => {
  test("is ranked with one line, and then fits beside Snake, Blocks, Goose and online play", async () => {
    const folder = copyOfGame(`starters/${starter}`)
    edit(join(folder, "index.ts"), "makeGame({\n", "makeGame({\n  ranked: true,\n")
    const { games, costs, warnings } = await buildWith(["snake", "blocks", "goose", folder])
    expect(games.map(({ kind }) => kind)).toEqual(["built-in", "built-in", "built-in", "kit"])
    expect(games[3].ranked.fingerprint).toMatch(/^\w+$/)
    expect(costs.online).toBeAbove(0)
    // A pupil's additions need room too.
    expect(freeBytes(costs)).toBeAbove(4000)
    expect(warnings).toEqual([])
  })

  test("becomes a folder whose own tests pass", async () => {
    const home = scratch()
    expect(await cli(["new", "my-game", "--from", starter], home)).toMatchObject({ code: 0 })
    const { code, stdout, stderr } = await cli(["test", "--games", "snake,."], join(home, "my-game"), {
      env: { NO_COLOR: "1" },
    })
    expect(code, stdout + stderr).toBe(0)
    expect(stdout).toMatch(/Tests +8 passed/)
  })
})

test("all four fit on one board, and each can be played there", async () => {
  const build = await buildWith(STARTERS.map((starter) => copyOfGame(`starters/${starter}`)))
  expect(build.games).toHaveLength(4)
  expect(build.warnings).toEqual([])
})

test.each([
  ["runner", 50],
  ["platformer", 100],
])("%s has at most %i lines of code, none wider than 120 letters", (starter, most) => {
  const lines = readFileSync(join(ROOT, "starters", starter, "index.ts"), "utf8").split("\n")
  expect(lines.filter((line) => !/^\s*(\/\/|$)/.test(line)).length).toBeAtMost(most)
  expect(lines.filter((line) => line.length > 120)).toEqual([])
})
