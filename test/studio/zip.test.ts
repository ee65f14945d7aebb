import { randomBytes } from "node:crypto"
import { zipSync } from "fflate"
import { expect, test } from "vitest"
import { bytesOf, isSource } from "../../builder/files"
import { MOST_FILES } from "../../builder/packed-files"
import { STARTERS } from "../../builder/project"
import { filesInLink, LONGEST_LINK, linkTextOf } from "../../studio/sharing/link"
import { unzipGame } from "../../studio/sharing/zip"
import { filesOf } from "../support/games"

const GAME = { "index.ts": bytesOf("// A game"), "pictures/größe.png": Uint8Array.of(1, 2, 3) }
const CLUTTER = bytesOf("Clutter")
const moved = (rename) => Object.fromEntries(Object.entries(GAME).map(([path, bytes]) => [rename(path), bytes]))

test.each(
  Object.entries({
    "its files alone": GAME,
    "a folder in a folder": moved((path) => `Downloads/My game/${path}`),
    "Windows' backslashes": { ...moved((path) => `game\\${path.replace("/", "\\")}`), "game\\Thumbs.db": CLUTTER },
    "macOS's accents and hidden files": {
      ...moved((path) => `game/${path.normalize("NFD")}`),
      ...moved((path) => `__MACOSX/game/${path.replace(/[^/]*$/, "._$&")}`),
      "game/.DS_Store": CLUTTER,
    },
    "all that npm and the build leave": {
      ...GAME,
      "pictures.ts": CLUTTER,
      "node_modules/some/index.ts": new Uint8Array(1 << 20),
      ".devicescript/index.ts": CLUTTER,
    },
  }),
)("a zip with %s gives the game", (_, files) => {
  expect(unzipGame(zipSync(files))).toEqual(GAME)
})

const many = Object.fromEntries(Array.from({ length: MOST_FILES }, (_, at) => [`part${at}.ts`, CLUTTER]))

test.each([
  [/no game in it/, zipSync({ "notes.txt": CLUTTER })],
  [/several games: a\/ and b\//, zipSync({ "a/index.ts": CLUTTER, "b/index.ts": CLUTTER })],
  [/damaged or cut short/, zipSync(GAME).slice(0, -30)],
  [/damaged/, zipSync(GAME, { level: 0 }).map((byte, at) => (at === 40 ? byte ^ 1 : byte))],
  [/may have 100 files/, zipSync({ ...GAME, ...many })],
  [/512 KB.*The largest is big\.ts/, zipSync({ ...GAME, "big.ts": new Uint8Array(5 << 20) })],
  [/cannot name a file/, zipSync({ ...GAME, "what?.ts": CLUTTER })],
])("a zip is refused with %s", (words, zip) => {
  expect(() => unzipGame(zip)).toThrow(words)
})

test.each(STARTERS)("a link holds all of %s, in under a tenth of its room", (starter) => {
  const files = Object.entries(filesOf(`starters/${starter}`)).filter(
    ([path]) => isSource(path) && !/^(pictures|maps)\.ts/.test(path),
  )
  const text = linkTextOf(Object.fromEntries(files))
  expect(filesInLink(text)).toEqual(Object.fromEntries(files.map(([path, bytes]) => [path, Uint8Array.from(bytes)])))
  expect(text.length).toBeLessThan(LONGEST_LINK / 10)
})

test("a game that is too large for a link is told what to do, and so is a link that is too long", () => {
  expect(() => linkTextOf({ ...GAME, "pictures/noise.png": randomBytes(LONGEST_LINK) })).toThrow(/share the zip/)
  expect(() => filesInLink("A".repeat(LONGEST_LINK + 1))).toThrow(/over 100,000 letters/)
})

test("a link with one wrong letter is refused", () => {
  const text = linkTextOf(GAME)
  for (let at = 0; at < text.length; at++) {
    const wrong = text.slice(0, at) + (text[at] === "A" ? "B" : "A") + text.slice(at + 1)
    expect(() => filesInLink(wrong)).toThrow(/damaged/)
  }
})
