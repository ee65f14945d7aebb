import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { compileFunction } from "node:vm"
import { expect } from "vitest"
import { bytesOf } from "../../builder/files"
import { link } from "../../builder/firmware"
import { prepare } from "../../builder/prepare"
import { BuildError, formatProblem } from "../../builder/problems"
import { runTrial } from "../../builder/trial"
import { withMigrations } from "../../sim/core/build"
import { choose } from "../../tools/build/choice"
import { linkFirmware } from "../../tools/build/firmware"
import { readGameFolder } from "../../tools/build/folders"
import { loadToolchain } from "../../tools/build/toolchain"
import { ROOT } from "../../tools/paths"
import { scratch } from "./cli"

/** The game that `new` made in release 0.3.0, in the shell's way. */
export const SHELL_GAME = "test/samples/0.3.0/games/comet"

function replaced(text, from, to) {
  expect(text).toContain(from)
  return text.replace(from, () => to)
}

export const edit = (path, from, to) => writeFileSync(path, replaced(readFileSync(path, "utf8"), from, to))

/** A game's folder that a test may change. */
export function copyOfGame(from) {
  const folder = join(scratch(), "game")
  cpSync(join(ROOT, from), folder, { recursive: true })
  return folder
}

export function folderWith(files) {
  const folder = join(scratch(), "game")
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), bytes)
  }
  return folder
}

/** Builds in this process, where the compiler stays warm. */
export async function buildWith(games, { root = ROOT, online = true } = {}) {
  const linked = await linkFirmware(choose({ games, online }), root !== ROOT, root)
  const warnings = linked.tryOut()
  return {
    ...linked,
    warnings,
    games: withMigrations(linked.games, compileFunction(linked.migrationsModule, ["exports"])),
  }
}

/** A game's files after changes such as `["index.ts", "this", "that"]`. */
export function changed(original, ...changes) {
  const files = { ...original }
  for (const [path, from, to] of changes) files[path] = bytesOf(replaced(Buffer.from(files[path]).toString(), from, to))
  return files
}

/** Of a game in this checkout. */
export const filesOf = (folder, ...changes) => changed(readGameFolder(join(ROOT, folder)), ...changes)

/** The game of release 0.2.0's guide, with its view.ts renamed as a folder of its own needs. */
export function reflexFiles() {
  const { "view.ts": view, ...others } = readGameFolder(join(ROOT, "test/samples/0.2.0/games/reflex"), "view.ts")
  return { ...others, "index.ts": view }
}

const KIT_NAMES = readFileSync(join(ROOT, "src/kit/index.ts"), "utf8")
  .match(/(?<=export {)[^}]+/g)
  .flatMap((names) => names.match(/\w+/g))

/** A kit game named Test, whose code begins on line 2 and may use all of the kit. */
export function kitGame({ state = "", update = "", draw = "", start = "", top = "", fields = "", files = {} }) {
  const code = `import { ${KIT_NAMES.join(", ")} } from "snake-handheld/kit"
${top}
const state = { ${state} }
function start(): void { ${start} }
function update(): void { ${update} }
function draw(): void { ${draw} }
export const game = makeGame({ name: "Test", id: "test", state, start, update, draw, ${fields} })
`
  const all = Object.entries({ ...files, "index.ts": code })
  return Object.fromEntries(all.map(([path, each]) => [path, typeof each === "string" ? bytesOf(each) : each]))
}

const loaded = []
export function toolchain() {
  loaded[0] ??= loadToolchain()
  return loaded[0]
}

/** With no disk, as in the studio. */
export function buildFiles(files, { tried = true, ...options } = {}) {
  const game = prepare(toolchain(), files, options)
  if (tried) runTrial(toolchain().runtime, game)
  return { ...link(toolchain(), [game]), game }
}

/** All that the build and its trial say of a game, as its maker reads it. It is empty if they find nothing. */
export function verdictOn(files, options = {}) {
  try {
    const game = prepare(toolchain(), files, options)
    runTrial(toolchain().runtime, game)
    return game.warnings.map(formatProblem).join("\n")
  } catch (error) {
    if (error instanceof BuildError) return error.message
    throw error
  }
}

/** Expects one problem alone, which names the line that has this code, shows that line, and says these words. */
export function expectOneProblem(files, [file, code], words, { kind = "error", ...options } = {}) {
  const lines = Buffer.from(files[file]).toString().split("\n")
  const at = lines.findIndex((line) => line.includes(code))
  const [first, ...rest] = verdictOn(files, options).split("\n")
  expect(first).toMatch(words)
  expect([first.replace(/,\d+\): (\w+): .*/, " $1"), ...rest]).toEqual([
    `${file}(${at + 1} ${kind}`,
    `    ${lines[at].trim().slice(0, 200)}`,
  ])
}
