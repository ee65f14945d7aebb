import { playBytecode } from "../../sim/harness/on-bytecode"
import { buildFiles, filesOf } from "../support/games"

const builds = {}

/** A starter on the bytecode, just after its first key. */
export function started(starter, { commands, ...setup } = {}) {
  builds[starter] ??= buildFiles(filesOf(`starters/${starter}`), { tried: false })
  const play = playBytecode(builds[starter], { name: builds[starter].games[0].name, commands }, setup)
  play.tap("right")
  return play
}

/** Has exactly these of the arrows down. */
export function holdOnly(play, ...keys) {
  for (const key of ["up", "down", "left", "right"]) play.handheld.setKey(key, keys.includes(key))
}
