import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import ts from "typescript"
import { expect, test } from "vitest"
import { snake } from "../sim/harness/games/snake"
import { playBytecode } from "../sim/harness/on-bytecode"
import { writePictures } from "../tools/build/pictures"
import { ROOT } from "../tools/paths"
import { cli, scratch } from "./support/cli"
import { buildWith, copyOfGame, edit } from "./support/games"
import { onBytecode, onRules } from "./support/play"

const read = (path) => readFileSync(join(ROOT, path), "utf8")
const REFERENCE = read("docs/reference.md")
const MODULES = [...REFERENCE.matchAll(/^From `snake-handheld\/(src\/[\w/]+)`:\n(.*?)(?=^From |^## |(?![\s\S]))/gms)]

/** What a file exports, with the members of its enums, interfaces and classes. */
function namesIn(path) {
  const { statements } = ts.createSourceFile(path, read(path), ts.ScriptTarget.Latest)
  const nameOf = (node) => node.name.text
  return statements.flatMap((each) => {
    if (ts.isExportDeclaration(each)) return each.exportClause.elements.map(nameOf)
    if (!each.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.ExportKeyword)) return []
    return each.declarationList?.declarations.map(nameOf) ?? [nameOf(each), ...(each.members ?? []).map(nameOf)]
  })
}

test("the reference has every file that a game may import", () => {
  const ofGames = "best boxes game input list migration pace random rules screen sound sprites strings text".split(" ")
  expect(MODULES.map(([, path]) => path).sort()).toEqual([
    "src/hardware/keys",
    ...ofGames.map((name) => `src/shell/${name}`),
  ])
})

test.each(MODULES.map(([, path, text]) => [path, text]))(
  "the reference has all of %s, and nothing else",
  (path, text) => {
    const names = namesIn(`${path}.ts`)
    const firstCells = [...text.matchAll(/^\| (`.*?) +\|/gm)].flatMap(([, cell]) =>
      [...cell.matchAll(/`(?:\w+\.)?(\w+)[^`]*`/g)].map(([, name]) => name),
    )
    expect(firstCells.filter((name) => !names.includes(name))).toEqual([])
    expect(names.filter((name) => !new RegExp(`\\b${name}\\b`).test(text))).toEqual([])
  },
)

test("the guide's changes give the new game three lives and an option", async () => {
  const folder = copyOfGame("template")
  writeFileSync(join(folder, "saved-layouts.json"), "{}")
  writePictures(folder)
  const changes = [...read("docs/adding-a-game.md").matchAll(/`(\w+\.ts)`:\n\n```diff\n(.*?)```/gs)]
  expect(changes.length).toBeAbove(1)
  for (const [, file, diff] of changes) {
    for (const hunk of diff.split("@@\n")) {
      const side = (sign) =>
        hunk
          .split("\n")
          .filter((line) => line && line[0] !== sign)
          .map((line) => line.slice(1))
          .join("\n")
      edit(join(folder, file), side("+"), side("-"))
    }
  }
  const play = playBytecode(await buildWith([folder]), { name: "Comet" }, { options: { Lives: 5 } })
  play.tap("right")
  play.until((state) => state.lives === 4, { within: "3min" })
  play.settle()
  expect(play.sight.status).toMatch(/Lives 4/)
})

test("Breakout's own tests pass", async () => {
  const { code, stdout } = await cli(["test", "--games", copyOfGame("docs/breakout")], scratch(), {
    env: { NO_COLOR: "1" },
  })
  expect([code, stdout]).toEqual([0, expect.stringMatching(/Tests +\d\d passed/)])
})

test("a seed and named options give the same game on the rules and on the bytecode", () => {
  const [rules, bytecode] = [onRules, onBytecode].map(
    (start) => start(snake, { seed: 7, options: { Maze: "Mill", speed: 3 } }).state,
  )
  expect([bytecode.food, bytecode.seed, bytecode.table, bytecode.level]).toEqual([rules.food, rules.seed, 3, 3])
  expect(() => onRules(snake, { options: { Maze: "Moon" } })).toThrow('Snake has no Maze "Moon"; it has None, Box')
})
