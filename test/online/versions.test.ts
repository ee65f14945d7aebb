import { createHash } from "node:crypto"
import { buildSync } from "esbuild"
import { expect, test } from "vitest"
import { PROTOCOL_VERSION } from "../../src/console/link/protocol"
import { loadBuild } from "../../tools/load-build"
import { ROOT } from "../../tools/paths"

// Both ends must run the same code. If a change can alter what they do, raise the version and add its line here.
// Only if it cannot, as with a new name, replace the fingerprint.
const FINGERPRINTS = {
  "protocol 3": "74198c95e2fd",
  "snake 1": "f0719b0e8d83",
  "blocks 1": "a98a4143c0c6",
}

/** Of these files and all that they import, without comments and layout. */
function fingerprint(files, more = "") {
  const contents = files.map((file, at) => `export * as _${at} from "./src/${file}"`).join("\n")
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    minifyWhitespace: true,
    write: false,
    format: "esm",
  })
  return createHash("sha256")
    .update(outputFiles[0].text + more)
    .digest("hex")
    .slice(0, 12)
}

test("the protocol and the ranked games' rules change only with their versions", () => {
  const shared = [
    "console/link/protocol",
    "console/game-clock",
    "games/navigator/rules/seat-view",
    "games/navigator/rules/state",
  ]
  const found = { [`protocol ${PROTOCOL_VERSION}`]: fingerprint(shared) }
  for (const { id, folder, ranked, options } of loadBuild().games.filter((game) => game.ranked)) {
    found[`${id} ${ranked.version}`] = fingerprint([`games/${folder}/rules/index`], options)
  }
  expect(FINGERPRINTS).toMatchObject(found)
})
