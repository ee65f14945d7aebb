import { describe, expect, test } from "vitest"
import { rehearse } from "../../builder/rehearsal"
import { WIDTH } from "../../sim/core/panel"
import { CONFORMANCE } from "../../sim/harness/conformance"
import { playBytecode } from "../../sim/harness/on-bytecode"
import { overlap } from "../../src/shell/boxes"
import { checkOrBlamePace } from "../../tools/project/pace"
import { buildFiles, expectOneProblem, filesOf, kitGame, SHELL_GAME, verdictOn } from "../support/games"

const comet = (...changes) => filesOf(SHELL_GAME, ...changes)
const due = (code) => ["rules.ts", "state.due += Math.max(FASTEST_TICK_MS, FIRST_TICK_MS - 2 * state.score)", code]
const outside = (code) => ["rules.ts", "const TOP = 16", `${code}\nconst TOP = 16`]
/** No trial gets here. */
const late = (code) => ["rules.ts", "state.score++", `if (++state.score > 99) {\n${code}\n}`]
const inCreate = (code) => ["rules.ts", "  return state\n", `${code}\n  return state\n`]
const inDraw = (code) => ["index.ts", "await breathe()", code]
const manifest = (fields) => ["index.ts", "version: 1,", `version: 1,\n${fields},`]
const RANKED = manifest("ranked: {}")
const play = (...changes) => playBytecode(buildFiles(comet(...changes)), { name: "Comet" })

describe("the trial names the maker's line", () => {
  test.each([
    ["state.due += 8", "state.due += 8", "moves on by 8 ms"],
    ["state.due += 0", "function tick", "leaves state.due where it was"],
    ["state.due += 100 / 3", "100 / 3", /state.due is 33.3.*Math.floor/],
    ["state.due += 50; while (state.held >= 0) {}", "while (", "This loop never ends"],
  ])("of %s", (code, line, words) => expectOneProblem(comet(due(code)), ["rules.ts", line], words))

  test.each([
    ["let lives = 3", "if (--lives < 1) state.score = 0"],
    ["let lives = 0", "state.held && (lives = 1); state.score += lives"],
    ["const lives = { lost: 0, left: 3 }", "lives.lost = 1; state.score += lives.left--"],
    ["const lives = Buffer.alloc(3)", "if (lives[state.held]) state.score = 0; lives[state.held] = 1"],
  ])("of %s, which a paused round would lose by %s", (variable, code) =>
    expectOneProblem(
      comet(outside(variable), late(code)),
      ["rules.ts", variable],
      /: lives changes.*write state.lives/,
    ),
  )

  test("of a variable that create resets", () => {
    const files = comet(outside("let streak = 0"), inCreate("streak = 0"), late("state.score += ++streak"))
    expectOneProblem(files, ["rules.ts", "let streak"], "a paused round would lose it")
  })

  test("of a list that may be remembered, as a warning", () => {
    const files = comet(outside("const seen = Buffer.alloc(9)"), late("seen[state.held] = 1; state.score += seen[3]"))
    expectOneProblem(files, ["rules.ts", "const seen"], "a paused round would lose it", { kind: "warning" })
  })

  test.each([
    ["Math.random", "", "state.score += Math.floor(Math.random() * 3)", "Write randomBelow(state, limit)"],
    [
      "the best score",
      'import { records } from "snake-handheld/src/shell/best"',
      "state.score += records.best",
      "no records",
    ],
    [
      "the screen",
      'import { frame } from "snake-handheld/src/shell/screen"',
      "state.score += frame.get(1, 30)",
      "no frame",
    ],
  ])("of %s, but only in ranked rules", (_, imports, code, words) => {
    expect(verdictOn(comet(outside(imports), late(code)))).toBe("")
    expectOneProblem(comet(outside(imports), late(code), RANKED), ["rules.ts", code], words)
  })

  test("of what a ranked round takes from the one before", () => {
    const files = comet(outside("let rounds = 0"), inCreate("state.score = rounds++"))
    expectOneProblem(files, ["rules.ts", "let rounds"], "outside the state", { isRanked: true })
  })

  test("of a ranked game's drawing that changes the state", () =>
    expectOneProblem(comet(inDraw("state.shipX++"), RANKED), ["index.ts", "shipX++"], "Drawing changes the state"))

  test.each([
    ['options: "Speed|slow|fast", ranked: { daily: "speed" }', "which is no option. Write one of: Speed."],
    [`ranked: {}, fixedHints: [${Array(9).fill('"a"')}]`, "has 9 texts, and a ranked round has room for 8"],
    ['options: "Speed"', 'options has the line "Speed"'],
  ])("of %s", (fields, words) => expectOneProblem(comet(manifest(fields)), ["index.ts", fields], words))
})

test("ranked rules may draw and play tunes, and a server's runtime gets through them", () => {
  const imports = outside(
    'import { playTune } from "snake-handheld/src/shell/sound"\nimport { fill } from "snake-handheld/src/shell/screen"',
  )
  expect(verdictOn(comet(imports, due('state.due += 50; playTune("a"); fill(0, 20, 4, 4, 1)'), RANKED))).toBe("")
})

