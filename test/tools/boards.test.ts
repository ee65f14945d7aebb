import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { faultsOfBoard, findBoard, readBoards } from "../../tools/boards"
import { ROOT } from "../../tools/paths"
import { wiringFiles } from "../../tools/pictures/wiring"
import { background, eventually } from "../support/cli"
import { copyOfProject } from "../support/project"

test("the three boards have their pins", () => {
  const pins = readBoards().map(({ id, i2c, pins: p }) =>
    [id, i2c.pinSDA, i2c.pinSCL, p.UP, p.DOWN, p.LEFT, p.RIGHT, p.BUZZER, p.OTHER].join(" "),
  )
  expect(pins).toEqual([
    "snake_devkitc 21 22 32 33 25 26 27 0",
    "snake_supermini 6 7 0 1 3 4 10 9",
    "snake_xiao 6 7 3 4 5 10 20 9",
  ])
})

test.each([
  ["snake_supermini", { LEFT: undefined }, {}, "the pin LEFT is missing"],
  ["snake_supermini", { LEFT: 6 }, {}, "LEFT cannot be on GPIO 6: it is already used by SDA"],
  ["snake_supermini", { UP: 2 }, {}, "UP cannot be on GPIO 2: it is a strapping pin"],
  ["snake_supermini", {}, { pinSDA: 8 }, "SDA cannot be on GPIO 8: it is a strapping pin"],
  ["snake_supermini", { UP: 12 }, {}, "UP cannot be on GPIO 12: it is wired to the flash"],
  ["snake_supermini", {}, { pinSCL: 19 }, "SCL cannot be on GPIO 19: it carries the USB link"],
  ["snake_supermini", { UP: 30 }, {}, "UP cannot be on GPIO 30: the chip has no such pin"],
  ["snake_supermini", {}, { kHz: 100 }, "i2c.kHz must be 400"],
  ["snake_devkitc", { DOWN: 34 }, {}, "DOWN cannot be on GPIO 34: it has no pull-up"],
  ["snake_devkitc", { OTHER: 39 }, {}, "OTHER cannot be on GPIO 39: it has no pull-up"],
  ["snake_devkitc", { RIGHT: 12 }, {}, "RIGHT cannot be on GPIO 12: it is a strapping pin"],
])("%s with %j %j is refused: %s", (id, pins, i2c, fault) => {
  const board = findBoard(id)
  expect(faultsOfBoard({ ...board, pins: { ...board.pins, ...pins }, i2c: { ...board.i2c, ...i2c } })).toEqual([
    expect.stringContaining(fault),
  ])
})

test("the build refuses a faulty board, naming its file", async () => {
  const folder = copyOfProject()
  const file = join(folder, "boards/snake_xiao.board.json")
  writeFileSync(file, readFileSync(file, "utf8").replace('"UP": 3', '"UP": 8'))
  const build = background(["bin/snake-handheld.js", "build"], { cwd: folder })
  await eventually(() => expect(build.output()).toMatch(/boards\/snake_xiao\.board\.json: UP cannot be on GPIO 8/))
})

test("the wiring page and pictures are those of the board files (npm run pictures rewrites them)", () => {
  for (const [path, text] of Object.entries(wiringFiles())) expect(readFileSync(join(ROOT, path), "utf8")).toBe(text)
})
