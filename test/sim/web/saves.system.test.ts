import { expect, test } from "vitest"
import { formatSaves } from "../../../sim/core/saves-text"
import { snake } from "../../../sim/harness/games/snake"
import { dieWith, layTrap } from "../../games/snake/positions"
import { newProfile, open, openTab, STATIC_PAGE } from "../../support/browser"
import { eventually } from "../../support/cli"
import { onBytecode } from "../../support/play"
import { expectWhole, RELEASES, sample, savesOf } from "../../support/samples"

const storing = (saves) =>
  `if (!localStorage.length) for (const [key, value] of Object.entries(${JSON.stringify(saves)}))
    localStorage.setItem("snake-handheld/" + key, value)`
const storedIn = (page) =>
  page.evaluate(() =>
    Object.fromEntries(
      Object.entries(localStorage).flatMap(([name, value]) =>
        name.includes("/") ? [[name.split("/")[1], value]] : [],
      ),
    ),
  )
const fileOf = (text) => ({ name: "saves.json", mimeType: "application/json", buffer: Buffer.from(text) })

test.each(RELEASES)("the saves of release %s open from storage, and by import", async (release) => {
  const stored = await open(undefined, {}, storing(savesOf(release)))
  const imported = await open()
  await imported.shows(/^Press any/)
  await imported.page.setInputFiles("#import", sample(release, "saves.json"))
  for (const { page, shows } of [stored, imported]) {
    await shows(/Paused/)
    await Promise.all([page.waitForEvent("download"), page.click("#export")])
    expectWhole(await storedIn(page), release)
    for (const game of ["Snake", "Blocks", "Goose", "Navigator"]) {
      await page.goto(`${STATIC_PAGE}?game=${game}`)
      await shows(new RegExp(`^${game} Paused`))
    }
  }
})

test("an import while the past shows, even a refused one, deletes no record", async () => {
  const play = onBytecode(snake)
  play.command("set", { score: 50 })
  layTrap(play)
  play.pause()
  const { page, shows, says } = await open(undefined, {}, storing(play.handheld.saves))
  await shows(/^Snake Paused/)
  await page.click("summary")
  await page.keyboard.press("ArrowRight")
  await shows(/New best/)
  const record = (await storedIn(page))["snake.r"]
  await page.locator("#rewind").evaluate((slider) => {
    slider.value = slider.min
    slider.dispatchEvent(new Event("input"))
  })
  await shows(/^Snake Paused/)
  await page.setInputFiles("#import", fileOf("{}"))
  await says("#imported", /Nothing was changed/)
  await page.setInputFiles("#import", fileOf(formatSaves({ system: savesOf("0.2.0").system })))
  await eventually(async () =>
    expect(await storedIn(page)).toMatchObject({ "snake.r": record, system: expect.any(String) }),
  )
})

test("an import in another tab reaches the one that has the handheld", async () => {
  const play = onBytecode(snake)
  dieWith(play, 50)
  const profile = await newProfile()
  const first = await openTab(profile)
  await first.shows(/Best 0/)
  const holder = await openTab(profile)
  await first.says("#notice", /in another tab/)
  await holder.shows(/Best 0/)
  await first.page.setInputFiles("#import", fileOf(formatSaves(play.handheld.saves)))
  await holder.shows(/Best 50/)
})
