import { readdirSync, readFileSync } from "node:fs"
import { describe, expect, test } from "vitest"
import { blocks } from "../sim/harness/games/blocks"
import { goose } from "../sim/harness/games/goose"
import { navigator } from "../sim/harness/games/navigator"
import { snake } from "../sim/harness/games/snake"
import { findBoard } from "../tools/boards/files"
import { cli, scratch } from "./support/cli"
import { onBytecode } from "./support/play"
import { RELEASES, sample, savesOf } from "./support/samples"

const inHex = (state) =>
  Object.fromEntries(
    Object.entries(state).map(([name, value]) => [name, value.buffer ? Buffer.from(value).toString("hex") : value]),
  )

/** Fields whose form has changed since a release. Snake's cells show its trail; Navigator's migration has its own test. */
const MIGRATED = {
  "0.1.0": {
    Snake: ["trail", "peril", "tailStep"],
    Navigator: "peril hint rivals stage step newsLoot lights people notes guesses".split(" "),
  },
}

// These files stand for what players have stored, so they are never rewritten.
describe.each(RELEASES)("what release %s stored", (release) => {
  const path = (name) => sample(release, name)
  const saves = savesOf(release)
  const contents = JSON.parse(readFileSync(path("contents.json"), "utf8"))

  test.each([snake, blocks, goose, navigator])("$name has its paused round, records and options", (game) => {
    const { state, scores, options } = contents[game.name]
    const play = onBytecode(game, { saves })
    play.settle()
    const kept = Object.entries(state).filter(([field]) => !MIGRATED[release]?.[game.name]?.includes(field))
    expect(inHex(play.handheld.inspector.read("activeState"))).toMatchObject(Object.fromEntries(kept))
    play.choose("Scores")
    expect(play.sight.rows).toEqual([...scores, "< Back"])
    play.tap("left")
    play.wait("200ms")
    play.choose("Options")
    expect(play.sight.rows).toEqual(expect.arrayContaining(options))
  })

  test("the settings are as they were", () => {
    const play = onBytecode(snake, { saves })
    play.choose("System")
    expect(play.sight.rows.slice(0, 2)).toEqual(["> Sound Off", "Brightness High"])
  })

  test("its board file opens", () => {
    const [file] = readdirSync(path(".")).filter((name) => name.endsWith(".board.json"))
    expect(findBoard(path(file))).toEqual(JSON.parse(readFileSync(path(file), "utf8")))
  })

  test("its replay ends on the same picture", async () => {
    const { stdout } = await cli(["replay", path("run.replay")], scratch())
    // That of 0.2.0 has only keys. It ends in Scores, whose last line now shows the way back.
    const rows = (text) => text.split("\n").slice(0, release === "0.2.0" ? 56 : undefined)
    expect(rows(stdout)).toEqual(rows(readFileSync(path("run.txt"), "utf8")))
  })
})
