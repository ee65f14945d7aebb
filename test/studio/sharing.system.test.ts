import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { unzipSync } from "fflate"
import { expect, test } from "vitest"
import { bytesOf } from "../../builder/files"
import { linkTextOf } from "../../studio/sharing/link"
import { BootLoader, plugInto } from "../support/boot-loader"
import { newProfile } from "../support/browser"
import { BIN, background, cli, eventually, homeIn, scratch } from "../support/cli"
import { bootFrom, dummyRuntime } from "../support/esp"
import { buildFiles, buildWith, filesOf, folderWith } from "../support/games"
import { fileOf, LAPTOP, STUDIO, Studio } from "./support"

test("a link opens to play, leaves the viewer's game alone, and is remixed beside it", async () => {
  const profile = await newProfile(LAPTOP)
  const maker = await Studio.making("Runner", "Shared", profile)
  const link = await maker.link()
  await maker.replace("A fox runs", "Changed since")
  await maker.isSaved()

  const viewer = await Studio.open(profile, `${link}).`)
  await viewer.shows(/Shared/)
  await viewer.startRound()
  await viewer.press("Remix it")
  await viewer.answer({ "What is it called?": "Mine" }, "Make it")
  await viewer.shows(/Mine/)
  const idIn = async (studio) => /id: "(\w+)"/.exec(await studio.code())[1]
  expect(await idIn(viewer)).not.toBe(await idIn(maker))
  expect(await viewer.code()).toContain("A fox runs")
  await maker.page.reload()
  await maker.isBuilt()
  expect(await maker.code()).toContain("Changed since")

  await viewer.page.goto(link.slice(0, -500))
  await viewer.says("dialog", /damaged or cut short/)
})

test("a link's code never runs as JavaScript, and its name stays text", async () => {
  const script = "Object.assign(globalThis, { hasRun: true })\nconsole.error('It ran')\n"
  const files = filesOf("starters/comet", ["index.ts", '"Comet"', '"<img src=x>"'])
  const studio = await Studio.open()
  const said = []
  studio.page.on("console", (message) => said.push(message.text()))
  await studio.page.goto(`${STUDIO}#play=${linkTextOf({ ...files, "migrations.ts": bytesOf(script) })}`)
  await eventually(async () => expect(await studio.status()).toMatch(/Start/))
  expect(await studio.page.textContent("#title")).toBe("<img src=x>")
  const places = [studio.page, ...studio.page.workers()]
  expect(await Promise.all(places.map((each) => each.evaluate("globalThis.hasRun")))).toEqual([undefined, undefined])
  expect(said).not.toContain("It ran")
})

test("a download is a folder that the command line builds into the same game, and it opens again", async () => {
  const studio = await Studio.making("Platformer", "Zipped")
  await studio.replace("RUN = 1.6", "RUN = 1.7")
  const files = await studio.files()
  const zip = await studio.download()
  const folder = join(folderWith(unzipSync(zip, { filter: ({ name }) => !name.endsWith("/") })), "zipped")
  const built = await buildWith([folder])
  expect(built.games.map(({ name }) => name)).toEqual(["Zipped"])
  expect(Buffer.from(built.bytecode).equals(buildFiles(files).bytecode)).toBe(true)
  const tested = await cli(["test"], folder)
  expect(tested, tested.stdout + tested.stderr).toMatchObject({ code: 0 })

  const other = await Studio.open()
  await other.pick("Open a zip", fileOf("zipped.zip", zip))
  await other.shows(/Zipped/)
  await other.page.getByRole("link", { name: "All games" }).click()
  await other.pick("Open a folder", folder)
  await other.shows(/Zipped/)
  expect(await other.files()).toEqual(files)
})

async function flashFrom(page, board) {
  await page.click("summary:has-text('Runtime')")
  await page.setInputFiles("#runtime", fileOf("c3.bin", dummyRuntime("esp32c3")))
  await page.selectOption("#board", "snake_xiao")
  await page.click("#connect")
  await eventually(async () => expect(await page.textContent("#report")).toMatch(/Done/))
  return bootFrom(board.flash)
}

test("ticked games show their room, and go onto a board through the flasher", async () => {
  const [profile, board] = [await newProfile(LAPTOP), new BootLoader()]
  await plugInto(profile, () => board)
  const studio = await Studio.making("Runner", "Flashed", profile)
  const { page } = studio
  await studio.press("Flash")
  for (const name of ["Blocks", "Goose", "Navigator"]) await page.getByLabel(name).check()
  await studio.says("dialog", /do not fit/)
  await page.getByLabel("Navigator").uncheck()
  await studio.says("dialog", /Flashed[\d,]+ bytes.*Free/)
  const [flasher] = await Promise.all([profile.waitForEvent("page"), studio.press("Open the flasher")])
  await eventually(async () => expect(await flasher.textContent("#games")).toMatch(/Flashed, Snake, Blocks, Goose\./))
  expect((await flashFrom(flasher, board)).sight.status).toMatch(/Flashed/)
})

test("`web` serves the studio, and without Web Serial it offers the flasher as one file", async () => {
  const folder = scratch()
  const web = background([BIN, "web", "--port", "0"], { cwd: folder, env: { ...process.env, ...homeIn(folder) } })
  const url = await eventually(() => /http:\S+\//.exec(web.output())[0])
  const profile = await newProfile(LAPTOP)
  await profile.addInitScript(() => delete Navigator.prototype.serial)
  const studio = await Studio.making("Comet", "By File", profile, `${url}studio.html`)
  await studio.press("Flash")
  await studio.says("dialog", /no Web Serial\. Chrome or Edge/)
  writeFileSync(join(folder, "flasher.html"), await studio.download("Download the flasher"))

  const [elsewhere, board] = [await newProfile({ offline: true }), new BootLoader()]
  await plugInto(elsewhere, () => board)
  const flasher = await elsewhere.newPage()
  await flasher.goto(pathToFileURL(join(folder, "flasher.html")).href)
  expect((await flashFrom(flasher, board)).sight.status).toMatch(/By File/)
})
