import { join } from "node:path"
import { expect, test, vi } from "vitest"
import { Handheld } from "../../../sim/core/handheld"
import { mergeImported } from "../../../sim/core/merge"
import { withRecord } from "../../../sim/core/records"
import { prepareExport } from "../../../sim/core/saves-text"
import { snake } from "../../../sim/harness/games/snake"
import { Sight } from "../../../sim/harness/sight"
import { readSavesFile } from "../../../sim/terminal/saves-file"
import { loadBuild } from "../../../tools/load-build"
import { ROOT } from "../../../tools/paths"
import { onBytecode } from "../../support/play"

const { games } = loadBuild()
const record = (key, bytes, version = 1) => withRecord({}, key, { version, data: new Uint8Array(bytes).fill(7) })
const SETTINGS = record("system", 8)

test("a link to an account is neither exported nor imported", () => {
  const other = { link: "02", ...SETTINGS }
  expect(prepareExport(other)).toEqual({ saves: SETTINGS })
  expect(mergeImported(games, { link: "01" }, other)).toEqual({ link: "01", ...SETTINGS })
})

test("an export leaves out and names what is damaged, and is refused if nothing is left", () => {
  const { "nav.p01": _, ...torn } = record("nav.p", 800, 2)
  expect(prepareExport({ ...torn, "snake.r": "00", ...SETTINGS })).toEqual({
    saves: SETTINGS,
    remark: "Left out as damaged: nav.p, snake.r.",
  })
  for (const saves of [{}, record("link", 48), record("snake.p", 0), torn]) {
    expect(() => prepareExport(saves)).toThrow("There are no saves to export.")
  }
})

test("a round whose migration fails is refused in a file, and in storage costs only itself", () => {
  const failing = games.map((game) => ({ ...game, migrations: { 1: () => ({}) } }))
  const saves = readSavesFile(join(ROOT, "test/samples/0.1.0/saves.json"))
  expect(() => mergeImported(failing, {}, saves)).toThrow(/"snake\.p" cannot be migrated/)
  vi.spyOn(console, "warn").mockReturnValue()
  const handheld = new Handheld({ ...loadBuild(), games: failing }, { saves })
  handheld.boot()
  expect([new Sight(handheld).status, handheld.saves]).toEqual([expect.stringMatching(/: paused round$/), saves])
})

test("the left-over pieces of a round that has ended replace no paused round", () => {
  const paused = record("nav.p", 800, 2)
  const { "nav.p": _, ...leftOver } = record("nav.p", 700, 2)
  expect(mergeImported(games, paused, { ...leftOver, ...SETTINGS })).toEqual({ ...paused, ...SETTINGS })
})

test.each([
  [{}, {}, /holds no saves/],
  [{}, { name: "beef" }, /"name" is damaged, or no save/],
  [{}, { "snake.r": record("snake.r", 160)["snake.r"].replace(/7$/, "8") }, /"snake\.r" is damaged/],
  [{}, record("snake.r", 160, 2), /"snake\.r" is from newer firmware/],
  [{}, record("snake.p", 100, 9), /"snake\.p" is from newer firmware/],
  [record("snake.r", 160, 2), record("snake.r", 160), /would replace one from newer/],
])("an import that would lose something is refused (%#)", (stored, file, message) => {
  expect(() => mergeImported(games, stored, file)).toThrow(message)
})

test("an import that replaces a paused round keeps its score, as Restart does", () => {
  const pausedAt = (score) => {
    const play = onBytecode(snake, { seed: score })
    play.tap("up")
    play.command("set", { score })
    play.pause()
    return play.handheld.saves
  }
  const [ours, theirs] = [pausedAt(40), pausedAt(7)]
  const scoresAfter = (file) => {
    const play = onBytecode(snake, { saves: mergeImported(games, ours, file) })
    play.choose("Scores")
    return [play.state.score, play.sight.rows[0]]
  }
  expect([scoresAfter(theirs), scoresAfter(ours)]).toEqual([
    [7, "1. 40"],
    [40, "1. -"],
  ])
})
