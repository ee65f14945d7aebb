import fc from "fast-check"
import { expect, test } from "vitest"
import { BUDGET, Meter } from "../../sim/harness/meter"
import { buildKit, picture, rowsOf, rowsWhere, show, started } from "./support"

/** Two frames of 3x10, which are the same neither when flipped nor as each other. */
const FLAG = "##.#.. #.#.## ##.#.. #....# #..#.. #...#. #..#.. #....# #..##. ###..#".split(" ")
const BANNER = "#.##..###.".repeat(30)
const SHAPES = {
  fillRect: "fillRect(x, y, a, b)",
  wipe: "fillRect(-900, -900, 2000, 2000); fillRect(x, y, a, b, false)",
  drawRect: "drawRect(x, y, a, b)",
  drawLine: "drawLine(x, y, a, b)",
  drawCircle: "drawCircle(x, y, a)",
  fillCircle: "fillCircle(x, y, a)",
  wipeLine: "fillRect(-9, -9, 150, 70); drawLine(x, y, a, b, false)",
  wipeCircle: "fillRect(-9, -9, 150, 70); drawCircle(x, y, a, false)",
  wipeDisc: "fillRect(-9, -9, 150, 70); fillCircle(x, y, a, false)",
  drawSprite: "drawSprite(flag, x, y, a, flipX, flipY)",
  banner: "drawSprite(banner, x, y)",
  drawText: 'drawText("Hi\\n" + a, x, y)',
  rightAligned: "drawText(a, 128 - textWidth(a), 0)",
  longText: 'drawText("A text that scrolls by may be much wider than the screen", x, 0)',
}

const play = started(
  buildKit({
    files: { "pictures/flag.3x10.png": picture(FLAG.join(" ")), "pictures/banner.png": picture(BANNER) },
    top: 'import { banner, flag } from "./pictures"',
    state: "shape: -1, x: 0, y: 0, a: 0, b: 0, flipX: false, flipY: false",
    draw: `const { shape, x, y, a, b, flipX, flipY } = state
      ${Object.values(SHAPES)
        .map((code, at) => `if (shape === ${at}) { ${code} }`)
        .join("\n")}`,
  }),
)

function drawn(shape, fields) {
  // With no key for two minutes, the console would pause.
  play.hold("b", "30ms")
  show(play, { camera: { x: 0, y: 0 }, ...fields, shape: Object.keys(SHAPES).indexOf(shape) })
  // That frame is skipped if the last shape was slow.
  show(play, {})
  return rowsOf(play)
}

const { floor } = Math
const quarters = (least, most) => fc.integer({ min: 4 * least, max: 4 * most }).map((each) => each / 4)
/** Mostly at the edges of the screen. */
const PLACE = {
  x: fc.oneof(quarters(-14, 3), quarters(115, 130)),
  y: fc.oneof(quarters(-20, 3), quarters(36, 50)),
  camera: fc.record({ x: quarters(-3, 3), y: quarters(-3, 3) }),
}
const forAny = (fields, check, numRuns = 40) => fc.assert(fc.property(fc.record(fields), check), { numRuns })
const isWithin = (value, size) => value >= 0 && value < floor(size)

/** `isLit` is asked about each pixel, counted from the shape's own corner. */
function expectShape(shape, fields, isLit) {
  const [left, top] = ["x", "y"].map((axis) => floor(fields[axis]) - floor(fields.camera?.[axis] ?? 0))
  expect(drawn(shape, fields)).toEqual(rowsWhere((x, y) => isLit(x - left, y - top)))
}

test("rectangles are clipped, and round down on both sides of 0", () => {
  forAny({ ...PLACE, a: quarters(-2, 20), b: quarters(-2, 24) }, (fields) => {
    const isInside = (x, y) => isWithin(x, fields.a) && isWithin(y, fields.b)
    expectShape("fillRect", fields, isInside)
    expectShape("wipe", fields, (x, y) => !isInside(x, y))
    expectShape("drawRect", fields, (x, y) => isInside(x, y) && !(isInside(x - 1, y - 1) && isInside(x + 1, y + 1)))
  })
})

test("so are sprites, with any frame and any flip", () => {
  forAny({ ...PLACE, a: quarters(-5, 5), flipX: fc.boolean(), flipY: fc.boolean() }, (fields) => {
    const { a, flipX, flipY } = fields
    const markAt = (x, y) => FLAG[flipY ? 9 - y : y][3 * (floor(a) & 1) + (flipX ? 2 - x : x)]
    expectShape("drawSprite", fields, (x, y) => isWithin(x, 3) && isWithin(y, 10) && markAt(x, y) === "#")
  })
})

test("a sprite that is half a pixel past the top left corner loses a row and a column", () => {
  const fields = { x: -0.5, y: -0.5, a: 0, flipX: false, flipY: false }
  expectShape("drawSprite", fields, (x, y) => x < 3 && FLAG[y]?.[x] === "#")
})

test("a picture may be wider than the screen", () => {
  for (const x of [-0.5, -151, -290]) expectShape("banner", { x, y: 5 }, (x, y) => y === 0 && BANNER[x] === "#")
})

