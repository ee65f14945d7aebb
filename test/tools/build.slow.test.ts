import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { MAX_STATE_BYTES } from "../../builder/layouts"
import { CODE_LIMIT } from "../../sim/core/build"
import { CONFORMANCE } from "../../sim/harness/conformance"
import { playBytecode } from "../../sim/harness/on-bytecode"
import { linkFirmware } from "../../tools/build/firmware"
import { checkRankedRounds } from "../../tools/online/ranked"
import { ROOT } from "../../tools/paths"
import { buildWith, copyOfGame, edit, folderWith, reflexFiles, SHELL_GAME } from "../support/games"
import { onBytecode } from "../support/play"
import { copyOfProject } from "../support/project"
import { sample } from "../support/samples"

const REFLEX = { name: "Reflex" }

function reflex() {
  const folder = folderWith(reflexFiles())
  return { folder, rules: join(folder, "rules.ts"), view: join(folder, "index.ts") }
}

function rankedComet() {
  const folder = copyOfGame(SHELL_GAME)
  edit(join(folder, "index.ts"), "  version: 1,", "  version: 1,\n  ranked: { version: 1 },")
  return folder
}

test.each([
  ["view", 'id: "reflex"', 'id: "reflexandmore"', /index\.ts\(9,1\): error: id must be 1 to 8/],
  ["view", 'id: "reflex"', 'id: "snake"', /id "snake" is already that of Snake/],
  ["view", "version: 1,", 'version: 1, options: "Speed",', /options has the line "Speed"/],
  ["rules", "state.score++", "state.score += 0.5", /game\/rules\.ts\(\d+,1\): error: state\.score is 0\.5/],
  ["rules", "wanted: Key.Up,", "wanted: Key.Up, ...{ past: [1] },", /rules\.ts\(29,1\).*state\.past is an array/],
  ["rules", "state.score++", "while (state.held >= 0) state.score++", /rules\.ts\(\d+,1\).*This loop never ends/],
  [
    "rules",
    "state.score++",
    "state.scoer++",
    /game\/rules\.ts\(21,\d+\): error: There is no scoer here. Did you mean 'score'/,
  ],
])("the build refuses a game whose %s has %j as %j", async (file, from, to, message) => {
  const game = reflex()
  edit(game[file], from, to)
  await expect(buildWith(["snake", game.folder])).rejects.toThrow(message)
})

test("a paused round outlives a new order of its fields; a new field needs a version and a migration", async () => {
  const { folder, rules, view } = reflex()
  const first = playBytecode(await buildWith([folder]), REFLEX)
  first.tap("right", "up")
  first.pause()
  const { saves } = first.handheld
  const { score, wanted } = first.state
  expect(score).toBe(1)
  const reopened = async () => playBytecode(await buildWith([folder]), REFLEX, { saves }).state

  edit(rules, "...baseState(seed, 0), wanted: Key.Up,", "wanted: Key.Up, ...baseState(seed, 0),")
  expect(await reopened()).toMatchObject({ score, wanted })

  edit(rules, "wanted: Key\n", "wanted: Key\n  lives: number\n")
  edit(rules, "wanted: Key.Up,", "lives: 3, wanted: Key.Up,")
  await expect(reopened()).rejects.toThrow(/state\.lives is new, so raise version to 2/)
  edit(view, "version: 1", "version: 2")
  await expect(reopened()).rejects.toThrow(/version 1 needs a migration/)
  writeFileSync(join(folder, "migrations.ts"), "export const migrations = { 1: (old) => ({ ...old, lives: 1 }) }\n")
  expect(await reopened()).toMatchObject({ score, wanted, lives: 1 })
})

test.each([
  ["rules.ts", "SHIP_STEP = 3", "SHIP_STEP = 2.5", /rules\.ts\(\d+,1\).*state\.shipX is \d+\.5/],
  [
    "rules.ts",
    "randomBelow(state, RIGHT_EDGE + 1)",
    "Math.floor(Math.random() * 99)",
    /rules\.ts\(37,\d+\).*Write randomBelow/,
  ],
])("the build refuses a ranked game whose %s has %j as %j", async (file, from, to, message) => {
  const folder = rankedComet()
  edit(join(folder, file), from, to)
  await expect(buildWith([folder])).rejects.toThrow(message)
})

test.each([
  ["another field", (game) => edit(game.rules, "wanted: Key.Up,", "...{ spare: 0 }, wanted: Key.Up,")],
  ["a higher version", (game) => edit(game.view, "version: 1", "version: 2")],
  [
    "another order",
    (game) => edit(game.rules, "...baseState(seed, 0), wanted: Key.Up,", "wanted: Key.Up, ...baseState(seed, 0),"),
  ],
])(
  "once its layouts are deleted, a game with %s starts afresh without a notice, and saves again",
  async (_, change) => {
    const game = reflex()
    const first = playBytecode(await buildWith([game.folder]), REFLEX)
    first.tap("right", "up")
    first.pause()
    change(game)
    rmSync(join(game.folder, "saved-layouts.json"))
    const build = await buildWith([game.folder])
    const second = playBytecode(build, REFLEX, { saves: first.handheld.saves })
    expect(second.status.screen).toBe("start")
    second.tap("right")
    second.pause()
    expect(playBytecode(build, REFLEX, { saves: second.handheld.saves }).sight.status).toMatch(/^Reflex Paused/)
  },
)

