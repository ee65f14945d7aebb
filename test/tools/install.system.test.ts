import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { expect, test } from "vitest"
import { Handheld } from "../../sim/core/handheld"
import { loadBuild } from "../../tools/load-build"
import { ROOT } from "../../tools/paths"
import { computerOf, Studio } from "../studio/support"
import { open } from "../support/browser"
import { background, cli, eventually, homeIn, scratch } from "../support/cli"
import { blankFlash, bootFrom, dummyRuntime, STORE, STORE_END } from "../support/esp"
import { edit, folderWith } from "../support/games"
import { install, npm } from "../support/install"
import { sightOf } from "../support/sight"

const changeTimesIn = (folder) =>
  readdirSync(folder, { recursive: true }).map((name) => [name, statSync(join(folder, name)).mtimeMs])
const SAMPLES = join(ROOT, "test/samples/0.1.0")

test("installed from its tarball, it has its manual and all its commands, and writes nothing into itself", async () => {
  const { folder, modules, bin } = await install()
  const before = changeTimesIn(modules)
  const run = async (...args) => {
    const { code, stdout, stderr } = await cli(args, folder, { bin })
    expect(code, stderr).toBe(0)
    return stdout
  }

  const pictures = ["--text", "--gif", "a.gif", "--png", "a.png"]
  expect(await run("replay", join(SAMPLES, "run.replay"), ...pictures)).toBe(
    readFileSync(join(SAMPLES, "run.txt"), "utf8"),
  )

  writeFileSync(join(folder, "runtime.bin"), dummyRuntime("esp32c3"))
  writeFileSync(join(folder, "port"), blankFlash())
  writeFileSync(join(folder, "mine.json"), readFileSync(join(SAMPLES, "xiao.board.json")))
  const board = ["--board", "mine.json", "--runtime", "runtime.bin"]
  await run("board", "mine.json")
  await run("image", ...board, "--out", "out.bin")
  await run("import", join(SAMPLES, "saves.json"))
  await run("export", "out.json")
  await run(
    "flash",
    ...board,
    "--import",
    "out.json",
    "--port",
    "port",
    "--esptool",
    join(ROOT, "test/support/esptool.js"),
  )
  expect(bootFrom(readFileSync(join(folder, "port"))).status.screen).toBe("pause menu")

  for (const [command, path] of [
    ["web", ""],
    ["serve", "play/"],
  ]) {
    const server = background([bin, command, "--port", "0"], { cwd: folder, env: homeIn(folder) })
    const url = await eventually(() => /http:\/\/[\d.:]+\//.exec(server.output())[0] + path)
    expect(await (await fetch(url)).text()).toContain("app.js")
    expect(await (await fetch(`${url}licences.txt`)).text()).toMatch(/Microsoft.*esptool-js/s)
  }

  const installed = join(modules, "snake-handheld")
  const links = [...readFileSync(join(installed, "README.md"), "utf8").matchAll(/]\((?!https:)([^)#]+)/g)]
  expect(links.length).toBeAbove(15)
  expect(links.filter(([, path]) => !existsSync(join(installed, path)))).toEqual([])
  expect(changeTimesIn(modules)).toEqual(before)
})

test("a new game plays, reloads, tests and flashes from its own folder, with a friend's game too", async () => {
  const { modules, bin } = await install()
  const before = changeTimesIn(join(modules, "snake-handheld"))
  const home = scratch()
  for (const name of ["comet", "Star Dust"]) expect((await cli(["new", name], home, { bin })).code).toBe(0)
  expect((await cli(["new", "comet"], home, { bin })).stderr).toMatch(/there already/)
  const folder = join(home, "comet")
  await npm(["install", "--offline", "--no-audit"], folder)
  const own = (...args) => cli(args, folder, { bin: "node_modules/.bin/snake-handheld", env: { NO_COLOR: "1" } })
  for (const compiler of ["typescript", "typescript-firmware"]) {
    expect(await cli(["-p", "."], folder, { bin: join(ROOT, "node_modules", compiler, "bin/tsc") })).toMatchObject({
      stdout: "",
    })
  }
  expect((await npm(["test"], folder)).stdout).toMatch(/8 passed/)
  expect((await own("build")).stdout).toMatch(/Comet +[\d,]+\n +Snake.*Free/s)
  const both = await own("test", "--games", "snake,.,../Star Dust")
  expect([both.code, both.stdout.match(/8 passed/g).length]).toEqual([0, 2])

  writeFileSync(join(folder, "runtime.bin"), dummyRuntime("esp32c3"))
  writeFileSync(join(folder, "port"), blankFlash())
  const port = ["--port", "port", "--esptool", join(ROOT, "test/support/esptool.js")]
  await own("flash", "--board", "snake_xiao", "--runtime", "runtime.bin", ...port)
  const flashed = new Handheld(loadBuild(), {}, readFileSync(join(folder, "port")).subarray(STORE, STORE_END))
  flashed.run(3000)
  expect(sightOf(flashed.pixels()).status).toMatch(/^Comet/)

  await own("web", "--out", "site", "--games", "../Star Dust")
  await (await open(pathToFileURL(join(folder, "site/index.html")).href)).shows(/^Star Dust/)

  const server = background(["node_modules/.bin/snake-handheld", "web", "--port", "0"], { cwd: folder })
  const tab = await open(await eventually(() => /http:\S+\//.exec(server.output())[0]))
  await tab.shows(/^Comet/)
  edit(join(folder, "index.ts"), 'name: "Comet"', 'name: "Meteor"')
  await tab.shows(/^Meteor/)
  writeFileSync(join(folder, "pictures/broken.png"), "")
  await tab.says("#errors", /^pictures\/broken\.png\(1,1\): error: It is no PNG/)
  rmSync(join(folder, "pictures/broken.png"))
  await tab.says("#errors", /^$/)

  expect(changeTimesIn(join(modules, "snake-handheld"))).toEqual(before)
})

test("on an installed server a game is made in the studio and published, and its folder goes into an image", async () => {
  const { folder, bin } = await install()
  const server = background([bin, "serve", "--port", "0"], { cwd: folder, env: homeIn(folder) })
  const url = await eventually(() => /http:\/\/[\d.:]+/.exec(server.output())[0])
  const studio = await Studio.making("Runner", "Dash", await computerOf({ url }, "Maker"), `${url}/studio`)
  const game = folderWith(await studio.files())
  await studio.press("Publish")
  await studio.page.goto(url + (await studio.page.getByText("Open its page").getAttribute("href")))
  await studio.page.getByRole("link", { name: "Play today's round" }).click()
  await studio.shows(/^Online Maker/)

  writeFileSync(join(folder, "runtime.bin"), dummyRuntime("esp32c3"))
  const options = ["--board", "snake_xiao", "--runtime", "runtime.bin", "--out", "out.bin", "--games", game]
  expect(await cli(["image", ...options], folder, { bin })).toMatchObject({ code: 0 })
  const flash = blankFlash().fill(readFileSync(join(folder, "out.bin")), 0, statSync(join(folder, "out.bin")).size)
  expect(bootFrom(flash).sight.status).toMatch(/^Dash/)
})
