import { describe, expect, test } from "vitest"
import { MOST_FILE_BYTES } from "../../builder/files"
import { nameOf, readPicture } from "../../builder/pictures"
import { formatProblem } from "../../builder/problems"
import { playBytecode } from "../../sim/harness/on-bytecode"
import { buildFiles, kitGame, verdictOn } from "../support/games"
import { chunk, GREY, GREY_ALPHA, PALETTE, png, RGB, RGBA } from "./png"

/** Its frames side by side, with # for a lit pixel, and what the build says of it. */
function read(bytes, name = "ship.png") {
  const problems = []
  const frames = readPicture(`pictures/${name}`, bytes, problems)?.frames ?? []
  const rows = Array.from({ length: frames[0]?.height }, (_, y) =>
    frames
      .flatMap(({ width, pixels }) => [...pixels.subarray(y * width, (y + 1) * width)].map((lit) => ".#"[lit]))
      .join(""),
  )
  return { rows, said: problems.map(formatProblem).join("\n") }
}

describe("every whole PNG is taken", () => {
  const FIGURE = ["WKKWWKKKW", "KWKKKKWWK", "KKWKWKKKK", "WWWKKKKWK", "KKKKWWKKW"]
  const RIGHT = { rows: FIGURE.map((row) => row.replaceAll("W", "#").replaceAll("K", ".")), said: "" }
  const DEPTHS = {
    [GREY]: [1, 2, 4, 8, 16],
    [PALETTE]: [1, 2, 4, 8],
    [RGB]: [8, 16],
    [GREY_ALPHA]: [8, 16],
    [RGBA]: [8, 16],
  }
  const KINDS = Object.entries(DEPTHS).flatMap(([type, depths]) =>
    depths.flatMap((depth) => [false, true].map((interlaced) => ({ type: Number(type), depth, interlaced }))),
  )

  test.each(KINDS)("of type $type with $depth bits, interlaced: $interlaced", (kind) => {
    expect(read(png(FIGURE, kind))).toEqual(RIGHT)
    expect(read(png(["W"], kind)).rows).toEqual(["#"])
  })

  test.each([
    ["its pixels in many chunks, some empty", png(FIGURE, { pieces: 200 })],
    ["a comment and a colour profile", png(FIGURE, { chunks: [chunk("tEXt", "IEND\0x"), chunk("iCCP", "a\0\0b")] })],
    ["an animation's first frame", png(FIGURE, { chunks: [chunk("acTL", Array(8).fill(0))] })],
    ["a suggested palette", png(FIGURE, { type: RGB, chunks: [chunk("PLTE", [1, 2, 3])] })],
    ["a grey that is clear", png(FIGURE, { type: GREY, chunks: [chunk("tRNS", [0, 0])] })],
    ["a website's bytes after its end", Buffer.concat([png(FIGURE), Buffer.from("<!-- served -->")])],
    ["a second picture after its end", Buffer.concat([png(FIGURE), png(["W"])])],
    ["a needless list of clear colours", png(FIGURE, { chunks: [chunk("tRNS", [0, 0])] })],
  ])("with %s", (_, bytes) => expect(read(bytes)).toEqual(RIGHT))
})

describe("what a person would expect is lit", () => {
  test.each([
    ["black on a clear background", ["K.", ".K"], ["#.", ".#"]],
    ["a pixel that is nearly white", ["Ww", "W."], ["##", "#."]],
    ["nearly white, with nothing else", ["Ww", "WW"], ["##", "##"]],
    ["red with a black outline", ["KRK", "k.k"], [".#.", "..."]],
    ["red on white paper", ["WWW", "WRW", "WWW"], ["...", ".#.", "..."]],
  ])("%s", (_, drawn, rows) => expect(read(png(drawn))).toEqual({ rows, said: "" }))

  test.each([
    ["white and yellow", ["W.Y.", ".W.Y"]],
    ["white and navy", ["W.N.", ".W.N"]],
  ])("a sheet keeps its frames in %s", (_, drawn) =>
    expect(read(png(drawn), "ship.2x2.png")).toEqual({ rows: ["#.#.", ".#.#"], said: "" }),
  )

  test("a red and blue figure stays whole, and its maker is shown what became of it", () => {
    const { rows, said } = read(png([".S.", "SRS", ".R.", "B.B"]))
    expect(rows).toEqual([".#.", "###", ".#.", "#.#"])
    expect(said).toMatch(/^pictures\/ship.png\(1,1\): warning: It has several colours.*\n {4}▄█▄\n {4}▄▀▄$/)
  })
})

