import { execFileSync } from "node:child_process"
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, test } from "vitest"
import { makeStore, readRuntimeSettings } from "../../sim/core/store"
import { CHIPS } from "../../tools/boards/chips"
import { knownBoards } from "../../tools/boards/files"
import { checkRuntime } from "../../tools/flash/esp-image"
import { choosePort } from "../../tools/flash/port"
import { loadBuild } from "../../tools/load-build"
import { ROOT } from "../../tools/paths"
import { cli, scratch } from "../support/cli"
import { blankFlash, bootFrom, configIn, dummyRuntime, STORE, STORE_END, scoreOn } from "../support/esp"

const PORT = ["--port", "port", "--esptool", join(ROOT, "test/support/esptool.js")]
const SUPERMINI = ["--board", "snake_supermini"]
const ONLINE = ["--network", "Attic", "--server", "https://games.example.org"]

/** A blank board on a "port", and a dummy runtime. */
function bench(archId = "esp32c3", environment = {}) {
  const folder = scratch()
  writeFileSync(join(folder, "runtime.bin"), dummyRuntime(archId))
  writeFileSync(join(folder, "port"), blankFlash())
  const contents = () => readFileSync(join(folder, "port"))
  return {
    folder,
    contents,
    flash: (args = [], env = {}, input = "") =>
      cli(["flash", "--runtime", "runtime.bin", ...PORT, ...args], folder, {
        env: { BOARD_CHIP: CHIPS[archId].name, ...environment, ...env },
        input,
      }),
    score: (score) => {
      const flash = contents()
      scoreOn(flash, score)
      writeFileSync(join(folder, "port"), flash)
    },
    status: () => bootFrom(contents()).sight.status,
    settings: () =>
      Object.values(readRuntimeSettings(contents().subarray(STORE))).map((hex) => Buffer.from(hex, "hex").toString()),
  }
}

test.each(Object.entries(knownBoards()))("the image for %s has its pins, and boots into Snake", async (id, board) => {
  const { folder } = bench(board.archId)
  await cli(["image", "--board", id, "--runtime", "runtime.bin", "--out", "out.bin"], folder)
  const image = readFileSync(join(folder, "out.bin"))
  const flash = Buffer.concat([Buffer.alloc(CHIPS[board.archId].flashOffset), image])
  expect(flash.length).toBe(STORE_END)
  checkRuntime("the image", image, board.archId)
  expect(configIn(flash)).toMatchObject({
    "pins.LEFT": board.pins.LEFT,
    "i2c.pinSDA": board.i2c.pinSDA,
    "i2c.kHz": 400,
  })
  const play = bootFrom(flash, { builtIn: board.oled?.reset !== undefined })
  expect(play.sight.status).toMatch(/^Press any arrow key/)
  expect(play.handheld.log.join()).toMatch(/devNetwork mode/)
})

test.each([
  ["snake_supermini", "esp32c3", "5.1.0"],
  ["snake_devkitc", "esp32", "4.8.1"],
])("a blank %s comes to play; an update needs no --board, and keeps its record", async (id, archId, version) => {
  const board = bench(archId, { ESPTOOL_VERSION: version })
  expect((await board.flash(["--board", id])).stdout).toMatch(/\[1\/2\].*\[2\/2\].*Done/s)
  const config = configIn(board.contents())
  board.score(17)
  expect((await board.flash()).code).toBe(0)
  expect([board.status(), configIn(board.contents())]).toEqual([expect.stringMatching(/Best 17/), config])
  expect(readdirSync(join(board.folder, "data/snake-handheld"))).toEqual([])
})

