import { existsSync, readdirSync, readFileSync } from "node:fs"
import { isBuiltin } from "node:module"
import { join, posix } from "node:path"
import ts from "typescript"
import { expect, test } from "vitest"
import { ROOT } from "../tools/paths"

const LAYERS = ["src/hardware/", "src/shell/", "src/kit/", "src/games/", "src/console/", "src/scorer/", "src/main"]
const [KIT, GAMES, CONSOLE] = [2, 3, 4]
const layerOf = (path) => LAYERS.findIndex((layer) => path.startsWith(layer))
const gameOf = (path) => /^src\/games\/(\w+)\//.exec(path)?.[1]

function importsOf(path) {
  const { importedFiles } = ts.preProcessFile(readFileSync(join(ROOT, path), "utf8"))
  return importedFiles.map(({ fileName }) =>
    fileName.startsWith(".") ? `${posix.join(path, "..", fileName)}.ts` : fileName,
  )
}

const filesIn = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => /(?<!\.d)\.ts$/.test(name))
    .map((name) => posix.join(folder, name))
const edgesIn = (folder) => filesIn(folder).flatMap((from) => importsOf(from).map((to) => ({ from, to })))

/** These files, and all that they import by way of others: files by their paths, and packages by their names. */
function reachedFrom(files) {
  const reached = new Set(files)
  for (const path of reached)
    if (path.endsWith(".ts") && existsSync(join(ROOT, path))) for (const next of importsOf(path)) reached.add(next)
  return [...reached]
}

test("the firmware's imports run one way: main, then games or console, shell, hardware", () => {
  const own = edgesIn("src").filter(({ to }) => !to.startsWith("@"))
  expect(own.length).toBeAbove(100)
  expect(own.filter(({ from, to }) => layerOf(to) < 0 || layerOf(to) > layerOf(from))).toEqual([])
  expect(
    own.filter(
      ({ from, to }) => layerOf(from) >= CONSOLE && !from.endsWith("/main.ts") && [KIT, GAMES].includes(layerOf(to)),
    ),
  ).toEqual([])
  expect(own.filter(({ from, to }) => gameOf(from) && gameOf(to) && gameOf(from) !== gameOf(to))).toEqual([])
})

test("a game imports only its own files, the shell, the keys and DeviceScript's graphics", () => {
  const ofGames = edgesIn("src/games").filter(({ from, to }) => gameOf(from) && gameOf(from) !== gameOf(to))
  expect(ofGames.length).toBeAbove(50)
  expect(
    ofGames.filter(({ to }) => !/^(src\/shell\/|src\/hardware\/keys\.ts$|@devicescript\/graphics$)/.test(to)),
  ).toEqual([])
})

test("the firmware only writes its status", () => {
  const uses = filesIn("src").flatMap(
    (path) => readFileSync(join(ROOT, path), "utf8").match(/consoleStatus\.\w+.{0,3}/g) ?? [],
  )
  expect(uses.length).toBeAbove(10)
  expect(uses.filter((use) => !use.endsWith(" = "))).toEqual([])
})

test("no file imports itself by way of others, even for a type", () => {
  const edges = ["src", "sim", "builder", "server", "studio", "tools"].flatMap(edgesIn)
  const finished = new Set()
  const visit = (path, way) => {
    if (way.includes(path)) expect.fail([...way.slice(way.indexOf(path)), path].join(" > "))
    if (finished.has(path)) return
    for (const { from, to } of edges) if (from === path) visit(to, [...way, path])
    finished.add(path)
  }
  for (const { from } of edges) visit(from, [])
  expect(finished.size).toBeAbove(200)
})

test("only the hardware layer, the two mains and the kit's pace use any of DeviceScript's packages but its graphics", () => {
  const touching = edgesIn("src").filter(({ to }) => to.startsWith("@") && to !== "@devicescript/graphics")
  expect(touching.length).toBeAbove(5)
  expect(touching.filter(({ from }) => !/^src\/(hardware|main|scorer\/main|kit\/pace)/.test(from))).toEqual([])
})

test("the server needs nothing of the tools or the studio, and of the firmware only what runs in Node", () => {
  const reached = reachedFrom(filesIn("server"))
  expect(reached).toContain("src/console/game-clock.ts")
  expect(reached.filter((path) => /^(tools\/|studio\/|@devicescript\/|src\/games\/\w+\/view)/.test(path))).toEqual([])
})

test("rules reach no DeviceScript package, even by way of other files", () => {
  const reached = reachedFrom(filesIn("src/games").filter((path) => /\/rules[./]/.test(path)))
  expect(reached).toContain("src/shell/random.ts")
  expect(reached.filter((path) => !path.startsWith("src/"))).toEqual([])
})

test("the virtual handheld needs nothing of its users, and its core nothing of Node or the fronts", () => {
  expect(reachedFrom(filesIn("sim")).filter((path) => /^(tools|studio|server)\//.test(path))).toEqual([])
  expect(edgesIn("sim/core").filter(({ to }) => isBuiltin(to) || /^sim\/(?!core)/.test(to))).toEqual([])
})

test("the builder needs nothing of Node, and so no disk, and nothing of those who use it", () => {
  const reached = reachedFrom(filesIn("builder"))
  expect(reached).toContain("sim/core/runner.ts")
  expect(reached.filter(isBuiltin)).toEqual([])
  // A change to any other file would not bring on a new build.
  const files = reached.filter((path) => path.endsWith(".ts"))
  expect(files.filter((path) => !/^(builder\/|sim\/core\/|src\/|package\.json)/.test(path))).toEqual([])
})

test.each([
  ["studio", "builder/prepare.ts"],
  ["sim/web", "sim/core/handheld.ts"],
])("%s needs nothing of Node or the server", (folder, known) => {
  const reached = reachedFrom(filesIn(folder))
  expect(reached).toContain(known)
  expect(reached.filter((path) => isBuiltin(path) || path.startsWith("server/"))).toEqual([])
})

test("the handheld's page and the flasher hold no game, so the build need not bundle them when one changes", () => {
  const reached = reachedFrom(["sim/web", "tools/flash/web"].flatMap(filesIn))
  expect(reached).toContain("src/shell/rules.ts")
  expect(reached.filter((path) => path.startsWith("src/games/"))).toEqual([])
})
