import { appendFileSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import ts from "typescript"
import { expect, test } from "vitest"
import { PUBLIC_FILES } from "../builder/imports"
import { snake } from "../sim/harness/games/snake"
import { playBytecode } from "../sim/harness/on-bytecode"
import { ROOT } from "../tools/paths"
import { cli, scratch } from "./support/cli"
import { buildWith, copyOfGame, edit } from "./support/games"
import { onBytecode, onRules } from "./support/play"

const read = (path) => readFileSync(join(ROOT, path), "utf8")
const [OF_KIT, OF_SHELL] = read("docs/adding-a-game.md").split("## The shell's way")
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

test("the reference has every file of the firmware that a game may import, but for the kit", () => {
  const ofShell = PUBLIC_FILES.filter((path) => /^src\/(?!kit)/.test(path))
  expect(MODULES.map(([, path]) => `${path}.ts`).sort()).toEqual(ofShell.sort())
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

/** Makes the changes that this part of the guide shows. */
function follow(part, folder) {
  const changes = [...part.matchAll(/`(\w+\.ts)`:\n\n```diff\n(.*?)```/gs)]
  expect(changes.length).toBeAbove(0)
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
}

async function newFolder() {
  const home = scratch()
  await cli(["new", "my-game"], home)
  return join(home, "my-game")
}

async function expectTestsToPass(folder, summary) {
  const { code, stdout } = await cli(["test"], folder, { env: { NO_COLOR: "1" } })
  expect([code, stdout]).toEqual([0, expect.stringMatching(summary)])
}

test("the guide's change to a new game passes the guide's test", async () => {
  const folder = await newFolder()
  follow(OF_KIT, folder)
  appendFileSync(join(folder, "test/game.test.ts"), /```ts\n(test\(.*?)```/s.exec(OF_KIT)[1])
  await expectTestsToPass(folder, /Tests +\d+ passed/)
})

test("Breakout, copied into a new folder as the guide says, passes its tests and takes the guide's option", async () => {
  const folder = await newFolder()
  for (const file of ["index.ts", "rules.ts"]) writeFileSync(join(folder, file), read(`docs/breakout/${file}`))
  writeFileSync(
    join(folder, "test/game.test.ts"),
    read("docs/breakout/breakout.test.ts").replace("./rules", "../rules"),
  )
  await expectTestsToPass(folder, /Tests +\d\d passed/)
  follow(OF_SHELL, folder)
  const play = playBytecode(await buildWith([folder]), { name: "Breakout" }, { options: { Lives: 5 } })
  play.tap("right")
  play.settle()
  expect(play.sight.status).toMatch(/Lives 5/)
})

test("Breakout's own folder builds as it lies", async () => {
  expect((await buildWith([copyOfGame("docs/breakout")])).warnings).toEqual([])
})

test("a seed and named options give the same game on the rules and on the bytecode", () => {
  const [rules, bytecode] = [onRules, onBytecode].map(
    (start) => start(snake, { seed: 7, options: { Maze: "Mill", speed: 3 } }).state,
  )
  expect([bytecode.food, bytecode.seed, bytecode.table, bytecode.level]).toEqual([rules.food, rules.seed, 3, 3])
  expect(() => onRules(snake, { options: { Maze: "Moon" } })).toThrow('Snake has no Maze "Moon"; it has None, Box')
})
