import { mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { makeStore, readRuntimeSettings, readSaves } from "../../sim/core/store"
import { RELEASE, runtimeName } from "../../tools/flash/image"
import { loadBuild } from "../../tools/load-build"
import { BootLoader, plugInto } from "../support/boot-loader"
import { newProfile, openTab, STATIC_PAGE } from "../support/browser"
import { BIN, background, eventually, homeIn, scratch } from "../support/cli"
import { bootFrom, configIn, dummyRuntime, STORE, scoreOn } from "../support/esp"
import { expectWhole, RELEASES, sample, savesOf } from "../support/samples"

const FLASHER = STATIC_PAGE.replace("index", "flash")
const fileOf = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) })

async function flasher(board, url = FLASHER) {
  const profile = await newProfile()
  let plugged = board
  await plugInto(profile, () => plugged)
  const { page } = await openTab(profile, url)
  for (const summary of await page.locator("summary").all()) await summary.click()
  if (url === FLASHER)
    await page.setInputFiles("#runtime", fileOf("c3.bin", dummyRuntime(board.imageId ? "esp32c3" : "esp32")))
  /** What the page says in the end. */
  const flash = async (id = "", answer = undefined) => {
    if (id !== null) await page.selectOption("#board", id)
    await page.click("#connect")
    if (answer) await page.getByText(answer).click()
    await page.waitForSelector("#connect:enabled", { timeout: 60_000 })
    return (await page.textContent("#problem")) || (await page.textContent("#steps"))
  }
  return { page, flash, plug: (next) => (plugged = next) }
}

test("a blank board comes to play; an update needs no choice, and keeps its record and its network", async () => {
  const board = new BootLoader()
  const { page, flash } = await flasher(board)
  expect(await flash()).toMatch(/Choose which one it is\. Nothing was written/)
  await page.fill("#network", "Attic")
  await page.fill("#password", "open sesame")
  await page.fill("#server", "192.168.1.20")
  expect(await flash("snake_xiao")).toMatch(/\[1\/2\].*\n\[2\/2\].*XIAO.*\nDone/)
  expect([board.mode, board.starts]).toEqual(["running", 2])
  scoreOn(board.flash, 17)

  await page.fill("#server", "")
  expect(await flash()).toMatch(/XIAO.*\nDone/)
  expect(bootFrom(board.flash).sight.status).toMatch(/Best 17/)
  expect(configIn(board.flash)).toMatchObject({ "pins.UP": 3, server: "tcp://192.168.1.20:8378" })
  expect(readRuntimeSettings(board.flash.subarray(STORE)).wifi_psk).toBe(Buffer.from("open sesame").toString("hex"))
  expect(await page.evaluate(() => localStorage.length)).toBe(0)

  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#export")])
  const other = new BootLoader()
  const second = await flasher(other)
  await second.page.setInputFiles("#import", fileOf("saves.json", readFileSync(await download.path())))
  await second.flash("snake_supermini")
  expect(bootFrom(other.flash).sight.status).toMatch(/Best 17/)
})

test("six boards in a row each keep their own pins and network, unless the teacher says otherwise", async () => {
  const [lolin, devkit, blank, rewired, leaving, staying] = Array.from(
    { length: 6 },
    () => new BootLoader({ imageId: 0 }),
  )
  const first = await flasher(lolin)
  await first.flash("snake_lolin32")
  for (const [id, text] of Object.entries({ network: "Attic", password: "open sesame", server: "192.168.1.20" }))
    await first.page.fill(`#${id}`, text)
  await first.page.check("#same-network")
  for (const board of [devkit, rewired, leaving, staying]) {
    first.plug(board)
    expect(await first.flash("snake_devkitc")).toMatch(/Done/)
  }

  const { page, flash, plug } = await flasher(lolin)
  const isNow = (board) => [configIn(board.flash).devName, "server" in configIn(board.flash)].join()
  expect(await flash(null)).toMatch(/flashed as the Wemos Lolin32 OLED, and keeps those pins/)
  plug(blank)
  await flash(null)
  plug(devkit)
  await flash("snake_lolin32", "No, keep its pins")
  plug(rewired)
  await flash("snake_lolin32", "Yes, change them")
  await page.check("#off")
  for (const board of [leaving, staying]) {
    plug(board)
    await flash("")
  }
  expect([lolin, blank, devkit, rewired, leaving, staying].map(isNow).join("\n")).toMatch(
    /Lolin32.*,false\n.*DevKitC.*,false\n.*DevKitC.*,true\n.*Lolin32.*,true\n.*DevKitC.*,false\n.*DevKitC.*,true/,
  )
})

test("the chosen board outlasts a look at the manual, and what the page says is in view", async () => {
  const { page, flash } = await flasher(new BootLoader())
  await page.setViewportSize({ width: 800, height: 400 })
  const isInView = (part) => page.$eval(part, (box) => box.getBoundingClientRect().bottom <= innerHeight)
  await flash("snake_devkitc")
  expect(await isInView("#problem")).toBe(true)
  await flash("snake_xiao")
  expect(await isInView("#steps")).toBe(true)
  await page.getByText("The maker's manual").click()
  await page.getByText("Back to the flasher").click()
  await eventually(async () => expect(await page.inputValue("#board")).toBe("snake_xiao"))
})

