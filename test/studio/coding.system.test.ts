import { expect, test } from "vitest"
import { newProfile } from "../support/browser"
import { eventually } from "../support/cli"
import { LAPTOP, STUDIO, Studio } from "./support"

const UPDATE = "function update(): void {"

test("from a local file with no network, a changed starter plays, and a broken one leaves the last good game", async () => {
  const profile = await newProfile({ ...LAPTOP, offline: true })
  const studio = await Studio.making("Comet", "Größe", profile)
  const { page } = studio
  await studio.replace(UPDATE, `${UPDATE}\n  info.score = 77`)
  await studio.isBuilt()
  await studio.startRound()
  await studio.shows(/Score 77/)

  await studio.replace('"Ouch!"', '"Ouch!')
  await studio.says("#state", /The last good game stays/)
  expect(await page.locator("#problems li").allTextContents()).toEqual([
    expect.stringMatching(/index\.ts, line \d+.*quote/),
  ])
  await studio.shows(/Score 77/)
  await studio.select(0)
  await page.click("#problems .place")
  expect(await studio.selectedLine()).toMatch(/Ouch/)
  expect(await page.locator(".cm-lintRange-error").count()).toBe(1)

  await studio.press("Undo")
  await studio.isBuilt()
  expect(await page.textContent("#problems")).toBe("")
})

test("completion imports a name of the kit's, and hovering explains it", async () => {
  const studio = await Studio.making("Empty game", "Hints")
  const { page } = studio
  await studio.select((await studio.code()).indexOf('drawText("'))
  await page.keyboard.type("fillCir")
  await studio.says(".cm-completionInfo", /Fills a circle/)
  await page.click(".cm-completionLabel:has-text('fillCircle')")
  expect(await studio.code()).toMatch(/import { drawText, makeGame, fillCircle }/)
  await page.keyboard.type("(9, 9, held.")
  await page.keyboard.press("Escape")
  await page.keyboard.type("up ? 5 : 3);")
  await studio.importAll()
  await page.mouse.move(0, 0)
  await page.locator(".cm-line span:text-is('fillCircle')").last().hover()
  await studio.says(".cm-tooltip-hover", /fillCircle\(x: number.*Fills a circle/)
})

test("a line of the log and an error in play lead to their lines", async () => {
  const studio = await Studio.making("Comet", "Logs")
  const { page } = studio
  const late = "if (held.down && held.a && info.frame > 20) state.things[99].x = 1"
  await studio.replace(UPDATE, `${UPDATE}\n  if (info.frame === 3) console.log("<b>x</b> is", state.ship.x)\n  ${late}`)
  await studio.says("#state", /Up to date|error/)
  await studio.startRound()
  await studio.says("#log", /^index\.ts, line \d+<b>x<\/b> is 60$/)
  await page.keyboard.down("ArrowDown")
  await page.keyboard.down("x")
  await studio.says("#state", /It stopped with an error/)
  for (const [list, line] of [
    ["#problems", late],
    ["#log", "console.log"],
  ]) {
    await page.click(`${list} .place`)
    expect(await studio.selectedLine()).toContain(line)
  }
})

test("a game that never ends a loop names the line, and the page goes on", async () => {
  const studio = await Studio.making("Comet", "Loop")
  await studio.replace(UPDATE, `${UPDATE}\n  while (state.safeFor === 0) state.fallSpeed = 1`)
  await studio.says("#state", /error/)
  await studio.page.click("#problems .place")
  expect(await studio.selectedLine()).toMatch(/while/)
  await studio.press("Undo")
  await studio.isBuilt()
  await studio.startRound()
})

test("with the keyboard alone, one begins a game, and the page says where the keys go", async () => {
  const studio = await Studio.open()
  const { page } = studio
  const tabTo = async (pattern) => {
    const focused = () => page.evaluate(() => document.activeElement.textContent.slice(0, 40))
    for (let tabs = 0; tabs < 40 && !pattern.test(await focused()); tabs++) await page.keyboard.press("Tab")
    expect(await focused()).toMatch(pattern)
  }
  await page.waitForSelector(".tile")
  await tabTo(/^Runner/)
  await page.keyboard.press("Enter")
  await page.keyboard.type("Fox\n")
  await studio.isBuilt()
  const code = await studio.code()
  await page.keyboard.press("ArrowRight")
  await studio.says("#keys", /Ctrl\+Enter/)
  await studio.shows(/Fox.*Start/s)

  await page.keyboard.press("Control+Enter")
  await studio.says("#keys", /The keys go to the game/)
  await eventually(async () => {
    await page.keyboard.press("x", { delay: 50 })
    expect(await studio.status()).toMatch(/Score/)
  })
  await page.keyboard.press("Control+Enter")
  await page.waitForSelector(".cm-focused")
  expect(await studio.code()).toBe(code)
  await tabTo(/^fox$/)
  await page.keyboard.press("Enter")
  await page.waitForSelector(".grid canvas")
})

test("the meter tells a frame's time, and rewind goes back to the start screen", async () => {
  const studio = await Studio.making("Platformer", "Meter")
  await studio.startRound()
  await studio.says("#meter", /A frame needs [\d.]+ of 33 ms, as modelled/)
  await studio.page.locator("#rewind").press("Home")
  await studio.says("#keys", /This is the past/)
  await studio.shows(/Start/)
})

test("a tune is heard without playing the game", async () => {
  const profile = await newProfile(LAPTOP)
  await profile.addInitScript(() => {
    const { start } = OscillatorNode.prototype
    window.heard = []
    OscillatorNode.prototype.start = function (...values) {
      heard.push(Math.round(this.frequency.value))
      start.apply(this, values)
    }
  })
  const studio = await Studio.making("Empty game", "Tune", profile)
  await studio.replace("  draw,", '  draw,\n  music: "A4 . A5 C",')
  await studio.press("Hear this tune")
  await eventually(async () => expect(await studio.page.evaluate("heard")).toEqual([440, 880, 523]))
})

test("the player's page loads nothing of the studio", async () => {
  const page = await (await newProfile()).newPage()
  const loaded = []
  page.on("request", (request) => loaded.push(request.url().split("/").at(-1)))
  await page.goto(STUDIO.replace("studio.html", "index.html"))
  expect(loaded.toSorted()).toEqual(["app.js", "firmware.js", "index.html", "style.css"])
  await page.getByRole("link", { name: "Make a game" }).click()
  await page.waitForSelector("#starters .tile")
})