test.each([
  ["big ship.8x8.png", "bigShip"],
  ["My ship.PNG", "MyShip"],
  ["ship (1).png", "ship1"],
  ["Sprite-0001.png", "Sprite0001"],
  ["ship_.png", "ship_"],
  ["Bär.png", "Bär"],
])("%s is called %s", (file, name) => {
  expect(nameOf(`pictures/${file}`)).toBe(name)
  expect(read(png(Array(8).fill("WWWWWWWW")), file).said).toBe("")
})

test("all bad pictures are reported at once, each with its cause", () => {
  const whole = png(["WW", "WW"])
  const bad = {
    "1up.png": [whole, '"1up" cannot name a picture'],
    "cut.png": [whole.subarray(0, 45), "damaged or cut short"],
    "empty.png": [png([]), "damaged or cut short"],
    "frames.3x2.png": [whole, "frames of 3x2 do not fill"],
    "gif.png": [Buffer.from("GIF89a".repeat(9)), "It is no PNG"],
    "new.png": [whole, "The word new is taken"],
    "photo.png": [Buffer.alloc(MOST_FILE_BYTES + 1), "true size"],
    "tall.png": [png(Array(65).fill("W")), "the screen is 64 px high"],
    "twin.png": [whole, "the same name as pictures/twin.1x1.png"],
  }
  const files = Object.entries({ ...bad, "twin.1x1.png": [whole] }).map(([name, [bytes]]) => [
    `pictures/${name}`,
    bytes,
  ])
  expect(
    verdictOn(kitGame({ files: Object.fromEntries(files) }))
      .split("\n")
      .sort(),
  ).toEqual(
    Object.entries(bad).map(([name, [, cause]]) =>
      expect.stringMatching(`^pictures/${name}\\(1,1\\): error: .*${cause}`),
    ),
  )
})

test("the widest picture can be drawn", () => {
  const files = { "pictures/wide.png": png(Array(64).fill(`${".".repeat(2047)}W`), { type: PALETTE, depth: 1 }) }
  const game = kitGame({ top: 'import { wide } from "./pictures"', draw: "drawSprite(wide, -2040, 0)", files })
  const pixels = playBytecode(buildFiles(game), { name: "Test" }).handheld.pixels()
  expect([...pixels.subarray(40 * 128, 41 * 128)].join("")).toBe(`00000001${"0".repeat(120)}`)
})

describe("maps", () => {
  const MAPS = {
    "maps/tiles.1x1.png": png(["W"]),
    "maps/tiles.txt": "# solid: brick\nP start: player",
    "maps/one.txt": "P.\n##",
  }

  test.each([
    [
      { "maps/one.txt": "P.\n#x" },
      /^maps\/one.txt\(2,2\): error: "x" is no tile. Add it to maps\/tiles.txt.*\n {4}#x$/,
    ],
    [{ "maps/one.txt": "P\t." }, /^maps\/one.txt\(1,2\): error: A tab is no tile/],
    [{ "maps/one.txt": "\n" }, /^maps\/one.txt\(1,1\): error: It is empty/],
    [{ "maps/one.txt": "#".repeat(5000) }, /5000x1 tiles.*Split it in two/],
    [{ "maps/tiles.txt": "# solid: brick\nP start\no: coin" }, /It names 2 tiles, but maps\/tiles.1x1.png has only 1/],
    [{ "maps/tiles.txt": "# solid\nP start\ncoin = o" }, /^maps\/tiles.txt\(3,1\): error: Write one letter or sign/],
  ])("a fault is named at its place (%#)", (change, said) =>
    expect(verdictOn(kitGame({ files: { ...MAPS, ...change } }))).toMatch(said),
  )
})
