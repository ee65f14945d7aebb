import { describe, expect, test } from "vitest"
import { changed, expectOneProblem, filesOf, kitGame, SHELL_GAME, verdictOn } from "../support/games"
import { png } from "./png"

const STATE = "x: 0, speed: 1.5, foes: [] as Foe[]"
const TOP = 'import { ship } from "./pictures"; type Foe = { x: number }; const TOP_SPEED = 3'
const PICTURES = { "pictures/ship.png": png(["W"]), "pictures/star.png": png(["W"]) }
const game = (parts) => kitGame({ state: STATE, top: TOP, files: PICTURES, ...parts })
const inUpdate = (code, words) => expectOneProblem(game({ update: `\n${code}\n` }), ["index.ts", code], words)

describe("a beginner's slip gives one error, at its line, which says what to write", () => {
  test.each([
    ['say("Ouch!, 1)', "A text has no closing quote"],
    ["say('It's bad')", "A text has no closing quote"],
    ["say(“Ouch”)", "curly quote"],
    ["if held.left state.x--", "Round brackets are missing"],
    ["if (held.left state.x--", "A closing ) is missing"],
    ["if (held.left and held.up) state.x--", "Write && instead of and."],
    ["If (held.left) state.x--", "Write if instead of If."],
    ['if (say("this and that") state.x--', "A closing ) is missing"],
    ["state.foes.push({ x = 1 })", "write a colon instead of ="],
    ["state.foes.push({ x: 1; })", "Write a comma instead of this ;"],
    ["state.foes.push({ x: 0,6 })", "a fraction has a dot"],
  ])("of spelling: %s", inUpdate)

  test.each([
    ["say(Ouch)", "If it is a text, put it in quotes"],
    ["for (i = 0; i < 3; i++) state.x++", "write let before it"],
    ["speed += 1; state.speed = 2", "Write state.speed"],
    ["score += 1", "Write info.score."],
    ["state.lives -= 1", "Write info.lives."],
    ["state.jumps = 3", "This object has no field jumps. Add it where the object is made"],
    ["Sound('C')", "Did you mean 'sound'?"],
    ["if (held.Left) state.x--", "Did you mean 'left'?"],
    ["if (held.space) state.x--", "There is no key space. Write up, down"],
    ["state.x = star.width", 'star is not imported yet. Add it to the import from "./pictures"'],
    ["print(3)", "Write say(text)"],
    ["state.x = Math.sin(1)", "Write sin(degrees)"],
    ['say("a".repeat(3))', /There is no repeat here. Write a for loop.$/],
    ["say(String(3))", "between backticks"],
    ["document.title = 'x'", /There is no document on a handheld.$/],
  ])("of names: %s", inUpdate)

  test.each([
    ["TOP_SPEED += 1", "put it into the state"],
    ["state.x = random(1)", "Write random(low, high)."],
    ["state.x = clamp(random(1, 2), 1, 2, random(3, 4))", "Write clamp(value, low, high)."],
    ["state.x = random(1, clamp(2))", "Write clamp(value, low, high)."],
    ["say()", "Write say(text). After these it may take seconds."],
    ["state.x = random", "To call it, write ()"],
    ['state.x = "3"', "This is of the type string, but the type number belongs here."],
    ["state.foes.push({ x: 1, y: 2 })", "The type Foe has no field y."],
    ["state.foes.push({})", "x is missing here, and each Foe needs it."],
    ["if (0 < state.x < 9) win()", "Compare twice"],
    ["if (held.left); state.x--", "This ; ends the if too early"],
  ])("of types: %s", inUpdate)

  test.each([
    ["if (state.x = 0) win()", "To compare, write ===."],
    ["if (held) win()", "held is always true"],
    ["win // now", "Write win()."],
    ["if (win) lose()", "Write win()."],
    ["state.x + 3", "This line changes nothing"],
    ["setTimeout(() => win(), 30)", "Count frames in the state"],
    ["var a = 1", "Write let or const"],
    ["do state.x++; while (state.x < 0)", "There is no do...while"],
    ["let a = 1, b = 2; [a, b] = [b, a]", "To swap two"],
  ])("that JavaScript would take: %s", inUpdate)

  test.each([
    ["state.foes[5].x = 1", /the field x of something that is undefined.*not set yet\?$/],
    ["while (!held.left) state.x++", /This loop never ends, or does far too much at once.$/],
    ["state.foes[-1] = { x: 1 }", "Is the number below 0"],
    ['throw new Error("No more levels")', /error: No more levels.$/],
  ])("that shows when it runs: %s", inUpdate)

  test("chance in the state's first values", () =>
    expectOneProblem(game({ state: "x: random(0, 9)" }), ["index.ts", "const state"], "set the real value in start"))

  test("a picture's name in quotes", () =>
    expectOneProblem(game({ draw: 'drawSprite("ship", 0, 0)' }), ["index.ts", '"ship", 0'], "without quotes"))

  test.each([
    ["life: 3", "makeGame takes no life"],
    ["controls: say(1)", "This is of the type void"],
    ["music: 'C H'", '"H" is no note'],
  ])("in makeGame: %s", (fields, words) => expectOneProblem(game({ fields }), ["index.ts", fields], words))
})

