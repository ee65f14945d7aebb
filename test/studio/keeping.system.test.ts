import { expect, test } from "vitest"
import { MOST_GAME_BYTES } from "../../builder/packed-files"
import { newProfile } from "../support/browser"
import { eventually } from "../support/cli"
import { LAPTOP, Studio } from "./support"

async function reopened(profile, url) {
  const studio = await Studio.open(profile, url)
  await studio.page.waitForSelector(".cm-content")
  return studio
}

test("the last key before a reload, and before a crash, is kept", async () => {
  const profile = await newProfile(LAPTOP)
  const studio = await Studio.making("Empty game", "Keeper", profile)
  const { page } = studio
  await studio.says("#saved", /Saved in this browser/)
  await studio.replace("Hello!", "Before the reload")
  await page.reload()
  await page.waitForSelector(".cm-content")
  expect(await studio.code()).toContain("Before the reload")

  // A store that never answers: the crash comes before it has the change.
  await page.evaluate(() => Object.assign(indexedDB, { open: () => ({}) }))
  await studio.replace("reload", "crash")
  const tab = await profile.newCDPSession(page)
  tab.send("Page.crash").catch(() => {})
  await page.waitForEvent("crash")
  expect(await (await reopened(profile, page.url())).code()).toContain("Before the crash")
})

test("a game that was changed in two tabs is kept twice, and a tab that only looked follows", async () => {
  const profile = await newProfile(LAPTOP)
  const first = await Studio.making("Comet", "Twice", profile)
  await first.isSaved()
  const [second, third] = [await reopened(profile, first.page.url()), await reopened(profile, first.page.url())]
  await first.replace("Ouch!", "First")
  await first.isSaved()
  await second.replace("Ouch!", "Second")
  await second.says("dialog", /both are kept/)
  await third.page.evaluate(() => dispatchEvent(new Event("focus")))
  await eventually(async () => expect(await third.code()).toContain("First"))

  const home = await Studio.open(profile)
  await eventually(async () => expect(await home.ownGames()).toEqual(["Twice", "Twice"]))
  const links = await home.page.locator("#own .tile > a").evaluateAll((all) => all.map(({ href }) => href))
  const codes = await Promise.all(links.map(async (link) => (await reopened(profile, link)).code()))
  expect(codes.map((code) => /First|Second/.exec(code)[0]).toSorted()).toEqual(["First", "Second"])
})

test("with a full store the page says so, still downloads the game, and saves once there is room", async () => {
  const profile = await newProfile(LAPTOP)
  const studio = await Studio.making("Empty game", "Full", profile)
  const { page } = studio
  await studio.isSaved()
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError")
    }
    for (let size = 1 << 22; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size))
      } catch {}
    }
    window.makeRoom = () => Object.assign(IDBObjectStore.prototype, { put })
  })
  await studio.replace("Hello!", "No room")
  await studio.says("#banner", /storage is full.*Keep this page open, or download/)
  expect(await studio.text("index.ts")).toContain("No room")
  await page.evaluate("void makeRoom()")
  await studio.isSaved()
  expect(await (await reopened(profile, page.url())).code()).toContain("No room")
})

test("wiped code, a deleted picture and a deleted game all come back, also after a reload", async () => {
  const studio = await Studio.making("Comet", "Oops")
  const { page } = studio
  const original = await studio.files()
  await studio.press("ship")
  await studio.press("Delete")
  await studio.press("Delete it")
  await studio.replace(await studio.code(), "")
  await studio.isSaved()
  await page.reload()
  await studio.press("History")
  await studio.says("dialog", /index\.ts changes/)
  const states = page.getByLabel("Earlier states")
  await states.selectOption({ index: (await states.locator("option").count()) - 1 })
  await studio.says("dialog", /ship.*comes back/)
  await studio.press("Bring this state back")
  await studio.isBuilt()
  expect(await studio.files()).toEqual(original)

  await page.getByRole("link", { name: "All games" }).click()
  await studio.press("Delete: Oops")
  await page.waitForSelector("summary")
  await page.reload()
  await page.click("summary:has-text('The bin (1)')")
  expect(await studio.ownGames()).toEqual([])
  await studio.press("Bring back: Oops")
  await page.click("#own .tile > a")
  expect(await studio.files()).toEqual(original)
})

test("a paste past the limit is refused, and changes nothing", async () => {
  const studio = await Studio.making("Empty game", "Huge")
  const code = await studio.code()
  await studio.replace("Hello!", "x".repeat(MOST_GAME_BYTES))
  await studio.says("dialog", /may have 512 KB/)
  await eventually(async () => expect(await studio.code()).toBe(code))
})