test.each(["drawText", "drawCircle", "fillCircle"])("%s shows at an edge what it shows in the middle", (shape) => {
  const whole = drawn(shape, { x: 60, y: 20, a: 12.5 })
  expect(whole.join()).toContain("#")
  forAny({ ...PLACE, a: fc.constant(12.5) }, (fields) =>
    expectShape(shape, fields, (x, y) => whole[y + 20]?.[x + 60] === "#"),
  )
})

test.each([0, 1, 2, 5, 16, 17, 20, 150, 700])(
  "a circle of radius %i is round, and a filled one has the same edge",
  (a) => {
    const y = a > 20 ? a + 10 : 24
    const meter = new Meter(play.handheld)
    const [edge, disc] = ["drawCircle", "fillCircle"].map((shape) => drawn(shape, { x: 64, y, a }))
    const beyond = (column, row) => Math.hypot(column - 64, row - y) - a
    expect(edge[y - a][64]).toBe("#")
    expect(edge).toEqual(rowsWhere((x, y) => edge[y][x] === "#" && Math.abs(beyond(x, y)) < (a > 16 ? 1.5 : 0.6)))
    const isInner = (x, y) =>
      [disc[y][x], disc[y][x - 1], disc[y][x + 1], disc[y - 1]?.[x], disc[y + 1]?.[x]].every((mark) => mark !== ".")
    expect(disc).toEqual(rowsWhere((x, y) => edge[y][x] === "#" || beyond(x, y) < 0 || isInner(x, y)))
    expect(meter.longestUnreadMs).toBeAtMost(BUDGET.gameUnreadMs)
  },
)

test("a line has no gaps and keeps to its course, wherever its ends are", () => {
  const [across, down] = [-1e5, -20].map((least) => fc.oneof(quarters(-20, 150), quarters(least, -least)))
  forAny({ x: across, y: down, a: across, b: down }, (fields) => {
    const rows = drawn("drawLine", fields)
    const [x, y, toX, toY] = [fields.x, fields.y, fields.a, fields.b].map(floor)
    const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y), 1)
    const course = Array.from({ length: steps + 1 }, (_, at) => [
      x + ((toX - x) * at) / steps,
      y + ((toY - y) * at) / steps,
    ])
    const nearby = course.filter(([x, y]) => x > -3 && x < 131 && y > -3 && y < 51)
    const lit = rows.flatMap((row, y) => [...row.matchAll(/#/g)].map(({ index }) => [index, y]))
    const farFrom = (points) => (one) => !points.some((other) => Math.hypot(one[0] - other[0], one[1] - other[1]) < 1.5)
    expect(lit.filter(farFrom(nearby))).toEqual([])
    expect(nearby.filter(([x, y]) => x >= 1 && x <= 126 && y >= 1 && y <= 46).filter(farFrom(lit))).toEqual([])
  })
})

test.each([
  ["wipeLine", "drawLine"],
  ["wipeCircle", "drawCircle"],
  ["wipeDisc", "fillCircle"],
])("%s darkens just what %s lights", (wiping, drawing) => {
  const meter = new Meter(play.handheld)
  forAny(
    { x: PLACE.x, y: PLACE.y, a: quarters(0, 60), b: quarters(0, 50) },
    (fields) => {
      const rows = drawn(drawing, fields)
      expect(drawn(wiping, fields)).toEqual(rowsWhere((x, y) => rows[y][x] !== "#"))
    },
    8,
  )
  expect(meter.longestUnreadMs).toBeAtMost(BUDGET.gameUnreadMs)
})

test("a line includes both of its ends", () => {
  expectShape("drawLine", { x: -0.5, y: 3, a: 9, b: 3 }, (x, y) => y === 0 && x <= 10)
  expectShape("drawLine", { x: 9, y: 9, a: 4, b: 4 }, (x, y) => x === y && x >= -5 && x <= 0)
  expectShape("drawLine", { x: 127, y: 47, a: 127, b: 47 }, (x, y) => x === 0 && y === 0)
})

test.each(Object.keys(SHAPES).filter((shape) => !shape.startsWith("wipe") && shape !== "rightAligned"))(
  "%s draws nothing from far away, or from a place that is no number",
  (shape) => {
    for (const far of [65_536 + 20, -65_536 + 20, 2 ** 32 + 20, -1e12, Number.POSITIVE_INFINITY, Number.NaN]) {
      const a = shape === "drawLine" ? far : 9
      expect(drawn(shape, { x: far, y: 20, a, b: 9 }).join(), `at ${far}`).not.toContain("#")
    }
  },
)

test("a rectangle may be of any size", () => {
  expectShape("fillRect", { x: -1e6, y: 40, a: 1e12, b: 1e12 }, (_, y) => y >= 0)
})

test("texts and numbers can be read, and textWidth says how wide they are", () => {
  drawn("drawText", { x: 3, y: 0, a: -1.25 })
  expect(play.sight.rows).toEqual(["Hi", "-1.25"])
  const rows = drawn("rightAligned", { a: 1234 })
  expect(play.sight.rows).toEqual(["1234"])
  expect(rows.some((row) => row.endsWith("#"))).toBe(true)
})

test("drawing outside draw is named at its line, also where the build cannot see it", () => {
  const wrong = buildKit({ update: "TOOLS[0]()", top: "const TOOLS = [() => fillRect(0, 0, 1, 1)]" })
  expect(() => started(wrong).wait("1s")).toThrow(/Only draw can draw.*index\.ts[:(]2/s)
})
