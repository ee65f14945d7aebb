import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { Canvas } from "../../../sim/terminal/canvas"
import { writeSavesFile } from "../../../sim/terminal/saves-file"
import { cli, scratch } from "../../support/cli"
import { booted } from "../../support/sight"

test("without a terminal it says so, and points to replay", async () => {
  const folder = scratch()
  expect(await cli([], folder)).toMatchObject({ code: 1, stderr: expect.stringMatching(/needs a terminal.*replay/) })
  expect(existsSync(join(folder, "data"))).toBe(false)
})

test.each([
  ["./mine.json", /is the saves file itself/],
  ["nowhere/run.replay", /Cannot write nowhere\/run\.replay: no such file/],
])("--record %s is refused before play", async (file, message) => {
  const folder = scratch()
  writeFileSync(join(folder, "mine.json"), "{}")
  expect((await cli(["play", "--saves", "mine.json", "--record", file], folder)).stderr).toMatch(message)
  expect(readFileSync(join(folder, "mine.json"), "utf8")).toBe("{}")
})

test("only changes are sent", () => {
  const canvas = new Canvas(80, 24)
  const pixels = booted.pixels()
  expect(canvas.picture(pixels, false).length).toBeAbove(1024)
  expect(canvas.picture(pixels, false)).toBe("")
  pixels[5000] ^= 1
  expect(canvas.picture(pixels, false).length).toBeBetween(1, 40)
})

test("a saves file with a link's secret is its owner's alone", () => {
  const file = join(scratch(), "saves.json")
  for (const saves of [{}, { link: "01" }]) writeSavesFile(file, saves)
  expect(statSync(file).mode & 0o77).toBe(0)
})

test("with NO_COLOR, the picture sets no colour", () => {
  const picture = (hasColour) => new Canvas(80, 24, hasColour).picture(new Uint8Array(128 * 64).fill(1), false)
  expect([picture(true).includes("38;5"), picture(false).includes("m")]).toEqual([true, false])
})
