import { setTimeout as sleep } from "node:timers/promises"
import { expect, test } from "vitest"
import { realClock } from "../../server/clock"
import { randomBelow } from "../../src/shell/random"
import { serve, signUp } from "../server/support"
import { newProfile, openTab } from "../support/browser"
import { eventually } from "../support/cli"
import { sightOf } from "../support/sight"

const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true })
    document.dispatchEvent(new Event("visibilitychange"))
  }, hidden)

/** What pupils do to a page, besides playing. */
const DISTRACTIONS = {
  blur: (page) => page.evaluate(() => dispatchEvent(new Event("blur"))),
  hide: async (page) => [await setHidden(page, true), await sleep(500), await setHidden(page, false)],
  freeze: (page) =>
    page.evaluate(() => {
      for (const end = Date.now() + 700; Date.now() < end; );
    }),
  export: (page) => page.click("#export"),
  drawer: async (page) => {
    await page.$eval("#drawer", (drawer) => Object.assign(drawer, { open: true }))
    for (const id of ["halt", "step", "back", "png", "replay"]) await page.dispatchEvent(`#${id}`, "click")
  },
}

async function online(game) {
  const server = await serve({ clock: realClock, deal: undefined })
  const [name, value] = (await signUp(server, "Ann")).cookie.split("=")
  const profile = await newProfile()
  await profile.addCookies([{ name, value, url: server.url }])
  const { page, pixels } = await openTab(profile, `${server.url}/play/?game=${game}&online`)
  page.on("dialog", (dialog) => dialog.accept())
  const text = async () => {
    const sight = sightOf(await pixels())
    return [sight.status, ...sight.rows].join("\n")
  }
  const shows = (words) => eventually(async () => expect(await text()).toMatch(words))
  const press = async (key) => [await page.keyboard.press(key, { delay: 50 }), await sleep(250)]
  await shows("Online Ann")
  const chance = { seed: 7 }
  /** Each distraction once, and then some more, with `between` before each. */
  const distract = async (between) => {
    const all = Object.values(DISTRACTIONS)
    for (const distraction of [...all, ...Array.from({ length: 4 }, () => all[randomBelow(chance, all.length)])]) {
      await between()
      await distraction(page)
      await sleep(200)
    }
  }
  return { page, text, shows, press, distract }
}

test("whatever is done to the page in a ranked round, the server's score is the panel's", async () => {
  const { page, text, shows, press, distract } = await online("blocks")
  await press("ArrowRight")
  await shows("Ranked <> menu")
  for (let blurs = 0; blurs < 12; blurs++) await DISTRACTIONS.blur(page)
  await press("ArrowRight")
  const resume = async () => {
    if (!(await text()).includes("Paused")) return
    await press("Escape")
    await sleep(2200)
  }
  await distract(async () => [await resume(), await press("ArrowLeft")])
  await resume()
  while (!(await text()).includes("Game over")) await press("x")
  const [, score] = /Score (\d+)/.exec(await text())
  await shows(`Round over Score ${score} 1st of 1`)
  expect(Number(score)).toBeAbove(20)

  await shows("> Again")
  await press("ArrowRight")
  await shows("Ranked <> menu")
  for (const key of ["ArrowRight", "x"]) await press(key)
  await sleep(2500)
  await page.reload()
  await shows(/Cut off Score [1-9]/)
})

test("in a race, the page's clock never runs ahead of real time, and the seat is kept", async () => {
  const { page, text, press, distract } = await online("nav")
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight"]) await press(key)
  await DISTRACTIONS.drawer(page)
  const lead = async () => {
    await page.dispatchEvent("#png", "click")
    return page.$eval("#time", ({ textContent }) => 1000 * Number.parseFloat(textContent) - performance.now())
  }
  const before = await lead()
  for (let blurs = 0; blurs < 12; blurs++) await DISTRACTIONS.blur(page)
  // The reading may itself have been a stalled frame behind.
  expect(await lead()).toBeAtMost(before + 200)
  await distract(() => press("ArrowLeft"))
  await page.reload()
  // Esc would cancel the reconnect. The page objects to being left only once it is in the race again.
  await page.waitForFunction(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })))
  await eventually(async () => [await press("Escape"), expect(await text()).toContain("Leave the race")])
})
