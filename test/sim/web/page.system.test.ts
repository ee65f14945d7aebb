import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { expect, test } from "vitest"
import { newProfile, open, openTab, STATIC_PAGE } from "../../support/browser"
import { cli, eventually, scratch } from "../../support/cli"

async function startRound({ page, shows }) {
  await shows(/^Press any arrow/)
  await page.keyboard.press("ArrowLeft")
  await shows(/^Score/)
}

test("the static folder plays by keyboard with no network, and its saves persist", async () => {
  const folder = scratch()
  await cli(["web", "--out", "site"], folder)
  const { page, shows } = await open(pathToFileURL(join(folder, "site/index.html")).href, { offline: true })
  await shows(/^Press any arrow/)
  await page.keyboard.press("ArrowUp")
  await shows(/^Score/)
  await page.click("summary")
  await page.keyboard.press("w")
  await shows(/^Key is not supported!/)
  await page.keyboard.press("Escape")
  await shows(/^Snake Paused/)
  await page.reload()
  await shows(/^Snake Paused/)
  expect(readFileSync(join(folder, "site/licences.txt"), "utf8")).toMatch(/Microsoft[\s\S]*esptool-js[\s\S]*gifenc/)
})

test("on a phone all fits, pixels are whole, and touch plays", async () => {
  const { page, shows } = await open(undefined, {
    viewport: { width: 360, height: 640 },
    deviceScaleFactor: 3,
    hasTouch: true,
  })
  await shows(/^Press any arrow/)
  const [canvas, down] = await Promise.all(
    ["canvas", "[data-key=down]"].map((part) => page.locator(part).boundingBox()),
  )
  expect((canvas.width * 3) / 128).toBeCloseTo(7, 1)
  expect(down.y + down.height).toBeBelow(640)
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360)
  await page.tap("[data-key=down]")
  await shows(/^Score/)
  await page.tap("[data-key=pause]")
  await shows(/^Snake Paused/)
})

test("a gamepad plays", async () => {
  const { page, shows } = await open()
  await shows(/^Press any arrow/)
  const hold = (pad) =>
    page.evaluate((state) => {
      navigator.getGamepads = () => [null, state]
      dispatchEvent(new Event("gamepadconnected"))
    }, pad)
  await hold({ buttons: [], axes: [0.1, -1] })
  await shows(/^Score/)
  await hold({ buttons: { 9: { pressed: true } }, axes: [0, 0] })
  await shows(/^Snake Paused/)
})

test("it pauses when hidden, and sounds on resuming", async () => {
  const { page, shows } = await open(undefined, {}, () => {
    window.tones = []
    OscillatorNode.prototype.start = new Proxy(OscillatorNode.prototype.start, {
      apply: (start, node) => [tones.push(node.frequency.value), start.call(node)],
    })
  })
  const setHidden = (value) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true })
      document.dispatchEvent(new Event("visibilitychange"))
    }, value)
  await shows(/^Press any arrow/)
  await page.keyboard.press("ArrowUp")
  await shows(/^Score/)
  for (const hidden of [true, false, true, false]) await setHidden(hidden)
  await shows(/^Snake Paused/)
  await page.evaluate(() => tones.splice(0))
  await page.keyboard.press("ArrowRight")
  await eventually(async () => expect((await page.evaluate(() => tones))[0]).toBeCloseTo(1047, -1))
})

test("a thumb slides from one arrow to the next, and a small sideways screen shows the whole pad", async () => {
  const { page, shows } = await open(undefined, { viewport: { width: 568, height: 280 }, hasTouch: true })
  await shows(/^Press any arrow/)
  for (const part of await page.locator("canvas, [data-key]").all()) {
    const { x, y, width, height } = await part.boundingBox()
    expect([x >= 0, y >= 0, x + width <= 568, y + height <= 280]).toEqual([true, true, true, true])
  }
  const screen = await page.context().newCDPSession(page)
  for (const [type, key] of [
    ["touchStart", "up"],
    ["touchMove", "left"],
    ["touchMove", "down"],
  ]) {
    const { x, y, width, height } = await page.locator(`[data-key=${key}]`).boundingBox()
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: x + width / 2, y: y + height / 2 }] })
    await eventually(async () => expect(await page.getAttribute(".down", "data-key")).toBe(key))
  }
  expect(await page.evaluate(() => scrollY)).toBe(0)
})

test("it plays on in silence if sound fails, and pauses when it loses the focus", async () => {
  const tab = await open(undefined, {}, () => {
    window.AudioContext = undefined
  })
  await startRound(tab)
  await tab.page.evaluate(() => dispatchEvent(new Event("blur")))
  await tab.shows(/^Snake Paused/)
  await tab.page.keyboard.press("ArrowRight")
  await tab.shows(/^Score/)
  expect(await tab.page.isVisible("#problem")).toBe(false)
})

test("a second tab takes the handheld over, paused and saved, and a key takes it back", async () => {
  const profile = await newProfile()
  const first = await openTab(profile)
  await startRound(first)
  const second = await openTab(profile)
  await first.says("#notice", /in another tab/)
  await second.shows(/^Snake Paused/)
  for (const key of ["ArrowDown", "ArrowRight"]) await second.page.keyboard.press(key, { delay: 100 })
  await second.shows(/^Press any/)
  await first.page.keyboard.press("ArrowUp")
  await second.says("#notice", /in another tab/)
  await first.shows(/^Press any/)
})

test("with storage full it plays on, says so, and saves once there is room", async () => {
  const tab = await open()
  await startRound(tab)
  await tab.page.evaluate(() => {
    let filler = ""
    for (let more = 1 << 23; more; more >>= 1) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(more))
        filler += "x".repeat(more)
      } catch {}
    }
  })
  await tab.page.keyboard.press("Escape")
  await tab.says("#unsaved", /^Not saved/)
  await tab.page.evaluate(() => localStorage.removeItem("filler"))
  await tab.says("#unsaved", /^$/)
  await tab.page.reload()
  await tab.shows(/^Snake Paused/)
})

test("saves travel from one browser to the terminal's file and on to another, and a wrong file changes nothing", async () => {
  const folder = scratch()
  const from = await open()
  await startRound(from)
  const [download] = await Promise.all([from.page.waitForEvent("download"), from.page.click("#export")])
  await download.saveAs(join(folder, "browser.json"))
  await cli(["import", "browser.json"], folder)
  await cli(["export", "terminal.json"], folder)

  const to = await open()
  await to.shows(/^Press any/)
  await to.page.setInputFiles("#import", join(folder, "terminal.json"))
  await to.shows(/^Snake Paused/)
  writeFileSync(join(folder, "<b>.json"), "[]")
  await to.page.setInputFiles("#import", join(folder, "<b>.json"))
  await to.says("#imported", /^Cannot import <b>\.json: .*Nothing was changed/)
  await to.shows(/^Snake Paused/)
})

test("the address is taken in any case, and a bad one gets a message", async () => {
  await (await open(`${STATIC_PAGE}?panel=SH1106&address=0x3D&game=Goose`)).shows(/Goose/)
  await (await open(`${STATIC_PAGE}?panel=<b>`)).says("#problem", /panel is ssd1306 or sh1106/)
})