test("rules may have scratch variables, and a ranked game's drawing may use chance", () => {
  const scratch = outside("let sum = 0; const row = Buffer.alloc(4); const box = { x: 0, y: 0 }")
  const use = late(
    "sum = box.x = box.y = 1; for (let i = 0; i < 4; i++) row[i] = i; state.score += sum + row[2] + box.y",
  )
  expect(verdictOn(comet(scratch, use, inDraw("fill(0, 20, 1, 1, Math.randomInt(1))"), RANKED))).toBe("")
})

test("a fraction that enters the state late stops the game at its line, before any pause", () => {
  const build = buildFiles(
    comet(["rules.ts", "  steer(state)\n", "  steer(state)\n  if (state.score > 99) state.shipX += 0.5\n"]),
  )
  const commands = { rich: (state) => Object.assign(state, { score: 100 }) }
  const game = playBytecode(build, { name: "Comet", commands })
  game.tap("up")
  expect(() => {
    game.command("rich")
    game.wait("1s")
  }).toThrow(/state.shipX is 60.5.*\n {2}at rules.ts:61: if \(state.score > 99/)
})

describe("a game that is too slow is told so", () => {
  const drawing = (times) =>
    inDraw(`for (let n = 0; n < ${times}; n++) { fill(n & 63, 16, 60, 48, n & 1); await breathe() }`)
  const EVERY_33 = due("state.due += 33")
  const warningsOf = (files) => {
    const build = buildFiles(files, { tried: false })
    return rehearse(build, build.game).warnings
  }

  test.each([
    ["drawing", () => comet(EVERY_33, drawing(60)), "async function draw"],
    ["drawing that takes most of a second", () => comet(EVERY_33, drawing(1500)), "async function draw"],
    ["tick", () => comet(due("state.due += 33; for (let n = 0; n < 2000; n++) state.hint = 0")), "function tick"],
    [
      "kit game's update",
      () => kitGame({ state: "n: 0", update: "for (let i = 0; i < 2000; i++) state.n++" }),
      "function update",
    ],
  ])("at its %s", (_, files, line) => {
    const message = expect.stringMatching(/^A frame takes \d+ ms, and you tick every 33/)
    expect(warningsOf(files())).toMatchObject([{ message, excerpt: expect.stringContaining(line) }])
  })

  test("but no other", () => expect(warningsOf(comet())).toEqual([]))

  test.each([60, 200])("by its own tests too, with %i things to draw", (things) => {
    const build = buildFiles(comet(EVERY_33, drawing(things)), { tried: false })
    const check = CONFORMANCE["the steps of its drawing add up to the whole picture"]
    expect(() => checkOrBlamePace(check, build, build.games[0])).toThrow(/^A frame takes \d+ ms, and you tick every 33/)
  })
})

describe("the shell", () => {
  test("a box without a size overlaps nothing", () => {
    expect([overlap(5, 5, 0, 0, 0, 0, 10, 10), overlap(0, 0, 10, 10, 5, 5, 1, 0)]).toEqual([false, false])
    expect([overlap(9, 9, 1, 1, 0, 0, 10, 10), overlap(10, 9, 1, 1, 0, 0, 10, 10)]).toEqual([true, false])
  })

  test("playTune takes the names of notes", () => {
    const game = play(inDraw('if (!everything && state.time === 0) playTune("C-E-G-")'))
    const tones = []
    game.handheld.onTone = (tone) => tones.push([Math.round(tone.hertz / 10), tone.ms])
    game.tap("up")
    game.wait("500ms")
    expect(tones).toEqual([52, 66, 78].map((tens) => [tens, 100]))
  })

  test("a sign that playTune would keep silent gets a warning", () =>
    expectOneProblem(comet(inDraw('playTune("C4 E4")')), ["index.ts", "C4"], '"4" is no note', { kind: "warning" }))

  test("the letters of Western Europe show", () => {
    const { sight } = play(["index.ts", '"Comet\\n', '"Grüße, José’s\\n'])
    expect(sight.line(0)).toMatch(/^Grüße, José['’]s$/)
  })

  test("drawing does not spill into the status row", () => {
    const game = play(inDraw("fill(0, 0, 128, 20, 1)"))
    expect(game.sight.status).toMatch(/^Comet > Start/)
    game.tap("up")
    game.settle()
    expect([game.sight.status, game.handheld.pixels()[16 * WIDTH]]).toEqual(["Score 0 Best 0", 1])
  })

  test("with fullScreen, wiping the screen leaves the start screen's words, and play has all of it", () => {
    const game = play(manifest("fullScreen: true"), inDraw("fill(0, 0, 128, 64, 0); fill(0, 0, 1, 1, 1)"))
    expect(game.sight.status).toMatch(/^Comet > Start/)
    game.tap("up")
    game.settle()
    expect(
      game.handheld
        .pixels()
        .subarray(0, 16 * WIDTH)
        .join(""),
    ).toMatch(/^10+$/)
  })
})
