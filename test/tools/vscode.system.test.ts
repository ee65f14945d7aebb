import { once } from "node:events"
import { readFileSync, writeFileSync } from "node:fs"
import { createServer } from "node:net"
import { join } from "node:path"
import { expect, test } from "vitest"
import { cli, eventually, scratch } from "../support/cli"
import { install, npm } from "../support/install"
import { copyOfProject } from "../support/project"
import { sightOf } from "../support/sight"
import { openInVsCode } from "../support/vscode"

// The launch configurations name their ports: 8377, 8379 and 8380, on loopback.

const RULES = "src/games/snake/rules/index.ts"
const MOVE = "src/games/snake/rules/move.ts"
const CURSOR = "#status\\.editor\\.selection"
const PROBLEMS = "#status\\.problems"

const isFree = (port) =>
  eventually(async () => {
    const server = createServer().listen(port, "127.0.0.1")
    await once(server, "listening")
    await once(server.close(), "close")
  })

async function workspace() {
  const folder = copyOfProject()
  const source = readFileSync(join(folder, RULES), "utf8")
  const editor = await openInVsCode(folder)
  const moveLines = readFileSync(join(folder, MOVE), "utf8").split("\n")
  const line = 1 + moveLines.findIndex((text) => text.includes("state.report = Report.Moved"))
  await editor.pick(`${MOVE}:${line}`, "move.ts")
  await editor.says(CURSOR, new RegExp(`Ln ${line},`))
  return {
    ...editor,
    line,
    startWith: (word, more = "") =>
      writeFileSync(join(folder, RULES), source.replace("Press any", `${word} any`) + more),
  }
}

test("F5 opens a playable Snake beside the code, stops at a breakpoint, and runs edited code", async () => {
  const { page, run, says, handheld, line, startWith } = await workspace()
  await page.keyboard.press("F9")
  await page.keyboard.press("F5")
  const game = handheld(8379)
  await game.shows(/^Press any arrow/)
  await says(".debug-call-stack, .statusbar", /Simulator/)
  await eventually(async () => {
    await page.keyboard.press("ArrowUp", { delay: 60 })
    expect(await page.locator(".debug-top-stack-frame-line").count()).toBe(1)
  })
  await says(".debug-call-stack", /moveHead\s+src\/games\/snake\/rules\/move\.ts.*runRound/s)
  await page.getByText("Local variables").click()
  await says(".debug-variables", /aim\s*=\s*0/)
  await run("Debug: Step Over")
  await says(CURSOR, new RegExp(`Ln ${line + 2},`))
  await run("Remove All Breakpoints")
  await run("Debug: Continue")
  const field = async () => Buffer.from(await game.pixels()).subarray(16 * 128)
  const before = await field()
  await eventually(async () => expect((await field()).equals(before), "the snake moves with no key").toBe(false))
  // The page has had time to take the keys back from the editor.
  await page.waitForTimeout(1000)
  await eventually(async () => {
    await page.keyboard.press("w", { delay: 60 })
    expect(sightOf(await game.pixels()).status).toBe("Key is not supported!")
  })
  await says(PROBLEMS, /^\s*0\s+0\s*$/)

  startWith("Hit")
  await run("Debug: Restart")
  await game.shows(/^Hit any arrow/)
  await run("Debug: Stop")
  await Promise.all([8379, 8380].map(isFree))

  startWith("Tap")
  await run("Debug: Start Debugging")
  await game.shows(/^Tap any arrow/)
  await run("Debug: Stop")
  await isFree(8379)
})

test("the web handheld reloads on saving, lists an error until it is mended, and stops", async () => {
  const { pick, run, says, handheld, startWith } = await workspace()
  for (const word of ["Hit", "Tap"]) {
    await pick("debug Web", "Web handheld")
    await says(".statusbar", /Web handheld/)
    startWith(word)
    await handheld(8377).shows(new RegExp(`^${word} any arrow`))
    // Only the build knows of this mistake.
    startWith(word, "export const wrong = /a/\n")
    await says(PROBLEMS, /^\s*[1-9]/)
    startWith("Press")
    await says(PROBLEMS, /^\s*0\s+0\s*$/)
    await run("Debug: Stop")
    await isFree(8377)
  }
})

test("in a new game's folder, F5 stops at a breakpoint in its update, and the editor finds no error", async () => {
  const { bin } = await install()
  const folder = join(scratch(), "comet")
  await cli(["new", folder], scratch(), { bin })
  await npm(["install", "--offline", "--no-audit"], folder)
  const { page, pick, says, handheld, run } = await openInVsCode(folder)
  const line =
    1 +
    readFileSync(join(folder, "index.ts"), "utf8")
      .split("\n")
      .findIndex((text) => text.includes("state.ship.x = clamp("))
  await pick(`index.ts:${line}`, "index.ts")
  await says("#status\\.editor\\.selection", new RegExp(`Ln ${line},`))
  await page.keyboard.press("F9")
  await page.keyboard.press("F5")
  await handheld(8379).shows(/^Comet/)
  await eventually(async () => {
    await page.keyboard.press("ArrowUp", { delay: 60 })
    expect(await page.locator(".debug-top-stack-frame-line").count()).toBe(1)
  })
  await says(".debug-call-stack", /update\s+.*index\.ts/)
  await says("#status\\.problems", /^\s*0\s+0\s*$/)
  await run("Debug: Stop")
  await isFree(8379)
})
