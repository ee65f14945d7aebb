import { readFileSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { expect, test } from "vitest"
import { bytesOf } from "../../builder/files"
import { realClock } from "../../server/clock"
import { Handheld } from "../../sim/core/handheld"
import { readSaves } from "../../sim/core/store"
import { runtimeName } from "../../tools/flash/image"
import { BootLoader, plugInto } from "../support/boot-loader"
import { handheldIn, newProfile, openTab } from "../support/browser"
import { eventually, scratch } from "../support/cli"
import { bootFrom, configIn, dummyRuntime, STORE, STORE_END, scoreOn } from "../support/esp"
import { changed } from "../support/games"
import { sightOf } from "../support/sight"
import { buildIn, maker, tapper } from "./makers"
import { serve } from "./support"

/** Browsers play in real time. */
const serveLive = (settings = {}) => serve({ clock: realClock, ...settings })

async function profileOf({ cookie, origin }, options = {}) {
  const profile = await newProfile(options)
  const [name, value] = cookie.split("=")
  await profile.addCookies([{ name, value, url: origin }])
  return profile
}

const storageOf = (page) => page.evaluate(() => ({ ...localStorage }))
const showsRow = (tab, words) => eventually(async () => expect(sightOf(await tab.pixels()).rows.join()).toMatch(words))

test("a game that takes Snake's id has its own saves and its own link, and the server stores the panel's score", async () => {
  const server = await serveLive()
  const id = await (await maker(server, "Eve")).publish(changed(tapper(), ["index.ts", '"test"', '"snake"']))
  const ann = await maker(server, "Ann")
  const profile = await profileOf(ann)
  const snake = await openTab(profile, `${server.url}/play/`)
  await snake.shows(/Press any arrow/)
  await snake.page.keyboard.press("ArrowUp")
  await snake.shows(/Score/)
  await snake.page.keyboard.press("Escape")
  await snake.shows(/Paused/)
  await snake.page.goto(`${server.url}/games`)
  await snake.page.evaluate(() => localStorage.setItem("snake-handheld/link", "5ec2e7"))
  const before = await storageOf(snake.page)
  expect(Object.keys(before).join()).toContain("snake-handheld/snake.p")

  const { page } = snake
  const tab = handheldIn(page)
  await page.getByRole("link", { name: "Play Tapper" }).click()
  await tab.shows(/Tapper/)
  const score = async () => {
    await page.keyboard.press("ArrowRight")
    for (const points of [0, 1]) {
      await tab.shows(new RegExp(`^(Score|Ranked) ${points}`))
      await page.keyboard.press(points ? "ArrowDown" : "ArrowUp")
    }
  }
  await score()
  await eventually(async () => expect(Object.keys(await storageOf(page)).join()).toContain(`game ${id}/${id}.`))
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#export")])
  expect(readFileSync(await download.path(), "utf8")).not.toMatch(/"snake\.|"link|5ec2e7/)

  await page.getByRole("link", { name: "About Tapper" }).click()
  const [socket] = await Promise.all([page.waitForEvent("websocket"), page.getByText("Play today's round").click()])
  expect(socket.url()).toMatch(new RegExp(`/socket\\?game=${id}$`))
  await showsRow(tab, /> Today's round/)
  await page.keyboard.press("ArrowRight")
  await tab.shows(/Ranked/)
  await score()
  await tab.shows(/Round over Score 1 1st of 1/)
  expect((await ann.get(`/games/${id}`)).words).toContain("1. Ann you 1")
  const others = Object.entries(await storageOf(page)).filter(([key]) => !key.startsWith(`snake-handheld game ${id}`))
  expect(Object.fromEntries(others)).toEqual(before)
})

test.each([
  ["never ends a frame", "while (true) state.count++", /index.ts/],
  ["fills its heap", "{ const all: Buffer[] = []; while (true) all.push(Buffer.alloc(900)) }", /index.ts/],
])("a game that %s stops its handheld, and not the page", async (_, code, words) => {
  const server = await serveLive()
  const eve = await maker(server, "Eve")
  const id = await eve.publish(tapper({ update: `if (info.frame === 160) ${code}` }))
  const tab = await openTab(await newProfile(), `${server.url}/games/${id}/play`)
  await tab.shows(/Tapper/)
  await tab.page.keyboard.press("ArrowRight")
  await tab.says("#problem", words)
  await tab.page.getByRole("link", { name: "Games" }).click()
  await tab.page.getByRole("heading", { name: "Games" }).waitFor()
})

test("titles, texts and files' names stay text on every page, and no page is too wide for a phone", async () => {
  const server = await serveLive()
  const eve = await maker(server, "W".repeat(10))
  const name = `"></script><xmp>`
  const attack = "</pre></script><xmp><img src=x onerror=alert(1)>"
  const files = tapper({ name, top: `// ${attack}`, fields: `lowest: "<xmp>", controls: "${attack}"` })
  const id = await eve.publish({ ...files, [`${"a&amp;'".repeat(12)}.ts`]: bytesOf("export {}") })
  const page = await (await profileOf(eve, { viewport: { width: 320, height: 640 } })).newPage()
  const complaints = []
  page.on("pageerror", (error) => complaints.push(error.message))
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()))
  for (const path of [
    "/games",
    `/games?words=${encodeURIComponent(name)}&game=${encodeURIComponent(name)}`,
    ...["", "/source", "/play"].map((part) => `/games/${id}${part}`),
    `/tables/${id}/free`,
    `/players/${eve.name}`,
    ...["", "/flasher"].map((part) => `/handheld${part}?game=${id}`),
  ]) {
    await page.goto(server.url + path)
    await eventually(async () => expect(await page.textContent("body"), path).toContain(name))
    expect(await page.locator("xmp").count(), path).toBe(0)
    expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(320)
  }
  expect(complaints).toEqual([])
})

