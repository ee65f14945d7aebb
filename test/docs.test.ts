import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { expect, test } from "vitest"
import { Playback, parseReplay } from "../sim/core/replay"
import { playBytecode } from "../sim/harness/on-bytecode"
import { Sight } from "../sim/harness/sight"
import { compile } from "../tools/build/firmware"
import { loadBuild } from "../tools/load-build"
import { ROOT } from "../tools/paths"
import { scratch } from "./support/cli"

const read = (path) => readFileSync(join(ROOT, path), "utf8")
const PAGES = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)].filter((path) =>
  path.endsWith(".md"),
)

test("the game on the page about adding one has under 60 lines, and plays", async () => {
  const folder = scratch()
  for (const part of ["src", "boards", "devsconfig.json"])
    cpSync(join(ROOT, part), join(folder, part), { recursive: true })
  const files = [...read("docs/adding-a-game.md").matchAll(/^`(src\/\S+)`\n\n```ts\n(.*?)```/gms)]
  for (const [, path, code] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), code)
  }
  const list = read("src/games/index.ts").replace(/]\n$/, ", reflex]\n")
  writeFileSync(join(folder, "src/games/index.ts"), `import { reflex } from "./reflex/view"\n${list}`)
  expect(files.flatMap(([, , code]) => code.trim().split("\n")).length).toBeBelow(60)

  const play = playBytecode({ ...loadBuild(), ...(await compile(folder)) }, { name: "Reflex", observe: () => ({}) })
  const arrows = { "Press ^": "up", "Press >": "right", "Press ~": "down", "Press <": "left" }
  play.tap("right")
  for (let round = 0; round < 3; round++) {
    play.wait("200ms")
    play.tap(arrows[play.sight.line(32)])
  }
  play.pause()
  play.restart()
  play.resume()
  play.wait("3s")
  expect(play.sight.status).toBe("Missed! Score 3 New best! > Again")
})

test("the example of the play harness is a test that runs", () => {
  expect(read("docs/testing.md")).toContain(read("test/example.test.ts"))
})

test("the example of a replay plays Snake", () => {
  const replay = parseReplay(Buffer.from(/```text\n(.*?)```/s.exec(read("docs/replays.md"))[1]))
  const playback = new Playback(loadBuild(), replay)
  playback.runTo(replay.end)
  expect(new Sight(playback.handheld).status).toMatch(/^Score/)
})

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const anchorsOf = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) => title.toLowerCase().replaceAll(" ", "-"))
  const broken = [...read(page).matchAll(/]\((?!https:)([^)#]*)#?([^)]*)\)/g)].filter(([, file, anchor]) => {
    const path = file ? join(dirname(page), file) : page
    return !existsSync(join(ROOT, path)) || (anchor && !anchorsOf(path).includes(anchor))
  })
  expect(broken.map(([link]) => link)).toEqual([])
})