test.each([
  ["  if (held.left) {\n    state.x--\n  state.x++", "if (held.left) {", "The { in this line has no closing }"],
  ["  if (held.left)\n    state.x--\n  } // this\n  state.x++", "} // this", "This } is one too many"],
])("the indentation shows where a brace is lost (%#)", (code, line, words) =>
  expectOneProblem(game({ update: `\n${code}\n` }), ["index.ts", line], words),
)

test("each == is named at once", () => {
  const verdict = verdictOn(game({ update: "\nif (state.x == 1) win()\nif (state.x == 2) lose()\n" }))
  expect(verdict.match(/^index.ts\(\d+(?=.*Write === instead)/gm)).toEqual(["index.ts(6", "index.ts(7"])
})

test("a wrong id is shown in the manifest, not in an enemy that has one", () => {
  const files = changed(game({ state: "foe: { id: 3 }" }), ["index.ts", 'id: "test"', 'id: "My Game"'])
  expectOneProblem(files, ["index.ts", "My Game"], "id must be 1 to 8")
})

test("a name that the font lacks gets a warning", () => {
  const files = filesOf(SHELL_GAME, ["index.ts", 'name: "Comet"', 'name: "Комета"'])
  expectOneProblem(files, ["index.ts", "Комета"], "question mark", { kind: "warning" })
})

test("a field that the state's type has and create lacks is named without the whole type", () => {
  const verdict = verdictOn(filesOf(SHELL_GAME, ["rules.ts", "  shipX: number", "  shipX: number; lives: number"]))
  expect(verdict).toContain("lives is missing here, and each State needs it.")
  expect(verdict).not.toContain("peril")
})

test("messages name a game's files by the way that its maker typed", () => {
  const files = game({ top: 'import { hidden } from "./other"', files: { "other.ts": "const hidden = 1\nexport {}" } })
  expect(verdictOn(files, { shownAs: "../friend/" })).toMatch(
    /^\.\.\/friend\/index\.ts\(2,\d+\): error: Write export before hidden in "\.\/other"\./,
  )
})

describe("imports", () => {
  const importing = (line) => filesOf(SHELL_GAME, ["rules.ts", "const TOP = 16", `${line}\nconst TOP = 16`])

  test.each([
    'import { breathe } from "snake-handheld/src/hardware/loop"',
    'import "snake-handheld/src/console/session"',
    'import "snake-handheld/src/kit/mends"',
    'import "snake-handheld/src/games/snake/index"',
    'import "snake-handheld/src/shell/../hardware/loop"',
    'import "snake-handheld/test"',
    'export * from "./../../hardware/loop"',
    'import { sleep } from "@devicescript/core"',
    'import { readFileSync } from "node:fs"',
    'import { help } from "../friend/rules"',
  ])("%s is refused at its line", (line) =>
    expectOneProblem(importing(line), ["rules.ts", line], "A game cannot import"),
  )

  test.each([
    ['import "./levels"', "There is no file ./levels.ts."],
    ['import { ship } from "./pictures/ship.png"', 'Write "./pictures".'],
    ['import { level1 } from "./maps"', "This game has no maps yet."],
    ['import { game } from "./index.ts"', "Leave out the .ts"],
    ['import { rocket } from "./pictures"', "Add pictures/rocket.png."],
    ['import * as graphics from "@devicescript/graphics"', "Name what you need"],
    ["declare const GPIO: object", "A game cannot use declare"],
  ])("%s is told what to do", (line, words) => expectOneProblem(importing(line), ["rules.ts", line], words))
})
