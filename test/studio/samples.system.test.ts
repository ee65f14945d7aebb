import { readFileSync } from "node:fs"
import { expect, test } from "vitest"
import { newProfile } from "../support/browser"
import { RELEASES, sample } from "../support/samples"
import { LAPTOP, STUDIO, Studio } from "./support"

/** Fills a browser's stores as release 0.4.0 laid them out. */
function store({ drafts, earlier, localStorage: items }) {
  for (const [key, value] of Object.entries(items)) localStorage.setItem(key, value)
  const opening = indexedDB.open("snake-handheld studio", 1)
  opening.onupgradeneeded = () => {
    const ofDrafts = opening.result.createObjectStore("drafts", { keyPath: "id" })
    const ofEarlier = opening.result.createObjectStore("earlier")
    for (const draft of drafts) ofDrafts.put(draft)
    for (const [key, files] of earlier) ofEarlier.put(files, key)
  }
  return new Promise((resolve) => (opening.onsuccess = () => resolve(opening.result.close())))
}

// These files stand for what pupils have stored and sent, so they are never rewritten.
test.each(RELEASES.filter((release) => release >= "0.4.0"))(
  "the games, the link and the zip of release %s open whole",
  async (release) => {
    const read = (name) => readFileSync(sample(release, name), "utf8")
    const profile = await newProfile(LAPTOP)
    const studio = await Studio.open(profile, STUDIO.replace("studio.html", "studio-manual.html"))
    const { page } = studio
    await page.evaluate(store, JSON.parse(read("studio.json")))
    await page.goto(STUDIO)
    await page.click("#own .tile > a")
    await studio.shows(/^Hopper/)
    expect(await studio.code()).toMatch(/^\/\/ Waiting\. Collect/)
    await studio.press("History")
    const states = page.getByLabel("Earlier states")
    await states.selectOption({ index: (await states.locator("option").count()) - 1 })
    await studio.says("dialog", /\+ \/\/ Collect/)

    await page.goto(STUDIO + read("link.txt").trim())
    await page.getByRole("button", { name: "Remix it" }).waitFor()
    await studio.startRound()

    await page.goto(`${STUDIO}#all`)
    await studio.pick("Open a zip", sample(release, "hopper.zip"))
    await studio.isBuilt()
    expect(await studio.code()).toMatch(/^\/\/ Stored\. Collect/)
  },
)
