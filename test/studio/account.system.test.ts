import { expect, test } from "vitest"
import { serve } from "../server/support"
import { newProfile } from "../support/browser"
import { eventually } from "../support/cli"
import { computerOf, enter, LAPTOP, Studio } from "./support"

test("work follows the pupil to another computer, and the next person at this one does not get it", async () => {
  const server = await serve()
  const school = await computerOf(server, "Maker")
  const studio = await Studio.making("Comet", "Mine", school, `${server.url}/studio`)
  await studio.replace("Ouch!", "At school")
  await studio.says("#saved", /Saved in Maker's account/)

  const home = await Studio.open(await computerOf(server, "Maker", "Sign in"), `${server.url}/studio`)
  await home.page.click("#own .tile > a")
  await home.isBuilt()
  await home.replace("At school", "At home")
  await home.isSaved()
  await studio.replace("At school", "Still at school")
  await studio.says("dialog", /both are kept/)
  const address = studio.page.url()
  await studio.page.close()

  await school.clearCookies()
  await enter(school, server, "Next")
  const next = await Studio.open(school, address)
  await next.says("dialog", /no such game in Next's account/)
  expect(await next.ownGames()).toEqual([])
  expect(await next.page.evaluate(() => JSON.stringify(localStorage))).toBe("{}")
  await home.page.getByRole("link", { name: "All games" }).click()
  await eventually(async () => expect(await home.ownGames()).toEqual(["Mine", "Mine"]))
})

test("an outage and a session that has run out lose nothing, even if the tab is closed meanwhile", async () => {
  const server = await serve()
  const profile = await computerOf(server, "Maker")
  const studio = await Studio.making("Empty game", "Patient", profile, `${server.url}/studio`)
  await studio.isSaved()
  await profile.setOffline(true)
  await studio.replace("Hello!", "In the outage")
  await studio.says("#banner", /does not answer.*this browser keeps your changes/)
  await studio.isBuilt()
  await profile.setOffline(false)
  await studio.isSaved()

  await profile.clearCookies()
  await studio.replace("the outage", "no session")
  await studio.says("#banner", /signed out.*Sign in again/)
  const address = studio.page.url()
  await studio.page.close()
  await enter(profile, server, "Maker", "Sign in")
  await (await Studio.open(profile, `${server.url}/studio`)).page.waitForSelector("#own .tile")
  const elsewhere = await Studio.open(await computerOf(server, "Maker", "Sign in"), address)
  await elsewhere.isBuilt()
  expect(await elsewhere.code()).toContain("In no session")
})

test("a game from before signing in is moved, published, and remixed by another pupil, who names its origin", async () => {
  const server = await serve()
  const profile = await newProfile(LAPTOP)
  const early = await Studio.making("Comet", "First", profile, `${server.url}/studio`)
  await early.says("#saved", /Saved in this browser/)
  await early.page.close()
  await enter(profile, server, "Maker")
  const studio = await Studio.open(profile, `${server.url}/studio`)
  await studio.press("Move to my account: First")
  await studio.page.click("#own .tile > a")
  await studio.press("Publish")
  await studio.says("dialog", /It is in the gallery/)
  await studio.press("Close")
  await studio.replace('"Ouch!"', '"Ouch!')
  await studio.press("Publish")
  await studio.says("dialog", /has errors\. The version that is in the gallery stays/)

  const other = await Studio.open(await computerOf(server, "Remixer"), `${server.url}/games`)
  await other.page.getByRole("link", { name: "First", exact: true }).click()
  await other.page.getByRole("link", { name: "Remix it" }).click()
  await other.answer({ "What is it called?": "Second" }, "Make it")
  await other.isBuilt()
  await other.press("Publish")
  await other.page.goto(new URL(await other.page.getByText("Open its page").getAttribute("href"), server.url).href)
  await other.says("main", /A remix of First, by Maker/)
})

test("a compiler that could not be loaded is tried again", async () => {
  const [server, profile] = [await serve(), await newProfile(LAPTOP)]
  await profile.route("**/studio-worker.js", (route) => route.abort())
  const studio = await Studio.open(profile, `${server.url}/studio`)
  await studio.page.click("#starters .tile")
  await studio.press("Make it")
  await studio.says("#problems", /could not be loaded/)
  await profile.unrouteAll()
  await studio.isBuilt()
})
