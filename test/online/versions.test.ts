import { createHash } from "node:crypto"
import { buildSync } from "esbuild"
import { expect, test } from "vitest"
import { SAME_RULES } from "../../server/ranked/built-in"
import { PROTOCOL_VERSION } from "../../src/console/link/protocol"
import { loadBuild } from "../../tools/load-build"
import { ROOT } from "../../tools/paths"

// Both ends must run the same code. If a change can alter what they do, raise the protocol's version and add its line here.
// Only if it cannot, as with a new name, replace the fingerprint.
const FINGERPRINTS = {
  "protocol 3": "84a701a845b3",
}

/** Of these files and all that they import, without comments and layout. */
function fingerprint(files) {
  const contents = files.map((file, at) => `export * as _${at} from "./src/${file}"`).join("\n")
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    minifyWhitespace: true,
    write: false,
    packages: "external",
    format: "esm",
  })
  return createHash("sha256").update(outputFiles[0].text).digest("hex").slice(0, 12)
}

test("what both ends run changes only with the protocol's version", () => {
  const shared = [
    ...["console/link/protocol", "console/game-clock", "scorer/scorer", "kit/maths", "kit/mends", "kit/keys"],
    ...["games/navigator/rules/seat-view", "games/navigator/rules/state"],
  ]
  expect(FINGERPRINTS).toMatchObject({ [`protocol ${PROTOCOL_VERSION}`]: fingerprint(shared) })
})

test("somebody has decided whether each built-in game's rules keep their tables", () => {
  const ranked = loadBuild().games.flatMap((game) => game.ranked?.fingerprint ?? [])
  expect(SAME_RULES.map((list) => list.at(-1))).toEqual(expect.arrayContaining(ranked))
})
