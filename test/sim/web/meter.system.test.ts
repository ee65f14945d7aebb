import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { expect, test } from "vitest"
import { open } from "../../support/browser"
import { cli, eventually, scratch } from "../../support/cli"

/** The page of the runner, whose fox cannot lose. */
async function runnerWith(moreDrawing) {
  const folder = join(scratch(), "fox")
  await cli(["new", "fox", "--from", "runner"], join(folder, ".."))
  const file = join(folder, "index.ts")
  const source = readFileSync(file, "utf8").replace(" lose()", " info.score = 0")
  writeFileSync(file, source.replace("function draw(): void {", `$&\n${moreDrawing}`))
  await cli(["web", "--out", "site"], folder)
  const tab = await open(pathToFileURL(join(folder, "site/index.html")).href)
  await tab.says("#meter", /Play, to see/)
  await tab.shows(/Fox/)
  await tab.page.keyboard.press("ArrowRight")
  return tab
}

const partsOn = async (page) =>
  (await page.locator(".legend span").allTextContents()).map((text) => /[\d.]+/.exec(text))

test("the meter splits a frame of the runner into update, draw and the bus, and its bar is to scale", async () => {
  const { page, says } = await runnerWith("")
  await says("#meter", /of 33 ms, as modelled\. A board would keep up/)
  await page.keyboard.press("Escape")
  await eventually(async () => {
    const [update, draw, bus] = (await partsOn(page)).map(Number)
    expect([update > 0, draw > update, bus > draw]).toEqual([true, true, true])
    const [bar, part] = await Promise.all([".bar", ".bar .bus"].map((each) => page.locator(each).boundingBox()))
    expect(part.width / bar.width).toBeCloseTo(bus / 33.5, 1)
  })
})

test("it says when a board would skip frames", async () => {
  const { page, says } = await runnerWith(
    "for (let copy = 0; copy < 150; copy++) drawSprite(stump, camera.x + copy, 9)",
  )
  await says("#meter", /A board would skip \d+ of \d+ frames/)
  expect(Number((await partsOn(page))[1])).toBeAbove(15)
})
