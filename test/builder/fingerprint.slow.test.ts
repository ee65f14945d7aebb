import { describe, expect, test } from "vitest"
import { prepare } from "../../builder/prepare"
import { changed, filesOf, SHELL_GAME, toolchain } from "../support/games"
import { png } from "./png"

const CODE = `import { drawMap, info, loadMap, makeGame } from "snake-handheld/kit"
import { one } from "./maps"
import { ship } from "./pictures"
import { BONUS } from "./saved"

class Table { constructor(readonly points: Buffer) {} }
const table = new Table(hex\`0102\`)
const state = { x: 0 }

function update(): void {
  info.score += table.points[0] + ship.width + BONUS
}

export const game = makeGame({ name: "Test", id: "test", state, start: () => loadMap(one), update, draw: drawMap })
`
const KIT_GAME = {
  "index.ts": Buffer.from(CODE),
  "saved.ts": Buffer.from("export const BONUS = 1"),
  "pictures/ship.png": png(["WW"]),
  "maps/tiles.2x1.png": png(["WW"]),
  "maps/tiles.txt": Buffer.from("# solid: brick\nP start: player"),
  "maps/one.txt": Buffer.from("P.\n##\n"),
}

const fingerprintOf = (files, tools = toolchain()) => prepare(tools, files, { isRanked: true }).info.ranked.fingerprint
const kit = (...changes) => changed(KIT_GAME, ...changes)
const shell = (...changes) => filesOf(SHELL_GAME, ...changes)
const fromWindows = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, bytes]) => [
      path,
      path.endsWith(".png") ? bytes : Buffer.from(`\uFEFF${Buffer.from(bytes).toString().replaceAll("\n", "\r\n")}`),
    ]),
  )

// Servers keep leaderboards under these. If a change to the builder moves one, an upgrade empties everybody's tables.
const OF_KIT_GAME = "b85c899503d2"
const OF_SHELL_GAME = "0f47387336a7"

describe("a game's fingerprint stays", () => {
  test.each([
    ["from release to release", () => KIT_GAME],
    ["with comments, layout and types", () => kit(["index.ts", "update(): void {", "update() { // Scores.\n\n"])],
    ["with byte order marks and the line ends of Windows", () => fromWindows(KIT_GAME)],
    ["with other pixels", () => ({ ...KIT_GAME, "pictures/ship.png": png(["W."]), "maps/tiles.2x1.png": png([".W"]) })],
    ["with another name for a tile", () => kit(["maps/tiles.txt", "brick", "stone"])],
  ])("%s", (_, files) => expect(fingerprintOf(files())).toBe(OF_KIT_GAME))

  test.each([
    ["from release to release", () => shell()],
    ["with another view", () => shell(["index.ts", '"m-t-"', '"a"'])],
    ["with byte order marks and the line ends of Windows", () => fromWindows(shell())],
  ])("in the shell's way, %s", (_, files) => expect(fingerprintOf(files())).toBe(OF_SHELL_GAME))

  test("when the kit and the shell change under it", () => {
    const sources = { ...toolchain().sources }
    for (const path of ["src/kit/game.ts", "src/shell/rules.ts"]) sources[path] += "\nexport const added = 1\n"
    const upgraded = { ...toolchain(), sources }
    expect([fingerprintOf(KIT_GAME, upgraded), fingerprintOf(shell(), upgraded)]).toEqual([OF_KIT_GAME, OF_SHELL_GAME])
  })
})

describe("a game's fingerprint changes", () => {
  test.each([
    ["an operator", () => kit(["index.ts", "+=", "-="])],
    ["a table of bytes", () => kit(["index.ts", "0102", "0202"])],
    ["a file of any name that it imports", () => kit(["saved.ts", "1", "10"])],
    ["a map", () => kit(["maps/one.txt", "##", "#."])],
    ["a starting place", () => kit(["maps/one.txt", "P.", ".P"])],
    ["what is solid", () => kit(["maps/tiles.txt", "# solid", "#"])],
    ["a picture's size", () => ({ ...KIT_GAME, "pictures/ship.png": png(["WWW"]) })],
  ])("with %s", (_, files) => expect(fingerprintOf(files())).not.toBe(OF_KIT_GAME))

  test.each([
    ["rules.ts", "state.score++", "state.score += 10"],
    ["index.ts", "version: 1,", 'version: 1, options: "Speed|slow|fast",'],
    ["index.ts", "version: 1,", "version: 1, ranked: { version: 2 },"],
  ])("in the shell's way, if %s has %s as %s", (...change) =>
    expect(fingerprintOf(shell(change))).not.toBe(OF_SHELL_GAME),
  )
})