test("a board that release 0.1.0 flashed, with DeviceScript's own tool, says what it is", async () => {
  const board = bench()
  const arch = { id: "esp32c3", dcfgOffset: 0x9000, binFlashOffset: 0, pins: { io: "0-21" } }
  writeFileSync(join(board.folder, "arch.json"), JSON.stringify(arch))
  writeFileSync(join(board.folder, "old.board.json"), readFileSync(join(ROOT, "test/samples/0.1.0/xiao.board.json")))
  const devs = [join(ROOT, "node_modules/@devicescript/cli/devicescript"), "binpatch", "--bin", "runtime.bin"]
  execFileSync("node", [...devs, "--outdir", ".", "old.board.json"], { cwd: board.folder })
  const flash = blankFlash()
  flash.set(readFileSync(join(board.folder, "devicescript-esp32c3-old-0x0.bin")))
  writeFileSync(join(board.folder, "port"), flash)
  const { id, ...stock } = configIn(flash)
  expect((await board.flash()).stdout).toMatch(/for the Seeed XIAO/)
  expect(configIn(board.contents())).toEqual({ ...stock, devNetwork: 1 })
})

test.each([0x4000, 0x9000, 0x10000, STORE, STORE + 0x3000])(
  "a cable that fails at %i loses no save, pin or network",
  async (failsAt) => {
    const board = bench()
    await board.flash(["--board", "xiao", ...ONLINE], {}, "open sesame\n")
    board.score(17)
    const config = configIn(board.contents())
    expect((await board.flash([], { CABLE_FAILS_AT: String(failsAt) })).stderr).toMatch(/cable.*The saves are safe/)
    expect(statSync(join(board.folder, "data/snake-handheld/flashing-348518000001.settings.json")).mode & 0o77).toBe(0)
    await board.flash()
    expect(board.status()).toMatch(/Best 17/)
    expect([configIn(board.contents()), board.settings()]).toEqual([config, ["Attic", "open sesame"]])
  },
)

test("the backup of a broken write changes no pin or network once another computer has finished the board", async () => {
  const board = bench()
  await board.flash(["--board", "xiao", ...ONLINE], {}, "open sesame\n")
  board.score(17)
  await board.flash([], { CABLE_FAILS_AT: String(STORE) })
  const elsewhere = { XDG_DATA_HOME: scratch() }
  await board.flash([...SUPERMINI, "--network", "Cellar", "--server", "10.0.0.2"], elsewhere, "new password\n")
  const config = configIn(board.contents())
  await board.flash()
  expect([configIn(board.contents()), board.settings()]).toEqual([config, ["Cellar", "new password"]])
  expect(board.status()).toMatch(/Best 17/)
})

test("the radio is on only while there is a network, whose password is never shown", async () => {
  const board = bench()
  const { stdout, stderr } = await board.flash([...SUPERMINI, ...ONLINE], {}, "open sesame\r\n")
  expect(stdout + stderr).not.toContain("sesame")
  expect(configIn(board.contents()).devNetwork).toBeUndefined()
  await board.flash(["--network", "Attic"])
  expect(board.settings()).toEqual(["Attic", "open sesame"])
  await board.flash(["--network", "Café"])
  expect([configIn(board.contents()).server, board.settings()]).toEqual(["tls://games.example.org:443", ["Café"]])
  await board.flash(["--no-network"])
  const { server, devNetwork } = configIn(board.contents())
  expect([server, devNetwork, board.settings()]).toEqual([undefined, 1, []])
})

test("a C3 v1.1 is written only on request, with checksums that fit, and need not be asked for twice", async () => {
  const board = bench("esp32c3", { BOARD_REVISION: "1.1" })
  expect((await board.flash(SUPERMINI)).stderr).toMatch(
    /v1\.1.*only v0\.3 to v0\.99.*--any-revision.*Nothing was written/,
  )
  expect((await board.flash([...SUPERMINI, "--any-revision"])).stdout).toMatch(/untried.*Done/s)
  expect(checkRuntime("flash", board.contents().subarray(0, STORE), "esp32c3").highest).toBe(0xffff)
  expect((await board.flash()).code).toBe(0)
  expect((await board.flash(ONLINE)).stderr).toMatch(/Wi-Fi cannot work on this revision/)
})