test("ticked games go onto a board, from the server's flasher and from one file, and saves of others stay", async () => {
  const runtimeFiles = { [runtimeName("esp32")]: async () => dummyRuntime("esp32") }
  const server = await serveLive({ runtimeFiles })
  const ann = await maker(server, "Ann")
  const title = "</script><!--"
  const id = await ann.publish(tapper({ name: title }))
  const board = new BootLoader({ imageId: 0 })
  const profile = await profileOf(ann)
  await plugInto(profile, () => board)
  const page = await profile.newPage()
  const tick = async (...names) => {
    await page.goto(`${server.url}/games`)
    for (const name of names) await page.getByRole("region", { name }).getByRole("checkbox").check()
    await page.getByRole("button", { name: "on a handheld" }).click()
  }
  const flash = async () => {
    await page.click("#connect")
    await page.waitForSelector("#connect:enabled", { timeout: 120_000 })
    expect((await page.textContent("#problem")) || (await page.textContent("#steps"))).toMatch(/Done/)
  }

  await tick(title, "Snake", "Blocks", "Goose", "Navigator")
  expect(await page.innerText("main")).toMatch(/do not fit.*Too much/s)
  await tick("Snake", "Blocks", "Goose", "Navigator")
  await page.getByRole("link", { name: "Open the flasher" }).click()
  await flash()
  scoreOn(board.flash, 17)
  const snakeSaves = () =>
    Object.entries(readSaves(board.flash.subarray(STORE))).filter(([key]) => key.startsWith("snake."))
  const saved = snakeSaves()
  expect(bootFrom(board.flash).sight.status).toMatch(/Best 17/)

  await tick(title, "Goose")
  const build = buildIn((await ann.get(`/handheld/firmware.js?game=${id}&game=goose`)).html)
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("as one file").click()])
  const file = join(scratch(), download.suggestedFilename())
  await download.saveAs(file)
  await server.stop()
  await page.goto(pathToFileURL(file).href)
  await eventually(async () => expect(await page.textContent("#games")).toBe(`The board gets ${title}, Goose.`))
  await flash()
  const handheld = new Handheld(build, { config: configIn(board.flash) }, board.flash.subarray(STORE, STORE_END))
  handheld.boot()
  const { ranked } = build.games[0]
  expect(handheld.inspector.read("activeGame")).toMatchObject({ id, name: title, fingerprint: ranked.fingerprint })
  expect(saved.length).toBeAbove(0)
  expect(snakeSaves()).toEqual(saved)
})