test("of the network's fields, what is left empty stays and what is given counts", async () => {
  const board = new BootLoader()
  const { page, flash } = await flasher(board)
  await page.fill("#password", "open sesame")
  expect(await flash("snake_xiao")).toMatch(/no network yet.*Nothing was written/)
  for (const [network, password, isOpen, stored] of [
    ["Attic", "open sesame", false, ["Attic", "open sesame"]],
    ["Cellar", "", false, ["Cellar", "open sesame"]],
    ["", "new password", false, ["Cellar", "new password"]],
    ["", "", true, ["Cellar"]],
  ]) {
    await page.fill("#server", "192.168.1.20")
    await page.fill("#network", network)
    await page.fill("#password", password)
    await page.setChecked("#open", isOpen)
    expect(await flash("snake_xiao")).toMatch(/Done/)
    const settings = Object.values(readRuntimeSettings(board.flash.subarray(STORE)))
    expect(settings.map((hex) => Buffer.from(hex, "hex").toString())).toEqual(stored)
  }
})

test.each(RELEASES)(
  "a board with the saves of release %s is updated, and so is one that imports them",
  async (release) => {
    const [used, blank] = [new BootLoader(), new BootLoader()]
    used.flash.set(makeStore({ ...loadBuild(), games: [] }, savesOf(release)), STORE)
    expect(await (await flasher(used)).flash("snake_xiao")).toMatch(/Done/)
    const { page, flash } = await flasher(blank)
    await page.setInputFiles("#import", sample(release, "saves.json"))
    expect(await flash("snake_xiao")).toMatch(/Done/)
    for (const board of [used, blank]) expectWhole(readSaves(board.flash.subarray(STORE)), release)
  },
)

test.each([
  [{ imageId: 9 }, /This chip is an ESP32-S3, but the .*SuperMini has an ESP32-C3/],
  [{ revision: [1, 1] }, /revision v1\.1.*tick "Any revision"/],
])("the wrong chip (%j) is named, and left as it was", async (chip, message) => {
  const board = new BootLoader(chip)
  expect(await (await flasher(board)).flash("snake_supermini")).toMatch(message)
  expect([board.mode, board.flash.every((byte) => byte === 0xff)]).toEqual(["running", true])
})

test("a cable pulled half way loses nothing, even if the page is closed", async () => {
  const board = new BootLoader()
  const { page, flash } = await flasher(board)
  await flash("snake_supermini")
  scoreOn(board.flash, 17)
  board.failsAt = 0x4000
  expect(await flash()).toMatch(/connection broke off.*saves are safe in this browser/)
  board.failsAt = Number.POSITIVE_INFINITY
  await page.reload()
  await page.setInputFiles("#runtime", fileOf("c3.bin", dummyRuntime("esp32c3")))
  expect(await flash()).toMatch(/SuperMini.*\nDone/)
  expect(bootFrom(board.flash).sight.status).toMatch(/Best 17/)
})

test("a wrong file is named, as text", async () => {
  const { page, flash } = await flasher(new BootLoader())
  await page.setInputFiles("#runtime", fileOf("<b>.bin", "<html>"))
  expect(await flash("snake_supermini")).toMatch(/^<b>\.bin is no runtime for an ESP32-C3: it is a web page/)
  await page.setInputFiles("#board-file", fileOf("mine.json", "{}"))
  expect(await flash("file")).toMatch(/^mine\.json: devName is missing/)
})

test("served by `web`, it needs no runtime file", async () => {
  const folder = scratch()
  const cache = join(folder, "cache/snake-handheld", RELEASE)
  mkdirSync(cache, { recursive: true })
  writeFileSync(join(cache, runtimeName("esp32s3")), dummyRuntime("esp32s3"))
  const server = background([BIN, "web", "--port", "0"], { env: { ...process.env, ...homeIn(folder) } })
  const url = await eventually(() => /http:\S+/.exec(server.output())[0])
  const board = new BootLoader({ imageId: 9, revision: [0, 2] })
  expect(await (await flasher(board, `${url}flash.html`)).flash("snake_heltec_v3")).toMatch(/Done/)
  expect(bootFrom(board.flash, { builtIn: true }).sight.status).toMatch(/^Press any/)
})

test("a browser without Web Serial is told so", async () => {
  const tab = await openTab(await newProfile(), FLASHER, () => delete Navigator.prototype.serial)
  await tab.says("#problem", /no Web Serial\. Use Chrome or Edge/)
  expect(await tab.page.isDisabled("#connect")).toBe(true)
  await tab.page.selectOption("#board", "snake_xiao")
  await tab.says("#warning", /revision v1.1/)
  expect(await tab.page.isVisible("#wiring")).toBe(true)
  await tab.page.getByText("a list to order from").click()
  await tab.says("#building-parts", /Parts/)
})

test("a blank DevKitC behind a lossy bridge is flashed with no choice made, and little of it is read", async () => {
  const board = new BootLoader({ imageId: 0, lossy: true })
  expect(await (await flasher(board)).flash(null)).toMatch(/Trying again at 115,200.*DevKitC.*Done/s)
  expect(board.bytesRead).toBeAtMost(48 * 1024)
  expect(bootFrom(board.flash).sight.status).toMatch(/^Press any/)
})

test("a Heltec V2 is known by its crystal and gets no network; an update with no choice keeps its pins", async () => {
  const board = new BootLoader({ imageId: 0, crystalMHz: 26 })
  expect(await (await flasher(board)).flash("snake_heltec_v2")).toMatch(/two thirds.*Done/s)
  const { page, flash } = await flasher(board)
  expect(await flash(null)).toMatch(/Heltec.*Done/s)
  await page.fill("#network", "Attic")
  await page.fill("#server", "192.168.1.20")
  expect(await flash(null)).toMatch(/cannot work with a 26 MHz crystal/)
})
