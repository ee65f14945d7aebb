import { expect, test } from "vitest"
import { playBytecode } from "../../sim/harness/on-bytecode"
import { buildFiles, filesOf, SHELL_GAME } from "../support/games"
// The firmware of 0.3.0 wrote these saves, so they are never rewritten.
import stored from "./saves-of-0.3.0.json"

test.each([
  ["Comet", SHELL_GAME],
  ["Catch", "test/samples/0.2.0/games/catch"],
  ["Reflex", "test/samples/0.2.0/games/reflex"],
])("%s builds without a word, and has its paused round and its record", (name, folder) => {
  const build = buildFiles(filesOf(folder))
  expect(build.game.warnings).toEqual([])
  const play = playBytecode(build, { name }, { saves: stored.saves })
  play.settle()
  const fields = Object.entries(play.state).map(([field, value]) => [field, value.buffer ? [...value] : value])
  expect(Object.fromEntries(fields)).toEqual(stored.games[name].state)
  play.choose("Scores")
  expect(play.sight.rows[0]).toContain(`${stored.games[name].best}`)
})
