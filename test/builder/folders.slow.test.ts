import { mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, onTestFinished, test } from "vitest"
import { asProject, nameFrom, nameIn, STARTERS } from "../../builder/project"
import { choose } from "../../tools/build/choice"
import { readGameFolder } from "../../tools/build/folders"
import { whenChanged } from "../../tools/build/up-to-date"
import { newProject } from "../../tools/project/new"
import { scratch } from "../support/cli"
import { buildFiles, filesOf, folderWith, verdictOn } from "../support/games"

const project = () => realpathSync(folderWith(asProject(filesOf("starters/comet"), "Comet", "..")))

function choiceIn(folder) {
  const before = process.cwd()
  onTestFinished(() => process.chdir(before))
  process.chdir(folder)
  return choose().wanted
}

describe("a folder's own game stays in its build", () => {
  test.each([
    ["a byte order mark", (text) => `\uFEFF${text}`],
    ["UTF-16, as PowerShell writes", (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le")],
    ["a comma too many", (text) => text.replace(/\n}/, ",\n}")],
  ])("if package.json has %s", (_, spoil) => {
    const folder = project()
    writeFileSync(join(folder, "package.json"), spoil(readFileSync(join(folder, "package.json"), "utf8")))
    expect(choiceIn(join(folder, "pictures"))).toEqual([{ folder }])
  })

  test("if index.ts is lost, which the build then says", () => {
    const folder = project()
    rmSync(join(folder, "index.ts"))
    expect(choiceIn(folder)).toEqual([{ folder }])
    expect(() => readGameFolder(folder)).toThrow("This folder holds no game: it has no index.ts")
  })
})

test("a folder into which the command was only installed is no game's", () => {
  expect(choiceIn(folderWith({ "package.json": '{ "dependencies": { "snake-handheld": "1" } }' }))).toEqual([])
})

test.each([
  ["Größe", "Größe"],
  ["star-catcher", "Star Catcher"],
  ["Čapek’s robot", "Capek’s Robot"],
])("new %s makes a game named %s", (typed, name) => expect(nameFrom(typed)).toBe(name))

test("two new games of one name never share their saves", async () => {
  const folders = [scratch(), scratch()].map((folder) => join(folder, "Größe"))
  for (const folder of folders) await newProject(folder, "comet")
  const [first, second] = folders.map((folder) => buildFiles(readGameFolder(folder), { tried: false }).game.info)
  expect([first.name, second.name]).toEqual(["Größe", "Größe"])
  expect(first.id).not.toBe(second.id)
})

test.each(STARTERS)("a new %s has its maker's name, and builds without a word", async (starter) => {
  const folder = join(scratch(), "my-game")
  await newProject(folder, starter)
  const files = readGameFolder(folder)
  expect([nameIn(files), verdictOn(files, { isRanked: true })]).toEqual(["My Game", ""])
})

describe("a build is repeated", () => {
  const HEADING = "// The build writes this from the PNG files\n"

  async function runsAfter(path, text) {
    const folder = folderWith({ "index.ts": "", "art.ts": HEADING, "pictures.ts": HEADING, "maps/one.txt": "#" })
    const step = { name: "firmware", inputs: [folder], folder: scratch(), outputs: [] }
    let runs = 0
    await whenChanged(step, () => void runs++)
    mkdirSync(join(folder, path, ".."), { recursive: true })
    writeFileSync(join(folder, path), text)
    await whenChanged(step, () => void runs++)
    return runs
  }

  test.each(["index.ts", "maps/one.txt", "pictures/new.png", "levels/deep/one.ts", "art.ts"])(
    "after a change to %s",
    async (path) => expect(await runsAfter(path, `${HEADING}more`)).toBe(2),
  )

  test.each(["pictures.ts", "test/game.test.ts", "site/index.html"])("but not after one to %s", async (path) =>
    expect(await runsAfter(path, `${HEADING}more`)).toBe(1),
  )
})
