import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { playBytecode } from "../../sim/harness/on-bytecode"
import { ROOT } from "../../tools/paths"
import { buildFiles } from "../support/games"
import { Studio } from "./support"

const LESSON = readFileSync(join(ROOT, "docs/lesson.md"), "utf8")
const PART_BEGINS = { state: "const state", update: "function update", draw: "function draw", makeGame: "makeGame({" }
const STEP = /(Add|Replace)[^`\n]*`(\w+)`[^`\n]*:\n\n```ts\n(.*?)```/gs

/** The lines of the lesson that a pupil types, where it says. */
async function follow(studio, [, verb, part, lines]) {
  const code = await studio.code()
  const begins = code.indexOf("\n", code.indexOf(PART_BEGINS[part])) + 1
  const ends = code.indexOf("\n}", begins - 1) + 1
  await studio.select(verb === "Replace" ? begins : ends, ends)
  await studio.page.keyboard.insertText(lines.replace(/^(?=.)/gm, "  "))
  await studio.importAll()
}

test("the lesson leads from an empty game to one that scores and ends", async () => {
  const studio = await Studio.making("Empty game", "Flap")
  const { page } = studio
  const named = [...LESSON.matchAll(/\*\*(.*?)\*\*/g)].map(([, name]) => name)
  expect(named.slice(0, 5)).toEqual(["Empty game", "Make it", "New picture", "Draw it", "index.ts"])

  await studio.press("New picture")
  await studio.answer({ "Its name": "bird" }, "Draw it")
  const rows = /```text\n(.*?)\n```/s.exec(LESSON)[1].split("\n")
  for (const [y, row] of rows.entries())
    for (const [x, sign] of [...row].entries())
      if (sign === "#") await page.mouse.click(...(await studio.cell(x, y, 8)))
  await studio.press("index.ts")

  const steps = [...LESSON.matchAll(STEP)]
  expect(steps).toHaveLength(LESSON.split("```ts").length - 1)
  for (const step of steps) await follow(studio, step)
  await studio.replace("state.top.x -= 1.5", `state.top.x -= ${/move the wall by `(.*?)`/.exec(LESSON)[1]}`)
  await studio.replace("state.bird.y)", `state.bird.y, ${/a fourth value, `(.*?)`/.exec(LESSON)[1]})`)
  await studio.isBuilt()
  const pixels = await studio.pixels()
  const drawn = rows.map((row, y) => [...row].map((_, x) => ".#"[pixels[(26 + y) * 128 + 20 + x]]).join(""))
  expect(drawn).toEqual(rows)
  expect(await page.textContent("#problems")).toBe("")

  const play = playBytecode(buildFiles(await studio.files()), { name: "Flap" })
  play.tap("right")
  for (let turn = 0; turn < 500 && play.state.score < 5; turn++) {
    const { bird, bottom, fall } = play.state
    if (fall > 0 && bird.y + bird.height + 2 * fall > bottom.y - 3) play.tap("up")
    else play.wait("30ms")
  }
  expect(play.sight.status).toMatch(/^Score 5/)
  play.wait("3s")
  expect(play.sight.status).toMatch(/Bonk!|Gone!/)
})
