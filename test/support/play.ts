import { join } from "node:path"
import { expect } from "vitest"
import { toText } from "../../sim/core/picture"
import { ROOT } from "../../tools/paths"

export { BOTH, onBytecode, onRules } from "../../tools/project/harness"

/** Compares the panel with a reference picture; `npx vitest run -u` rewrites those. */
export async function expectPicture(play, name) {
  play.until(() => play.sight.flushed)
  await expect(toText(play.handheld.pixels())).toMatchFileSnapshot(join(ROOT, "test/pictures", `${name}.txt`))
}
