import { expect, test } from "vitest"
import { changed, expectOneProblem, kitGame, verdictOn } from "../support/games"

/** No trial gets here. */
const late = (code) => `if (info.score > 99) {\n${code}\n}`
const BOX = "{ x: 0, y: 0, width: 1, height: 1 }"

test.each([
  ["let lives = 3", "lives--"],
  ["let { lives } = { lives: 3 }", "lives--"],
  ["const lives = []", "lives.push(1)"],
  ["const lives = [{ x: 1 }]", "for (const life of lives) life.x++"],
  ["const lives = [{ x: 1 }]", "lives.forEach((life) => life.x++)"],
  ["const lives = [{ x: 1 }]", "const life = lives.find((each) => each.x > 0); life.x = 0"],
  [`const lives = ${BOX}`, "moveX(lives, 1)"],
  ["const lives = { x: 1 }; function hurt(it) { drop(it) }; function drop(it) { it.x-- }", "hurt(lives)"],
  ["let lives = 3; const scenes = [{ run: () => lives-- }]", "scenes[0].run()"],
])("%s lies outside the state, which %s shows", (top, code) =>
  expectOneProblem(
    kitGame({ top, update: late(code) }),
    ["index.ts", top],
    /: lives changes in line [26].*write state.lives/,
  ),
)

test("the trial finds a change outside the state that the code does not show", () => {
  const game = kitGame({ top: "const boss = { health: 1 }; const who = () => boss", update: "who().health++" })
  expect(verdictOn(game)).toMatch(/^index.ts\(2,1\): error: health changes in an object that lies outside the state/)
})

test.each([
  "state.x++",
  "info.lives--",
  "lose()",
  "for (const box of state.boxes) box.x++",
  "moveY(state.boxes[0], 1)",
])("draw must not do %s", (code) => {
  const game = kitGame({ state: `x: 0, boxes: [${BOX}]`, draw: late(code) })
  expectOneProblem(game, ["index.ts", code], "move this into update")
})

test("update must not draw", () =>
  expectOneProblem(kitGame({ update: late("fillRect(0, 0, 1, 1)") }), ["index.ts", "fillRect(0"], "Only draw can draw"))

test("a server has no best score for a ranked game to read", () => {
  const parts = { top: 'import { records } from "snake-handheld/src/shell/best"', update: late("say(records.best)") }
  expect(verdictOn(kitGame(parts))).toBe("")
  expectOneProblem(kitGame({ ...parts, fields: "ranked: true" }), ["index.ts", "say(rec"], "A server has no records")
})

test("the state may be a let, but cannot be replaced", () => {
  const withLet = (update) => changed(kitGame({ state: "x: 0", update }), ["index.ts", "const state", "let state"])
  expect(verdictOn(withLet("state.x++"))).toBe("")
  expectOneProblem(
    withLet("state.x++\nstate = { x: 0 }"),
    ["index.ts", "state = { x: 0 } }"],
    "must stay the same object",
  )
})

test.each([
  ["an object that the state names", { top: `const hero = ${BOX}`, state: "hero", update: "hero.x++; moveX(hero, 1)" }],
  [
    "a copy of a constant",
    { top: "const FIRST = [1]", state: "list: [0]", update: "const list = FIRST.slice(); list.push(2)" },
  ],
  ["a variable of draw's own", { top: "let blinks = 0", draw: "blinks++; camera.x = blinks" }],
  [
    "a helper that moves draw's stars and the state's hero",
    {
      top: "const star = { x: 0 }; function drift(it) { it.x++ }",
      state: "hero: { x: 0 }",
      update: "drift(state.hero)",
      draw: "drift(star)",
    },
  ],
  [
    "a table of scenes, each with an update and a draw",
    {
      top: "const scenes = [{ act: () => { state.x++ }, paint: () => fillRect(state.x, 0, 1, 1) }]",
      state: "x: 0",
      update: "scenes[0].act()",
      draw: "scenes[0].paint()",
    },
  ],
])("%s is allowed", (_, parts) => expect(verdictOn(kitGame(parts))).toBe(""))

test("a part of the state may have a name of its own", () => {
  const game = changed(kitGame({ state: "hero: { x: 0 }", update: "hero.x++" }), [
    "index.ts",
    "function start",
    "const { hero } = state\nfunction start",
  ])
  expect(verdictOn(game)).toBe("")
})

test.each([
  [{ state: "next: () => 1" }, "state.next is a function"],
  [{ top: "class Foe { x = 1 }", state: "foes: [new Foe()]" }, "state.foes[0] is a Foe"],
  [{ state: "shots: []", update: "state.shots.push({ x: 0.5, y: 0.5 })" }, "Does a list only grow?"],
])("a state that no save can hold is named (%#)", (parts, words) =>
  expectOneProblem(kitGame(parts), ["index.ts", "const state"], words),
)
