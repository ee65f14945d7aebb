import { execFileSync } from "node:child_process"
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { PNG } from "pngjs"
import { expect, test } from "vitest"
import { toText } from "../../../sim/core/picture"
import { newProfile, open, openTab, STATIC_PAGE } from "../../support/browser"
import { background, cli, eventually, scratch } from "../../support/cli"
import { copyOfProject, projectThatPanics } from "../../support/project"

async function downloadFrom(page, kind, folder) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(`#${kind}`)])
  await download.saveAs(join(folder, `run.${kind}`))
}

const timeOn = async (page) => Number.parseFloat(await page.textContent("#time"))

test("the drawer works by keyboard alone: it steps, meters, and downloads what the panel shows", async () => {
  const folder = scratch()
  const { page, shows, pixels } = await open()
  await shows(/^Press any arrow/)
  for (const key of ["ArrowLeft", "Tab", "Enter"]) await page.keyboard.press(key)
  await eventually(async () => expect(await page.textContent("#bytes")).toMatch(/^[\d,]{3,}$/))
  for (const key of ["Tab", "Space", "Tab", "Tab"]) await page.keyboard.press(key)
  const before = await timeOn(page)
  await page.keyboard.press("Enter")
  expect(await timeOn(page)).toBeCloseTo(before + 0.01, 3)
  expect(await page.textContent("#heap")).toMatch(/^[12]\d\.\d KB$/)
  expect(await page.textContent("#log")).toMatch(/start: snake-handheld/)

  await page.selectOption("#colours", "white")
  for (const kind of ["png", "gif", "replay"]) await downloadFrom(page, kind, folder)
  const png = PNG.sync.read(readFileSync(join(folder, "run.png")))
  const colours = new Set(new Uint32Array(Uint8Array.from(png.data).buffer))
  expect([png.width, colours.size]).toEqual([512, 2])
  expect(readFileSync(join(folder, "run.gif"), "latin1")).toMatch(/^GIF89a/)
  expect((await cli(["replay", "run.replay"], folder)).stdout).toBe(toText(await pixels()))
})

test("at 1366x650 the panel and the controls are in view together, and no control keeps the keys", async () => {
  const { page, shows } = await open(undefined, { viewport: { width: 1366, height: 650 } })
  await shows(/^Press any arrow/)
  await page.click("summary")
  for (const part of await page.locator("canvas, #drawer button, #drawer input, #drawer select").all()) {
    const { y, height } = await part.boundingBox()
    expect([y >= 0, y + height <= 650]).toEqual([true, true])
  }
  await page.click("#power")
  await page.keyboard.press("Space")
  await page.click("#colours")
  await page.selectOption("#colours", "blue")
  await page.keyboard.press("Escape")
  await page.keyboard.press("Escape")
  await shows(/^Snake (Menu|Paused)/)
  const folder = scratch()
  await downloadFrom(page, "replay", folder)
  expect(readFileSync(join(folder, "run.replay"), "utf8").match(/restart/g)).toHaveLength(1)
})

test("it rewinds, plays on from there with a true replay, and keeps what was saved before", async () => {
  const folder = scratch()
  const { page, shows, pixels } = await open()
  await shows(/^Press any arrow/)
  await page.click("summary")
  await page.keyboard.press("ArrowLeft")
  await shows(/^Score/)
  const startedAt = await timeOn(page)
  await eventually(async () => expect(await timeOn(page)).toBeAbove(startedAt + 1))
  await page.keyboard.press("Escape")
  await shows(/^Snake Paused/)
  const saves = () => page.evaluate(() => JSON.stringify({ ...localStorage }))
  const kept = await saves()

  await page.locator("#rewind").evaluate((slider) => {
    slider.value = slider.min
    slider.dispatchEvent(new Event("input"))
  })
  await shows(/^Press any arrow/)
  await page.keyboard.press("ArrowUp")
  await shows(/^Score/)
  await page.keyboard.press("Escape")
  await shows(/^Snake Paused/)
  await downloadFrom(page, "replay", folder)
  expect(readFileSync(join(folder, "run.replay"), "utf8")).not.toContain("+left")
  expect((await cli(["replay", "run.replay"], folder)).stdout).toBe(toText(await pixels()))
  expect([await saves(), await page.isVisible("#rewound")]).toEqual([kept, true])
})

