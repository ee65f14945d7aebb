import { once } from "node:events"
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { createServer } from "node:http"
import { join } from "node:path"
import { describe, expect, onTestFinished, test } from "vitest"
import { Handheld } from "../../sim/core/handheld"
import { snake } from "../../sim/harness/games/snake"
import { BytecodePlay } from "../../sim/harness/on-bytecode"
import { CHIPS, findBoard, readBoards } from "../../tools/boards"
import { choosePort } from "../../tools/flash/port"
import { bareRuntime } from "../../tools/flash/runtime-file"
import { loadBuild } from "../../tools/load-build"
import { ROOT } from "../../tools/paths"
import { dieWith } from "../games/snake/positions"
import { cli, scratch } from "../support/cli"

const STORE = 0x1c0000
const STORE_END = 0x200000
const ESPTOOL = join(ROOT, "test/support/esptool.js")

/** A blank board on a "port", and a dummy runtime. */
function bench() {
  const folder = scratch()
  writeFileSync(join(folder, "runtime.bin"), Buffer.alloc(0x20000, 0xff).fill(0xe9, 0, 16))
  writeFileSync(join(folder, "port"), Buffer.alloc(0x400000, 0xff))
  const flash = (args = [], env = {}) =>
    cli(["flash", "--runtime", "runtime.bin", "--port", "port", "--esptool", ESPTOOL, ...args], folder, { env })
  return { folder, flash, contents: () => readFileSync(join(folder, "port")) }
}

/** Boots DeviceScript's runtime from a store, deploying nothing. */
function boot(store) {
  const play = new BytecodePlay(snake, new Handheld(loadBuild(), {}, store))
  play.wait("2s")
  return play
}

function playOnBoard({ folder, contents }, score) {
  const flash = contents()
  const play = boot(flash.subarray(STORE, STORE_END))
  dieWith(play, score)
  flash.set(play.handheld.runtime.store, STORE)
  writeFileSync(join(folder, "port"), flash)
}

const statusOf = ({ contents }) => boot(contents().subarray(STORE, STORE_END)).sight.status

test.each(readBoards())("the image for $id has its pins in it, and its store boots into Snake", async (board) => {
  const { folder } = bench()
  expect((await cli(["image", "--board", board.id, "--runtime", "runtime.bin", "--out", "out.bin"], folder)).code).toBe(
    0,
  )
  const flash = Buffer.concat([Buffer.alloc(CHIPS[board.archId].flashOffset), readFileSync(join(folder, "out.bin"))])
  const config = flash.subarray(0x9000, 0xb000)
  // An entry is 16 bytes of name, 4 of hash and type, and the value.
  const settingOf = (name) => config.readInt32LE(config.indexOf(`${name}\0`) + 20)
  for (const [label, gpio] of Object.entries(board.pins)) expect(settingOf(`pins.${label}`)).toBe(gpio)
  expect(["pinSDA", "pinSCL", "kHz"].map((name) => settingOf(`i2c.${name}`))).toEqual([
    board.i2c.pinSDA,
    board.i2c.pinSCL,
    400,
  ])
  expect([flash[CHIPS[board.archId].flashOffset], flash.length]).toEqual([0xe9, STORE_END])
  const play = boot(flash.subarray(STORE))
  expect(play.sight.status).toMatch(/^Press any arrow key/)
  expect(play.handheld.log.join()).toMatch(/devNetwork mode/)
})

