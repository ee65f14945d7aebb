import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { expect, test } from "vitest"
import { newProfile, open, openTab, STATIC_PAGE } from "../../support/browser"
import { BIN, background, cli, eventually, homeIn, scratch } from "../../support/cli"

async function newGame() {
  const folder = join(scratch(), "fox")
  await cli(["new", "fox", "--from", "runner"], join(folder, ".."))
  const file = join(folder, "index.ts")
  return { folder, edit: (from, to) => writeFileSync(file, readFileSync(file, "utf8").replace(from, to)) }
}

test("a shared folder opens in its own game and bears its name, whatever was played last", async () => {
  const { folder } = await newGame()
  await cli(["web", "--out", "site"], folder)
  const profile = await newProfile()
  const { page, shows, says } = await openTab(profile, `${STATIC_PAGE}?game=goose`)
  await shows(/Goose/)
  await page.keyboard.press("ArrowRight")
  await shows(/Player 1/)
  await page.keyboard.press("Escape")
  await shows(/^Goose Paused/)
  const site = pathToFileURL(join(folder, "site/index.html")).href
  await page.goto(site)
  await shows(/Fox/)
  expect([await page.title(), await page.textContent("h1")]).toEqual(["Fox", "Fox"])
  await page.goto(`${site}?game=goose`)
  await shows(/^Goose Paused/)
  await page.goto(`${site}?game=nosuch`)
  await says("#problem", /There is no game/)
  await shows(/Fox/)
})

test("first built with a typo, the page shows only the error, and then the game, even under a new id", async () => {
  const { folder, edit } = await newGame()
  edit("lose()", "loose()")
  const server = background([BIN, "web", "--port", "0"], { cwd: folder, env: { ...process.env, ...homeIn(folder) } })
  const { page, pixels, shows, says } = await open(await eventually(() => /http:\S+/.exec(server.output())[0]))
  await says("#errors", /loose/)
  expect((await pixels()).some(Boolean)).toBe(false)
  edit("loose()", "lose()")
  await eventually(async () => expect(await page.title()).toBe("Fox"))
  await shows(/Fox/)
  edit(/name: "Fox", id: "\w+"/, 'name: "Vixen", id: "vixen"')
  await eventually(async () => expect(await page.title()).toBe("Vixen"))
  await shows(/Vixen/)
  expect(await page.isVisible("#problem")).toBe(false)
})
