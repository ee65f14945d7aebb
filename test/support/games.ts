import { cpSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { compileFunction } from "node:vm"
import { expect } from "vitest"
import { choose } from "../../tools/build/choice"
import { compileFirmware } from "../../tools/build/firmware"
import { loadBuild } from "../../tools/load-build"
import { ROOT } from "../../tools/paths"
import { scratch } from "./cli"

export function edit(path, from, to) {
  const text = readFileSync(path, "utf8")
  expect(text).toContain(from)
  writeFileSync(path, text.replace(from, to))
}

/** A game's folder that a test may change. */
export function copyOfGame(from) {
  const folder = join(scratch(), "game")
  cpSync(join(ROOT, from), folder, { recursive: true })
  return folder
}

/** Builds in this process, where the compiler stays warm. */
export async function buildWith(games, { root = ROOT, online = true } = {}) {
  const { gamesModule, ...firmware } = await compileFirmware(root, choose({ games, online }))
  const exported = {}
  compileFunction(gamesModule, ["exports"])(exported)
  return { ...loadBuild(), ...firmware, games: exported.games }
}
