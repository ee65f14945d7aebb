import { join } from "node:path"
import { expect } from "vitest"
import { toText } from "../../sim/core/picture"
import { playBytecode } from "../../sim/harness/on-bytecode"
import { playRules } from "../../sim/harness/on-rules"
import { loadBuild } from "../../tools/load-build"
import { ROOT } from "../../tools/paths"

export const onRules = playRules
export const onBytecode = (subject, start = {}) => playBytecode(loadBuild(), subject, start)

/** For `describe.each`, so that one test runs on both. */
export const BOTH = [
  ["the rules", onRules],
  ["the bytecode", onBytecode],
]

/** Compares the panel with a reference picture; `npx vitest run -u` rewrites those. */
export async function expectPicture(play, name) {
  play.until(() => play.sight.flushed)
  await expect(toText(play.handheld.pixels())).toMatchFileSnapshot(join(ROOT, "test/pictures", `${name}.txt`))
}
