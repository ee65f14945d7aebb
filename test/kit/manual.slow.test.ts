import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { bytesOf } from "../../builder/files"
import { playBytecode } from "../../sim/harness/on-bytecode"
import { MOST_BYTES } from "../../src/kit/save-format"
import { Phase } from "../../src/shell/rules"
import { ROOT } from "../../tools/paths"
import { buildFiles, filesOf } from "../support/games"
import { picture } from "./support"

const read = (path) => readFileSync(join(ROOT, path), "utf8")
const MANUAL = read("docs/kit.md")
const blocksOf = (kind) => [...MANUAL.matchAll(new RegExp(`\`\`\`${kind}\n(.*?)\`\`\``, "gs"))].map(([, text]) => text)
const [APPLES, COINS] = blocksOf("ts").filter((code) => code.includes("makeGame"))

function started(files) {
  const build = buildFiles(files)
  const play = playBytecode(build, { name: build.games[0].name })
  play.tap("right")
  return play
}

test("the manual has each name of the kit, each field of makeGame, and the size of a save", () => {
  const names = read("src/kit/index.ts").match(/(?<=export {[^}]*)\b[a-zA-Z]+(?=[^}]*})/g)
  const fields = /interface KitGame {.*?^}/ms.exec(read("src/kit/game.ts"))[0].match(/(?<=^ {2})\w+/gm)
  expect([...names, ...fields]).toEqual(expect.arrayContaining(["drawMap", "tempo"]))
  expect([...names, ...fields].filter((name) => !new RegExp(`\`${name}\\b`).test(MANUAL))).toEqual([])
  expect(MANUAL).toContain(`${MOST_BYTES.toLocaleString("en")} bytes`)
})

test("its first game catches an apple, and is lost when one drops", () => {
  const play = started({ "index.ts": bytesOf(APPLES) })
  play.until((state) => state.score === 1)
  play.hold("left", "4s")
  expect(play.state.phase).toBe(Phase.Lost)
})

test("its game with a map takes coins from the map that it shows", () => {
  const [legend, level] = blocksOf("text").map(bytesOf)
  const play = started({
    "index.ts": bytesOf(COINS),
    "maps/tiles.txt": legend,
    "maps/level1.txt": level,
    "maps/tiles.8x8.png": picture("########...##... ".repeat(8)),
    "pictures/hero.6x8.png": filesOf("starters/platformer")["pictures/hero.6x8.png"],
  })
  play.hold("right", "1s")
  play.hold(["up", "right"], "200ms")
  play.hold("right", "1.5s")
  expect(play.state.score).toBeAbove(0)
})
