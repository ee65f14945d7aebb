import { readFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { expect, test } from "vitest"
import { realClock } from "../../server/clock"
import { DEFAULT_PORT, SILENCE_MS } from "../../src/console/link/protocol"
import { PASSWORD, serve, signUp } from "../server/support"
import { newProfile, open, openTab, STATIC_PAGE } from "../support/browser"
import { cli, eventually, scratch } from "../support/cli"
import { sample } from "../support/samples"
import { sightOf } from "../support/sight"
import { pixelsOf, terminal } from "../support/terminal"

const textOf = (pixels) => [sightOf(pixels).status, ...sightOf(pixels).rows].join("\n")

/** Presses keys by their names in tmux, and after each waits for the words that it should bring. */
function person(press, pixels) {
  const shows = (words) => eventually(async () => expect(textOf(await pixels())).toMatch(words))
  const goes = async (...steps) => {
    for (const [key, words] of steps) {
      await press(key)
      await shows(words)
      // A terminal takes the same key, sent again at once, for a hold.
      await sleep(200)
    }
  }
  return { shows, goes, text: async () => textOf(await pixels()) }
}

const inTab = ({ page, pixels }) => ({
  ...person((key) => page.keyboard.press(key === "Escape" ? key : `Arrow${key}`), pixels),
  page,
})
const TO_ONLINE = [
  ["Escape", "> Resume"],
  ["Down", "> Restart"],
  ["Down", "> Games"],
  ["Down", "> Options"],
  ["Down", "> Scores"],
  ["Down", "> Online"],
]

/** As a newcomer: from the front page's link, through signing up, straight online. */
async function inBrowser(server, name, game = "Navigator") {
  const player = inTab(await openTab(await newProfile(), server.url))
  const { page } = player
  await page.getByRole("region", { name: game }).getByRole("link").click()
  await page.getByRole("main").getByRole("link", { name: "Sign up" }).click()
  await page.getByLabel("Name").fill(name)
  for (const label of ["Password", "The same again"]) await page.getByLabel(label).fill(PASSWORD)
  await page.getByRole("button", { name: "Sign up" }).click()
  await player.shows(`Online ${name}`)
  return player
}

test("two browsers and a terminal race through one house, and the terminal's recording replays alone", async () => {
  const server = await serve({ clock: realClock })
  const folder = scratch()
  const [ann, bob] = [await inBrowser(server, "Ann"), await inBrowser(server, "Bob")]
  const tty = terminal(folder)
  const cy = person(tty.send, () => pixelsOf(tty.screen()))
  tty.play(`--game navigator --server ${server.url} --record run.replay`)
  await cy.shows("starts a race")
  await cy.goes(...TO_ONLINE, ["Right", "enter this code"])
  await (await signUp(server, "Cy")).post("/link", { code: /Code (\S+)/.exec(await cy.text())[1] })
  await cy.shows("Online Cy")

  await ann.goes(["Down", "> Create"], ["Right", "> Easy"], ["Right", "> Start"])
  for (const guest of [bob, cy]) await guest.goes(["Right", "> Ann"], ["Right", "Ann will start"])
  await ann.shows("3 players")
  await ann.goes(["Right", "The exit!"])
  await cy.shows("The exit!")
  await cy.goes(["Left", /^Wall/])
  const questions = []
  bob.page.on("dialog", (dialog) => questions.push(dialog.type()) && dialog.accept())
  await bob.page.reload()
  await bob.shows("The exit!")
  expect(questions).toEqual(["beforeunload"])
  await bob.page.click("summary")
  for (const id of ["#rewind", "#halt", "#step"])
    await eventually(async () => expect(await bob.page.isDisabled(id)).toBe(true))
  await bob.page.setInputFiles("#import", sample("0.3.0", "saves.json"))
  await bob.page.getByText("is imported").waitFor()
  await bob.page.evaluate(() => document.activeElement.blur())
  await bob.goes(["Up", /You (escaped|won)!/])
  for (const loser of [ann, cy]) await loser.shows(/^Bob won\nTime/)

  tty.send("C-c")
  await tty.says("exit 0")
  await server.stop()
  const { stdout } = await cli(["replay", "run.replay"], folder)
  const pixels = Uint8Array.from(stdout.replace(/\s/g, ""), (mark) => Number(mark === "#"))
  expect(textOf(pixels)).toMatch(/^Bob won\nTime/)
})

test("a hidden tab goes on answering the server", async () => {
  const server = await serve()
  const ann = await inBrowser(server, "Ann")
  const pongs = []
  await ann.page.exposeFunction("notePong", () => pongs.push(server.clock.now()))
  await ann.page.evaluate(() => {
    const { send } = WebSocket.prototype
    WebSocket.prototype.send = function (bytes) {
      send.call(this, bytes)
      window.notePong()
    }
    Object.defineProperty(document, "hidden", { value: true })
    document.dispatchEvent(new Event("visibilitychange"))
  })
  while (server.clock.now() < 2 * SILENCE_MS) {
    const count = pongs.length
    await eventually(async () => {
      await server.pass(100)
      expect(pongs.length).toBeAbove(count)
    })
  }
  await ann.shows("Online Ann")
})

test("a browser that has lost its server is told the address that it used", async () => {
  const server = await serve({ clock: realClock })
  const ann = await inBrowser(server, "Ann")
  await server.stop()
  await eventually(async () => {
    await ann.page.keyboard.press("ArrowRight")
    expect(await ann.text()).toContain(`Is one running at\n${new URL(server.url).host}`)
  })
})

test("a page that no server sent says so", async () => {
  const player = inTab(await open(`${STATIC_PAGE}?game=navigator`))
  await player.shows("starts a race")
  await player.goes(...TO_ONLINE, ["Right", "No network is set up"], ["Left", "> Online"])
})

test("a terminal's server is by default this machine's, and a bad address is refused", async () => {
  const folder = scratch()
  const tty = terminal(folder)
  tty.play("--record run.replay")
  await tty.shows(/^Press any arrow/)
  tty.send("C-c")
  await tty.says("exit 0")
  expect(readFileSync(join(folder, "run.replay"), "utf8")).toContain(`board server tcp://127.0.0.1:${DEFAULT_PORT}\n`)
  const { code, stderr } = await cli(["play", "--server", "two words"], folder)
  expect([code, stderr]).toEqual([1, expect.stringContaining("A server's address is like")])
})

test("a ranked round in a browser ends with its place; signed out, the handheld leads to signing in", async () => {
  const server = await serve({ clock: realClock })
  const ann = await inBrowser(server, "Ann", "Blocks")
  await ann.goes(["Right", "starts Blocks"])
  await eventually(async () => {
    for (let drops = 0; drops < 3; drops++) await ann.page.keyboard.press("x", { delay: 100 })
    expect(await ann.text()).toMatch("Game over")
  })
  await ann.shows(/Round over Score \d+ 1st of 1 today/)
  await ann.page.evaluate(() => fetch("/sign-out", { method: "POST", body: new URLSearchParams(), redirect: "manual" }))
  await ann.shows(/signed out.*> Try again/s)
  await ann.page.keyboard.press("ArrowRight")
  await ann.page.getByRole("heading", { name: "Sign in" }).waitFor()
})
