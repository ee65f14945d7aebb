import { expect, test } from "vitest"
import { playBytecode } from "../../sim/harness/on-bytecode"
import { buildFiles, expectOneProblem, filesOf, reflexFiles, SHELL_GAME } from "../support/games"
// The firmware of 0.3.0 wrote these saves, so they are never rewritten.
import stored from "./saves-of-0.3.0.json"

test.each([
  ["Comet", () => filesOf(SHELL_GAME)],
  ["Catch", () => filesOf("test/samples/0.2.0/games/catch")],
  ["Reflex", reflexFiles],
])("%s builds without a word, and has its paused round and its record", (name, files) => {
  const build = buildFiles(files())
  expect(build.game.warnings).toEqual([])
  const play = playBytecode(build, { name }, { saves: stored.saves })
  play.settle()
  const fields = Object.entries(play.state).map(([field, value]) => [field, value.buffer ? [...value] : value])
  expect(Object.fromEntries(fields)).toEqual(stored.games[name].state)
  play.choose("Scores")
  expect(play.sight.rows[0]).toContain(`${stored.games[name].best}`)
})

test.each(["game: Game<State>", "game"])("%s with a plain is told what to do", (declaration) => {
  const files = filesOf(
    SHELL_GAME,
    ["index.ts", "game: Game<State>", declaration],
    ["index.ts", "version: 1,", "version: 1,\n  plain: { forReport: 1, draw: async (): Promise<void> => {} },"],
  )
  expectOneProblem(files, ["index.ts", "plain:"], "Delete it, and let draw handle that report too.")
})