test("--games leaves the others out; a game's private names and unknown letters do no harm", async () => {
  const { folder, view } = reflex()
  edit(view, "export const reflex", "let touched = 0\nlet opened = 0\nlet frame = 0\nexport const reflex")
  edit(view, "    if (!everything)", "    touched += opened++ + frame++\n    if (!everything)")
  edit(view, "Reflex\\n", "Réflex ✓ go\\n")
  const build = await buildWith([folder, "snake"])
  expect(build.costs.total).toBeBelow(0.6 * CODE_LIMIT)
  expect(playBytecode(build, REFLEX).sight.status).toMatch(/^Réflex \? go Any arrow/)
  await expect(buildWith(["chess"])).rejects.toThrow(/chess.*snake/)
  await expect(buildWith(["./chess"])).rejects.toThrow("There is no folder ./chess.")
})

test("games that the guide of 0.2.0 added to a checkout still build and conform, in the order of fields on record", async () => {
  const root = copyOfProject()
  const games = join(root, "src/games")
  cpSync(sample("0.2.0/games"), games, { recursive: true })
  edit(
    join(games, "index.ts"),
    "navigator]",
    'navigator, reflex, catchGame]\nimport { reflex } from "./reflex/view"\nimport { catchGame } from "./catch/index"',
  )
  const numbers = ["wanted", "report", "due", "time", "phase", "hint", "score", "held", "seed", "table"].map((name) => [
    name,
    "number",
  ])
  const layout = { ...Object.fromEntries(numbers), peril: "boolean" }
  writeFileSync(join(games, "saved-layouts.json"), JSON.stringify({ reflex: { 1: layout } }))
  const build = await buildWith(["reflex", "catch"], { root })
  expect(Object.keys(build.games[0].layouts[1])).toEqual(Object.keys(layout))
  expect(existsSync(join(games, "reflex/saved-layouts.json"))).toBe(true)
  for (const game of build.games) for (const check of Object.values(CONFORMANCE)) check(build, game)
})

test("the largest state that the guide and the build allow is played, saved and restored", async () => {
  expect(readFileSync(join(ROOT, "docs/adding-a-game.md"), "utf8")).toContain(
    `${MAX_STATE_BYTES.toLocaleString("en")} bytes`,
  )
  const { folder, rules } = reflex()
  const room = MAX_STATE_BYTES - 11 * 4
  edit(rules, "wanted: Key.Up,", `wanted: Key.Up, ...{ map: Buffer.alloc(${room + 1}) },`)
  await expect(buildWith([folder])).rejects.toThrow(/a save holds 1,952.\n.*create/)
  edit(rules, `${room + 1}`, `${room}`)
  const build = await buildWith([folder, "snake", "blocks", "goose", "nav"])
  for (const check of Object.values(CONFORMANCE)) check(build, build.games[0])
})

test("leaving online play out frees 6 KB, and the saves of games that are left out wait for them", async () => {
  const usual = onBytecode({ name: "Blocks" })
  usual.tap("right")
  usual.pause()
  const [online, offline] = [await buildWith(["nav"]), await buildWith(["nav"], { online: false })]
  expect(online.costs.total - offline.costs.total).toBeAbove(6000)
  const play = playBytecode(offline, { name: "Navigator" }, { saves: usual.handheld.saves })
  play.pause()
  play.choose("Online")
  play.settle()
  expect(play.sight.rows.join(" ")).toMatch(/without online play/)
  expect(onBytecode({ name: "Blocks" }, { saves: play.handheld.saves }).sight.status).toMatch(/^Blocks Paused/)
})

test("games that overflow together are told by how much, and what to leave out", async () => {
  const { folder, rules } = reflex()
  edit(
    rules,
    "    state.score++",
    `    state.score++\n${"    state.hint = state.hint * state.held + state.time * state.hint\n".repeat(300)}`,
  )
  await expect(buildWith([folder, "snake", "blocks", "goose", "nav"])).rejects.toThrow(
    /index\.ts\(1,1\): error: The code is [\d,]+ bytes too long: leave out \w+ with --games .*Too much/s,
  )
})

test("a built-in game that a growing game has crowded out comes back when that shrinks", async () => {
  const { folder, rules } = reflex()
  const built = async () => {
    const choice = { wanted: [{ folder }], builtIn: "those that fit", online: true }
    return (await linkFirmware(choice)).games.map(({ name }) => name).join()
  }
  const padding = "    state.hint = state.hint * state.held + state.time * state.hint\n".repeat(300)
  edit(rules, "    state.score++", `${padding}    state.score++`)
  expect(await built()).toBe("Reflex,Snake,Blocks,Goose")
  edit(rules, padding, "")
  expect(await built()).toBe("Reflex,Snake,Blocks,Goose,Navigator")
})

test("a game of one's own is ranked by a line of its manifest, and the server's score is the panel's", async () => {
  const folders = [rankedComet()]
  expect(Math.max(...(await checkRankedRounds(await buildWith(folders), "Comet", 1, 6, folders)))).toBeAbove(0)
})