test("saves travel from a board to the terminal and on to another board, with the best of both", async () => {
  const [from, to] = [bench(), bench()]
  for (const [board, score] of [
    [from, 17],
    [to, 5],
  ]) {
    await board.flash(SUPERMINI)
    board.score(score)
  }
  await cli(["export", "board.json", "--from-board", ...PORT], from.folder)
  await cli(["import", "board.json"], from.folder)
  await cli(["export", join(to.folder, "terminal.json")], from.folder)
  await to.flash(["--import", "terminal.json"])
  const play = bootFrom(to.contents())
  // This board has no PAUSE button.
  play.hold(["left", "right"], "400ms")
  play.choose("Scores")
  expect(play.sight.rows.slice(0, 3)).toEqual(["1. 17", "2. 5", "3. -"])
})

describe("it says in one line what to do, and writes nothing", () => {
  test.each([
    [[], {}, /Which board is it\? .*snake_supermini, snake_xiao, or a file/],
    [["--board", "uno"], {}, /no board "uno".*snake_devkitc/],
    [["xiao"], { npm_config_board: "true" }, /npm has kept --board.*npm run flash -- --board/],
    [[...SUPERMINI, "--port", "nowhere"], {}, /no port nowhere\. Plug/],
    [[...SUPERMINI, "--esptool", "nothing"], {}, /no esptool.*pip install esptool/],
    [[...SUPERMINI, "--runtime", "none.bin"], {}, /no file none\.bin/],
    [[...SUPERMINI, "--runtime", "port"], {}, /port is no runtime.*too large/],
    [SUPERMINI, { BOARD_CHIP: "ESP32" }, /This chip is an ESP32, but/],
    [[], { BOARD_CHIP: "ESP32-S2" }, /An ESP32-S2 is not supported/],
    [[...SUPERMINI, "--network", "Attic"], {}, /needs a server's address/],
    [[...SUPERMINI, "--server", "attic.local"], {}, /needs a network/],
    [[...SUPERMINI, "--server", "http://localhost:8378"], {}, /is the board itself/],
    [[...SUPERMINI, "--server", "[fd00::5]:8378"], {}, /no IPv6/],
    [[...SUPERMINI, ...ONLINE], { BOARD_CRYSTAL: "26" }, /cannot work with a 26 MHz crystal/],
    [[...SUPERMINI, "--import", "runtime.bin"], {}, /Cannot import runtime\.bin/],
  ])("with %j %j", async (args, env, message) => {
    const board = bench()
    const { code, stderr } = await board.flash(args, env)
    expect([code, stderr.trim().split("\n")]).toEqual([1, [expect.stringMatching(message)]])
    expect(board.contents().equals(blankFlash())).toBe(true)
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
  ])("with %s", async (_, preload, message) => {
    const { folder } = bench()
    writeFileSync(join(folder, "preload.cjs"), preload)
    const { stderr } = await cli(["flash", "--port", "port"], folder, { node: ["--require", "./preload.cjs"] })
    expect(stderr.trim().split("\n")).toEqual([expect.stringMatching(message)])
  })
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

test("a lossy bridge gets a slower try, and Debian's esptool is named as the cause", async () => {
  const board = bench("esp32")
  const flash = (env) => board.flash(["--board", "snake_devkitc"], env)
  expect((await flash({ ESPTOOL_IS_DEBIANS: "1" })).stderr).toMatch(/Debian's and Ubuntu's.*pipx install/)
  expect((await flash({ BRIDGE_IS_LOSSY: "1" })).stdout).toMatch(/again at 115,200.*Done/s)
})

test("a cloud that other work has left on a board is forgotten, and an S3 logs on its UART", async () => {
  const board = bench("esp32s3")
  const flash = blankFlash()
  flash.set(makeStore(loadBuild(), {}, { wssk_connstr: "41", other: "42" }), STORE)
  writeFileSync(join(board.folder, "port"), flash)
  await board.flash(["--board", "snake_s3_devkitc"])
  expect([board.settings(), configIn(board.contents())["log.pinTX"]]).toEqual([["B"], 43])
})
