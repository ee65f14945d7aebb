import { expect, test } from "vitest"
import { freeBytes, overflowMessage } from "../../builder/costs"
import { rehearse } from "../../builder/rehearsal"
import { MOST_IMAGE_BYTES } from "../../builder/size"
import { CODE_LIMIT } from "../../sim/core/build"
import { makeStore } from "../../sim/core/store"
import { CONFORMANCE } from "../../sim/harness/conformance"
import { playBytecode } from "../../sim/harness/on-bytecode"
import { buildFiles, filesOf, kitGame, verdictOn } from "../support/games"

/** The length of an image is a multiple of this. */
const STEP_BYTES = 32

function withArt(bytes) {
  const parts = ["aa", "bb", "cc", "dd", "ee", "ff", "11", "22"].map((byte) => `hex\`${byte.repeat(bytes / 8)}\``)
  return kitGame({ top: `const art = [${parts}]`, draw: "fillRect(0, 0, art.length, 1)" })
}

test("the largest image that the build allows boots, and the runtime refuses the next", () => {
  const some = 1024
  const room = some + MOST_IMAGE_BYTES - buildFiles(withArt(some), { tried: false }).bytecode.length
  const build = buildFiles(withArt(room), { tried: false })
  expect(build.bytecode.length).toBe(MOST_IMAGE_BYTES)
  expect(playBytecode(build, { name: "Test" }).status.screen).toBe("start")
  const bytecode = Uint8Array.from([...build.bytecode, ...Array(STEP_BYTES).fill(0)])
  expect(() => makeStore({ ...build, bytecode }, {})).toThrow("The runtime refused the firmware")
  expect(() => buildFiles(withArt(room + STEP_BYTES), { tried: false })).toThrow(
    `at least ${STEP_BYTES} bytes too large`,
  )
})

test("a game whose art alone fits no board is told so, before it is run", () =>
  expect(verdictOn(withArt(MOST_IMAGE_BYTES))).toMatch(/^index.ts\(1,1\): error: The pictures and maps are at least/))

test("an overflow says by how much and what to leave out, and 65,536 bytes is one", () => {
  const games = [
    { name: "Goose", word: "goose", bytes: 4000 },
    { name: "Mine", word: ".", bytes: 9000 },
  ]
  const costs = { games, kit: 0, online: 0, total: CODE_LIMIT, leftOut: [] }
  expect(freeBytes(costs)).toBe(-1)
  expect(overflowMessage(costs)).toContain("1 byte too long: leave out Goose with --games .")
})

test("a game may begin with 100 small objects, and one with far more is told so at its line", () => {
  const rehearsed = (count) => () => {
    const top = `function sky() { const all = []; while (all.length < ${count}) all.push({ x: 1, y: 2, size: 3 }); return all }`
    const build = buildFiles(kitGame({ top: `${top}\nconst stars = sky()` }), { tried: false })
    rehearse(build, build.game)
  }
  expect(rehearsed(100)).not.toThrow()
  expect(rehearsed(200)).toThrow(/^index.ts\([23],1\): error: There is no memory left to start the game.*about 100/)
})

test("a game with 60 maps and 20 pictures starts, plays and pauses", () => {
  const files = filesOf("starters/platformer")
  for (let count = 0; count < 18; count++) files[`pictures/more${count}.8x6.png`] = files["pictures/beetle.8x6.png"]
  for (let count = 0; count < 57; count++) files[`maps/more${count}.txt`] = Buffer.from("H o\n###\n")
  const build = buildFiles(files, { tried: false })
  for (const check of Object.values(CONFORMANCE)) check(build, build.games[0])
})