test("from a checkout every kind of save rebuilds, errors show in place, and the same game comes back", async () => {
  const folder = copyOfProject()
  rmSync(join(folder, "dist/web/app.js"))
  const server = background(["bin/snake-handheld.js", "web", "--port", "0"], { cwd: folder })
  const url = await eventually(() => /http:\/\/127\.0\.0\.1:\d+\//.exec(server.output())[0])
  const profile = await newProfile()
  for (let tabs = 0; tabs < 7; tabs++) await openTab(profile, `${url}licences.txt`)
  const { page, shows, says } = await open(`${url}index.html?game=blocks`)
  await shows(/^An arrow or A starts Blocks/)
  const rules = join(folder, "src/games/blocks/rules/hints.ts")
  const source = readFileSync(rules, "utf8")
  writeFileSync(rules, `${source}const wrong: number = "<b>"\n`)
  await says("#errors", /hints\.ts\(\d+,\d+\): error: This is of the type string.*"<b>"/s)
  writeFileSync(`${rules}~`, source.replace("An arrow or A starts", "Hit any for"))
  renameSync(`${rules}~`, rules)
  await shows(/^Hit any/)
  expect(await page.isVisible("#errors")).toBe(false)
  for (const [from, to] of [
    ["Hit", "Tap"],
    ["Tap", "Try"],
  ]) {
    execFileSync("sed", ["-i", `s/${from} any/${to} any/`, rules])
    await shows(new RegExp(`^${to} any`))
  }
  expect(server.output()).not.toContain("Building the studio")
  expect((await fetch(`${url}studio.html`)).ok).toBe(true)
  expect(await (await fetch(`${url}studio-worker.js`)).text()).toContain("Try any for")
  const busy = await cli(["web", "--port", new URL(url).port], folder, { bin: "bin/snake-handheld.js" })
  expect(busy).toMatchObject({ code: 1, stderr: expect.stringMatching(/^Port \d+ is in use.*\n$/) })
})

test("Power cycle revives the page after a panic", async () => {
  const folder = projectThatPanics()
  await cli(["web", "--out", "site", "--games", "snake"], folder, { bin: "bin/snake-handheld.js" })
  const { page, shows, says } = await open(pathToFileURL(join(folder, "site/index.html")).href)
  await shows(/^Press any arrow/)
  await page.keyboard.press("ArrowUp")
  await says("#problem", /The firmware stopped.*Buffer\.alloc\(1\)\[5\] = 0/s)
  await page.click("summary")
  await page.click("#power")
  await shows(/^Press any arrow/)
  await page.keyboard.press("Escape")
  await shows(/^Snake Menu/)
  expect(await page.isVisible("#problem")).toBe(false)
})

test("a stopped clock says so, the slider steps back, no banner moves the handheld, and the drawer outlasts a reload", async () => {
  const { page, shows, says } = await open(`${STATIC_PAGE}?game=nosuch`)
  await says("#problem", /There is no game "nosuch"/)
  await shows(/^Press any arrow/)
  await page.click("summary")
  await page.keyboard.press("ArrowUp")
  await eventually(async () => expect(await timeOn(page)).toBeAbove(4))
  await page.click("#halt")
  await says("#stopped", /clock is stopped/)
  await page.click("#rewind")
  const [at, box] = [await timeOn(page), await page.locator("canvas").boundingBox()]
  await page.keyboard.press("ArrowLeft")
  await page.click("#back")
  await page.keyboard.press("ArrowLeft")
  expect([await timeOn(page), await page.isVisible("#rewound")]).toEqual([expect.closeTo(at - 0.03, 3), false])
  await page.keyboard.press("ArrowUp")
  await page.waitForSelector("#rewound")
  expect(await page.locator("canvas").boundingBox()).toEqual(box)
  await page.reload()
  await page.waitForSelector("#drawer[open]")
})

test("the handheld comes back when the tab that took it closes", async () => {
  const profile = await newProfile()
  const first = await openTab(profile)
  await first.shows(/^Press any arrow/)
  const second = await openTab(profile)
  await first.says("#notice", /another tab/)
  await second.shows(/^Press any arrow/)
  await second.page.goto("about:blank")
  await first.page.waitForSelector("#notice", { state: "hidden" })
})

test("on a sideways phone in forced colours, the buttons are large, the arrows show, and a finger can scroll", async () => {
  const { page } = await open(undefined, { viewport: { width: 844, height: 340 }, forcedColors: "active" })
  for (const button of await page.locator("[data-key]").all())
    expect((await button.boundingBox()).height).toBeAtLeast(44)
  const styleOf = (part, field, pseudo) =>
    page.$eval(part, (each, args) => getComputedStyle(each, args[1])[args[0]], [field, pseudo])
  expect(await styleOf("[data-key=up]", "backgroundColor", "::before")).toBe(await styleOf("[data-key=up]", "color"))
  expect(await styleOf("main", "touchAction")).not.toBe("none")
})

test("a bad address still gives a handheld, and the open drawer fits an upright phone", async () => {
  const { page, shows, says } = await open(`${STATIC_PAGE}?seed=abc`, { viewport: { width: 320, height: 600 } })
  await says("#problem", /seed is 0 to/)
  await shows(/^Press any arrow/)
  await page.click("summary")
  await page.waitForSelector("#log:not(:empty)")
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320)
})
