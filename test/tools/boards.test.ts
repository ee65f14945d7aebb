import { readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { decodeConfig, encodeConfig } from "../../sim/core/board-config"
import { boardIn, configOf } from "../../tools/boards/config"
import { findBoard, knownBoards } from "../../tools/boards/files"
import { checkBoard, parseBoard } from "../../tools/boards/schema"
import { wiringPicture } from "../../tools/boards/wiring"
import { BOARDS, ROOT } from "../../tools/paths"
import { boardPages } from "../../tools/pictures/board-pages"
import { cli, scratch } from "../support/cli"
import { dummyRuntime } from "../support/esp"
import { copyOfProject } from "../support/project"

function changed(id, { pins, i2c, ...rest }) {
  const board = findBoard(id)
  return JSON.parse(
    JSON.stringify({ ...board, ...rest, pins: { ...board.pins, ...pins }, i2c: { ...board.i2c, ...i2c } }),
  )
}

test("every file in boards/ is sound", () => {
  const files = readdirSync(BOARDS).filter((name) => name.endsWith(".board.json"))
  expect(files.map((name) => findBoard(join(BOARDS, name)))).toEqual(Object.values(knownBoards()))
})

test.each([
  ["supermini", { i2c: { pinSDA: 8, pinSCL: 9 }, pins: { OTHER: undefined } }],
  ["supermini", { pins: { UP: 2, DOWN: 8, BUZZER: undefined, A: 5, B: 20, PAUSE: 21 } }],
  ["devkitc", { i2c: { pinSDA: 5, pinSCL: 15 }, pins: { UP: 12, BUZZER: 2 } }],
  ["devkitc", { pins: { UP: 34 }, pullResistors: true, buttonsTo: "3V3", battery: true }],
  ["s3_devkitc", { pins: { UP: 46, BUZZER: 45, DOWN: 3 }, oled: { power: 1, powerOn: "high" } }],
  ["heltec_v2", {}],
])("%s with %j can work, and a board flashed so says the same again", (id, changes) => {
  const config = configOf(checkBoard(changed(id, changes)))
  expect(configOf(boardIn(decodeConfig(encodeConfig(config))))).toEqual(config)
})

test.each([
  ["supermini", { pins: { LEFT: undefined } }, "pins.LEFT is missing"],
  ["supermini", { productId: undefined }, "productId is missing"],
  ["supermini", { pins: { UP: "5" } }, `pins.UP must be a GPIO's number, without quotes, not "5"`],
  ["supermini", { pins: { BUZER: 5 } }, "pins.BUZER is not a known field"],
  ["supermini", { archId: "esp32s2" }, "an ESP32-S2 is not supported"],
  ["supermini", { spi: {} }, "an SPI panel is not supported"],
  ["supermini", { i2c: { kHz: 100 } }, "i2c.kHz must be 400"],
  ["supermini", { pins: { LEFT: 6 } }, "pins.LEFT cannot be GPIO 6: i2c.pinSDA already has it"],
  ["supermini", { pins: { BUZZER: 8 } }, "a buzzer pulls it low, so the chip could not be flashed"],
  ["supermini", { pins: { UP: 12 } }, "wired to the flash"],
  ["supermini", { i2c: { pinSCL: 19 } }, "i2c.pinSCL cannot be GPIO 19: it carries the USB link"],
  ["supermini", { pins: { UP: 30 } }, "an ESP32-C3 has no such pin"],
  ["supermini", { pins: { UP: 9, OTHER: undefined }, buttonsTo: "3V3" }, "would short the supply"],
  ["supermini", { i2c: { pinSDA: 8 }, oled: { power: 5 } }, "which has no power then"],
  ["s3_devkitc", { pins: { OTHER: undefined }, oled: { reset: 0 } }, "would short this output"],
  ["devkitc", { pins: { DOWN: 34 } }, "it has no pull resistor"],
  ["devkitc", { pins: { BUZZER: 39 } }, "it is only an input"],
  ["devkitc", { i2c: { pinSDA: 12 } }, "would get 1.8 V"],
  ["s3_devkitc", { i2c: { pinSDA: 46 } }, "could not be flashed"],
])("%s with %j is refused: %s", (id, changes, fault) => {
  expect(() => checkBoard(changed(id, changes))).toThrow(fault)
})

test("a board file of release 0.1.0 opens, also as Notepad saves it and with remarks", () => {
  const text = readFileSync(join(ROOT, "test/samples/0.1.0/xiao.board.json"), "utf8")
  const saved = `\ufeff${text.replace("{", '{"$description": "mine", "#": 1,').replaceAll("\n", "\r\n")}`
  expect(parseBoard("mine", Buffer.from(saved, "utf16le"))).toEqual(JSON.parse(text))
})

test("a faulty file stops only the commands that use it", async () => {
  const folder = copyOfProject()
  writeFileSync(join(folder, "boards/snake_xiao.board.json"), "{")
  writeFileSync(join(folder, "runtime.bin"), dummyRuntime("esp32c3"))
  const image = (id) =>
    cli(["image", "--board", id, "--runtime", "runtime.bin", "--out", "a.bin"], folder, {
      bin: "bin/snake-handheld.js",
    })
  expect((await image("snake_supermini")).code).toBe(0)
  expect((await image("snake_xiao")).stderr).toMatch(/^boards\/snake_xiao\.board\.json: .*JSON/)
})

test("`board` checks a file from anywhere and draws it, with its name as text", async () => {
  const folder = scratch()
  const board = changed("devkitc", { devName: "<b> & co" })
  writeFileSync(join(folder, "mine.json"), JSON.stringify(board))
  expect((await cli(["board", "mine.json"], folder)).stdout).toMatch(/GPIO 32 \| up button/)
  expect(readFileSync(join(folder, "mine.svg"), "utf8")).toBe(wiringPicture(board))
  expect(wiringPicture(board)).toContain("&#60;b> &#38; co")
})

test("the wiring page, its pictures and the schema are up to date (npm run pictures rewrites them)", () => {
  for (const [path, text] of Object.entries(boardPages())) expect(readFileSync(join(ROOT, path), "utf8")).toBe(text)
})
