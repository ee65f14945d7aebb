import { existsSync, readFileSync, truncateSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { PNG } from "pngjs"
import { expect, test } from "vitest"
import { toText } from "../../sim/core/picture"
import { formatReplay } from "../../sim/core/replay"
import { snake } from "../../sim/harness/games/snake"
import { ROOT } from "../../tools/paths"
import { cli, scratch } from "../support/cli"
import { onBytecode } from "../support/play"

function folderWith(end = 4000) {
  const folder = scratch()
  writeFileSync(
    join(folder, "a.replay"),
    `snake-handheld replay 1\nseed 1\n2000 +up\n2050 -up\n3500 +pause\n${end} end\n`,
  )
  return folder
}

test("replay writes a PNG, a GIF and text that agree, and touches no saves", async () => {
  const folder = folderWith()
  const { stdout } = await cli(
    ["replay", "a.replay", "--png", "a.png", "--gif", "a.gif", "--text", "--scale", "1", "--from", "2"],
    folder,
  )
  const png = PNG.sync.read(readFileSync(join(folder, "a.png")))
  const greens = [...png.data].filter((_, at) => at % 4 === 1)
  expect(greens.map((green) => (green > 100 ? "#" : ".")).join("")).toBe(stdout.replaceAll("\n", ""))
  expect(stdout).toContain("#")
  const gif = readFileSync(join(folder, "a.gif"), "hex")
  const delays = [...gif.matchAll(/0021f904..(..)(..)....2c/g)].map(([, low, high]) => Number.parseInt(high + low, 16))
  expect(delays.length).toBeAbove(6)
  expect(delays.reduce((sum, delay) => sum + delay)).toBe(205)
  expect(existsSync(join(folder, "data"))).toBe(false)
})

test("a recording shows its own pictures whatever its keys do now, and --keys says when those first differ", async () => {
  const folder = scratch()
  const play = onBytecode(snake)
  play.tap("up")
  play.wait("1s")
  const recording = formatReplay(play.handheld)
  writeFileSync(join(folder, "same.replay"), recording)
  writeFileSync(join(folder, "other.replay"), recording.replaceAll(/([+-])up/g, "$1down"))
  const stdout = toText(play.handheld.pixels())
  expect(await cli(["replay", "other.replay"], folder)).toEqual({ code: 0, stdout, stderr: "" })
  expect(await cli(["replay", "same.replay", "--keys"], folder)).toMatchObject({
    code: 0,
    stdout,
    stderr: expect.stringMatching(/exactly/),
  })
  const other = await cli(["replay", "other.replay", "--keys"], folder)
  expect(other.code).toBe(1)
  expect([other.stdout === stdout, other.stderr]).toEqual([false, expect.stringMatching(/first differ .* at 2\.\d+ s/)])
})

test.each([
  [["export", "SAVES", "--saves", "other.json"]],
  [["export", "SAVES", "--from-board"]],
  [["image", "--board", "snake_devkitc", "--out", "SAVES"]],
  [["replay", "a.replay", "--png", "SAVES"]],
])("%j does not write over the player's saves", async (args) => {
  const folder = folderWith()
  const saves = join(folder, "data/snake-handheld/saves.json")
  await cli(["import", join(ROOT, "test/samples/0.2.0/saves.json")], folder)
  const { code, stderr } = await cli(
    args.map((arg) => arg.replace("SAVES", saves)),
    folder,
  )
  expect([code, stderr]).toEqual([1, expect.stringMatching(/saves file itself/)])
})

test("a replay from another firmware says so, and a GIF that fails leaves the old file", async () => {
  const folder = scratch()
  const replay = "snake-handheld replay 2\nfirmware 0.0.9\nseed 1\n86400000 end\n"
  writeFileSync(join(folder, "a.replay"), replay)
  writeFileSync(join(folder, "a.gif"), "old")
  expect((await cli(["replay", "a.replay", "--to", "2"], folder)).stderr).toMatch(/0\.0\.9/)
  expect((await cli(["replay", "a.replay", "--gif", "a.gif"], folder)).code).toBe(1)
  expect(readFileSync(join(folder, "a.gif"), "utf8")).toBe("old")
})

test.each([
  [["missing.replay"], /Cannot replay missing\.replay: .*no such file/],
  [["huge.replay"], /the limit is 256 MB/],
  [["a.replay", "--gif", "a.gif"], /limit for a GIF is 10 minutes/],
  [["a.replay", "--text", "a.replay"], /is the replay itself/],
  [["a.replay", "--png", "no/folder.png"], /^Cannot write no\/folder\.png: no such file/],
  [["a.replay", "--scale", "0"], /whole number from 1 to 16/],
])("replay %j is refused at once, in one line", async (args, message) => {
  const folder = folderWith(86_400_000)
  writeFileSync(join(folder, "huge.replay"), "")
  truncateSync(join(folder, "huge.replay"), 2 ** 30)
  const { code, stderr } = await cli(["replay", ...args], folder)
  expect([code, stderr.trim().split("\n")]).toEqual([1, [expect.stringMatching(message)]])
})

test.each(["play", "web", "serve", "replay", "flash", "image", "board", "export", "import"])(
  "%s has --help",
  async (command) => {
    expect(await cli([command, "--help"], scratch())).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`Usage: snake-handheld ${command}`),
    })
  },
)

test.each([
  [["plya"], /unknown command 'plya'/],
  [["web", "--out", "a.replay"], /^Cannot write a\.replay: file already exists/],
  [["play", "--record", "no/run.replay"], /^Cannot write no\/run\.replay: no such file/],
])("%j gets one line that names the cause", async (args, message) => {
  const { code, stderr } = await cli(args, folderWith())
  expect([code, stderr.trim().split("\n")]).toEqual([1, [expect.stringMatching(message)]])
})
