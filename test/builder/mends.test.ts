import { transformSync } from "esbuild"
import { expect, test } from "vitest"
import { prepare } from "../../builder/prepare"
import { Runner } from "../../sim/core/runner"
import { Request } from "../../src/scorer/requests"
import { expectOneProblem, kitGame, toolchain } from "../support/games"

const GIVEN = "let half = 1.5, seven = 7, zero = 0"
const asFunction = (body) => `(): any => { ${GIVEN}; ${body.includes("return") ? body : `return ${body}`}\n}`

const AS_IN_JAVASCRIPT = [
  "if (half) return 1; return 2",
  "[half ? 1 : 2, !half, !!half, -0.5 ? 1 : 2, !(zero / zero), !3e10]",
  "[half && 3, half || 3, zero || half, zero && half, (half && zero) || 4, !(half && seven), (zero || half) && (seven || 2)]",
  "let turns = 0; while (half) { half -= 0.5; turns++ } for (let left = 1.5; left; left -= 0.5) turns++; return turns",
  "const test = <T extends number>(value: T) => (value ? 1 : 2); return test(half)",
  "[[0.5, 0].filter((x) => x), [0.5].some((x) => x), [0.5].every((x) => { return x }), [0, 0.5].findIndex((x) => x)]",
  "const speedOf = (x: number) => x; return [0.5, 0, 1].filter(speedOf)",
  "[7.5 % 2, -7.5 % 2, seven % -2, seven % half, seven % zero, 3e10 % 7]",
  "half %= 1; seven **= 2; return [half, seven]",
  "const list = [1, 2]; const five = () => 5; list[(half % 1) * 2] += five(); return list",
  "const list = [5.5]; list[half ? 0 : 1] %= 2; return list",
  "const list = [5.5]; list[ // the first\n0] %= 2; return list",
  "[Math.round(-2.5), Math.round(2.5), Math.floor(-half), Math.ceil(-half)]",
  "[Math.min(3, 2, 1), Math.max(...[1, 5, 2]), Math.max(1), Math.min(3, 2, Math.max(1, 0, -1))]",
  "[Math.sqrt(25), 2 ** 10, 3 ** 19, Math.cbrt(27)]",
  "const next = () => ++seven; return [seven + next(), seven, seven < next(), seven % next(), Math.max(seven, -next())]",
  "const box = { x: 1 }; const next = () => ++box.x; box.x += next(); box.x |= next(); return box.x",
  "const list = [1, 2, 3, 4]; return [list.splice(1, 2), list, list.concat([5])]",
  "[0.3, 0.1, 0.2].sort((a, b) => a - b)",
  "const found = []; for (const a of [1, 2]) found.push([1, 2].filter((b) => b === a)); return found",
  "const box = { seven, twice(x: number) { return 2 * x } }; return box.twice(box.seven)",
]

const results = []
/** One program for all, since compiling is what takes the time. */
function onRuntime() {
  const top = `const cases = [${AS_IN_JAVASCRIPT.map(asFunction).join(",\n")}]`
  const game = kitGame({ top, state: "results: []", start: "state.results = cases.map((each) => each())" })
  const runner = new Runner(toolchain().runtime, prepare(toolchain(), game).runner)
  runner.run()
  runner.ask(Request.Begin, 1, new Uint8Array(8)).run()
  return runner.inspector.read("hostedState").world[0].results
}

test.each(AS_IN_JAVASCRIPT.map((code, place) => [code, place]))(
  "a kit game's %s is as in JavaScript",
  (code, place) => {
    if (!results.length) results.push(...onRuntime())
    const inNode = new Function(transformSync(`return ${asFunction(code)}`, { loader: "ts" }).code)()
    expect(results[place]).toEqual(inNode())
  },
)

test.each([
  ["state.list.length = 0", "Write list = []"],
  ["state.list.length -= 1", "list.pop()"],
  ["state.list.reduce((sum, each) => sum + each)", "reduce needs a first value"],
  ["state.list.sort()", "sort needs to be told how"],
  ["for (const at in state.list) say(at)", "Write of instead of in"],
  ['if (state.word < "b") win()', "texts cannot be compared"],
  ["say([...state.word].length)", 'text.split("")'],
  ["state.list = state.list.map(Math.round)", "by their full names"],
  ["const { max } = Math", "by their full names"],
  ["state.list[random(0, 1)] += points()", "keep it in a const"],
  ["let at = 0; state.list[at++] %= 2", "keep it in a const"],
  ['sound(["C", "c"][info.score])', '"c" is no note'],
])("%s cannot be mended, and is named even where no trial gets", (code, words) => {
  const update = `if (info.score > 99) {\n${code}\n}`
  const game = kitGame({ top: "const points = () => 1", state: 'list: [1, 2], word: "a"', update })
  expectOneProblem(game, ["index.ts", code], words)
})

test("mending keeps the lines, so an error after it is at the right one", () => {
  const update = "\nstate.list[ // first\n0] %= 2\nsay(Math.max(1,\n2, 3))\nstate.boxes[1].x = 2\n"
  expectOneProblem(kitGame({ state: "list: [1], boxes: [{ x: 1 }]", update }), ["index.ts", "x = 2"], "undefined")
})