describe("flash", () => {
  test.each([
    ["snake_supermini", { ESPTOOL_VERSION: "5.1.0" }],
    ["snake_devkitc", { ESPTOOL_VERSION: "4.8.1", BOARD_CHIP: "esp32" }],
  ])("takes a blank %s to one that plays, and an update keeps its record (%j)", async (id, env) => {
    const board = bench()
    expect(await board.flash(["--board", id], env)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/\[1\/2\][\s\S]*\[2\/2\][\s\S]*Done/),
    })
    expect(statusOf(board)).toMatch(/Best 0/)
    playOnBoard(board, 17)
    expect((await board.flash(["--board", id], env)).code).toBe(0)
    expect(statusOf(board)).toMatch(/Best 17/)
    expect(readdirSync(join(board.folder, "data/snake-handheld"))).toEqual([])
  })

  test.each([0x10000, STORE + 0x2000])("a cable that fails at %i loses no save", async (failsAt) => {
    const board = bench()
    await board.flash()
    playOnBoard(board, 17)
    expect(await board.flash([], { CABLE_FAILS_AT: String(failsAt) })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("The saves are safe"),
    })
    await board.flash()
    expect(statusOf(board)).toMatch(/Best 17/)
  })

  test.each([
    [["--board", "uno"], /no board "uno".*snake_devkitc, snake_supermini, snake_xiao/],
    [["--port", "nowhere"], /no port nowhere\. Plug/],
    [["--esptool", "nothing"], /no esptool.*pip install esptool/],
    [["--runtime", "none.bin"], /no file none\.bin/],
    [["--runtime", "port"], /too large for a runtime/],
    [["--board", "snake_devkitc"], /another chip\. Check --board/],
  ])("with %j it says in one line what to do, and writes nothing", async (args, message) => {
    const board = bench()
    const { code, stderr } = await board.flash(args)
    expect([code, stderr.trim().split("\n")]).toEqual([1, [expect.stringMatching(message)]])
    expect(board.contents().every((byte) => byte === 0xff)).toBe(true)
  })

  test.each([
    [
      "an old Node",
      'Object.defineProperty(process.versions, "node", { value: "18.19.0" })',
      /^Node 18\.19\.0 is too old\. Install 20\.19/,
    ],
    // Root may open anything, so the refusal has to be staged.
    [
      "no permission",
      'require("fs").accessSync = () => { throw new Error("EACCES") }; require("module").syncBuiltinESMExports()',
      /^No permission for port\. .*dialout/,
    ],
  ])("%s gets one line", async (_, preload, message) => {
    const { folder } = bench()
    writeFileSync(join(folder, "preload.cjs"), preload)
    const { stderr } = await cli(["flash", "--port", "port"], folder, { node: ["--require", "./preload.cjs"] })
    expect(stderr.trim().split("\n")).toEqual([expect.stringMatching(message)])
  })

  test("it takes the only board's port, and asks when there is none or several", () => {
    const ports = [
      { path: "/dev/ttyS0" },
      { path: "/dev/ttyACM0", vendorId: "303A" },
      { path: "/dev/ttyUSB0", vendorId: "0403" },
    ]
    expect(choosePort(ports.slice(0, 2))).toBe("/dev/ttyACM0")
    expect(() => choosePort(ports.slice(0, 1))).toThrow(/Found no board/)
    expect(() => choosePort(ports)).toThrow(/--port: \/dev\/ttyACM0, \/dev\/ttyUSB0/)
  })
})

describe("the runtime's download, from a server on loopback", () => {
  async function served(body) {
    const requests = []
    const server = createServer((request, response) => response.end(body, () => requests.push(request.url)))
    await once(server.listen(0, "127.0.0.1"), "listening")
    onTestFinished(() => void server.close())
    return {
      server,
      requests,
      source: { url: `http://127.0.0.1:${server.address().port}`, cache: join(scratch(), "cache") },
    }
  }
  const board = findBoard("snake_devkitc")

  test("happens once", async () => {
    const { requests, source } = await served(Buffer.of(0xe9, 1))
    for (const _ of [1, 2]) expect([...(await bareRuntime(board, undefined, source))]).toEqual([0xe9, 1])
    expect(requests).toEqual(["/devicescript-esp32-esp32_bare-0x1000.bin"])
  })

  test("with no network or a login page in the way, it points to --runtime and keeps nothing", async () => {
    const { server, source } = await served("<html>")
    await expect(bareRuntime(board, undefined, source)).rejects.toThrow(/no ESP32 image.*--runtime/)
    server.closeAllConnections()
    server.close()
    await expect(bareRuntime(board, undefined, source)).rejects.toThrow(/Cannot download.*--runtime/)
    expect(existsSync(source.cache)).toBe(false)
  })
})
