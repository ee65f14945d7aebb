import { existsSync, readdirSync, readFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { expect, test } from "vitest"
import { Playback } from "../sim/core/playback"
import { parseReplay } from "../sim/core/replay"
import { Sight } from "../sim/harness/sight"
import { loadBuild } from "../tools/load-build"
import { ROOT } from "../tools/paths"

const read = (path) => readFileSync(join(ROOT, path), "utf8")
const PAGES = ["README.md", "CHANGELOG.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)].filter(
  (path) => path.endsWith(".md"),
)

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
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    )
  const broken = [...read(page).matchAll(/]\((?!https:)([^)#]*)#?([^)]*)\)/g)].filter(([, file, anchor]) => {
    const path = file ? join(dirname(page), file) : page
    return !existsSync(join(ROOT, path)) || (anchor && !anchorsOf(path).includes(anchor))
  })
  expect(broken.map(([link]) => link)).toEqual([])
})
