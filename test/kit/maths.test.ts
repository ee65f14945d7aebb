import { expect, test } from "vitest"
import { buildKit, opened } from "./support"

/** Each must give on the runtime what it gives in JavaScript. */
const AS_IN_JAVASCRIPT = [
  "half ? 1 : 2",
  "!half",
  "half && 3",
  "(half - half) || 4",
  "[0, half, 2].filter((each) => each).length",
  "7.5 % 2",
  "-7.5 % 2",
  "5 % (half + 1)",
  "5 % (half / 0)",
  "Math.round(-2.5)",
  "Math.max(1, half, 7)",
  "Math.sqrt(49)",
  "2 ** 10",
  "[1, 2, 3, 4].splice(1, 2)",
  "[1, 2].concat([3])",
  "(() => { let sum = 0; for (const { x, y } of [{ x: 1, y: 2 }]) for (const [z] of [[3], [4]]) sum += x + y * z; return sum })()",
  "spliced([1, 2, 3, 4], 1, 2, [9])",
  "spliced([1, 2, 3], -1, 5, [7, 8, 9])",
  "spliced([1, 2, 3], 1, 0, [7, 8])",
]
const SPLICED = `const half = 0.5
  const spliced = (list, at, count, more) => { list.splice(at, count, ...more); return list }`

const box = (x, y, width, height) => JSON.stringify({ x, y, width, height })
const BOXES = [box(9.5, 9.5, 5, 5), box(2, 2, 1, 1), box(10, 0, 5, 5), box(0, -5, 5, 5), box(5, 5, 0, 0)]

const GAME = buildKit({
  top: SPLICED.replace("list, at, count, more", "list: number[], at: number, count: number, more: number[]"),
  state: "results: [] as unknown[], sines: [] as number[][], dice: [] as number[], heads: 0, touches: [] as boolean[]",
  start: `state.results = [${AS_IN_JAVASCRIPT}]
    for (let angle = -400; angle <= 400; angle += 25) state.sines.push([angle, sin(angle), cos(angle)])
    for (let i = 0; i < 100; i++) state.dice.push(random(-2, 3))
    for (let i = 0; i < 400; i++) if (chance(25)) state.heads++
    state.touches = [${BOXES}].map((each) => touching(each, ${box(0, 0, 10, 10)}))`,
})
const stateWith = (seed) => opened(GAME, { seed }).state
const state = stateWith(1)

test.each([...AS_IN_JAVASCRIPT.entries()])("case %i, %s, is what JavaScript makes of it", (at, code) => {
  expect(state.results[at]).toEqual(new Function(`${SPLICED}\nreturn ${code}`)())
})

test("sin and cos take degrees", () => {
  expect(state.sines).toHaveLength(33)
  for (const [angle, sine, cosine] of state.sines) {
    expect(sine).toBeCloseTo(Math.sin((angle * Math.PI) / 180), 5)
    expect(cosine).toBeCloseTo(Math.cos((angle * Math.PI) / 180), 5)
  }
})

test("random includes both ends, chance is in percent, and the seed decides", () => {
  expect(new Set(state.dice)).toEqual(new Set([-2, -1, 0, 1, 2, 3]))
  expect(state.heads).toBeBetween(70, 130)
  expect(stateWith(1).dice).toEqual(state.dice)
  expect(stateWith(2).dice).not.toEqual(state.dice)
})

test("boxes touch if they overlap, but not by their edges or without a size", () => {
  expect(state.touches).toEqual([true, true, false, false, false])
})
