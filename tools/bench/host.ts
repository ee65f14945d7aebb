import { type ChildProcess, execFileSync, spawn } from "node:child_process"
import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { createInterface } from "node:readline"
import { chromium, type Page } from "playwright-core"
import { Rewinder } from "../../sim/core/rewind"
import { blocks } from "../../sim/harness/games/blocks"
import type { Figure } from "../../sim/harness/meter"
import { playBytecode } from "../../sim/harness/on-bytecode"
import { loadBuild } from "../load-build"
import { inScratchFolder } from "../scratch"
import { copyCheckout } from "./checkout-copy"
import { enlarge } from "./large-game"

// What people wait for on a computer, by the wall clock. It needs Chromium and an idle machine.

const BUDGET = { startMs: 3000, saveMs: 3000, ownSaveMs: 1500, newMs: 15_000, rewindMs: 100, imageMs: 2000 }
const BIN = "bin/snake-handheld.js"
const EDITED = "src/games/snake/rules/index.ts"
const SAVES = 5
/** How long a person looks at the page before the first change, and at the very least before each later one. */
const THINKING_MS = { first: 12_000, later: 3000 }

async function timed(work: () => unknown): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** Starts a command, and opens the address that it prints. */
async function opened(page: Page, cwd: string, args: string[], bin = BIN): Promise<ChildProcess> {
  const child = spawn(process.execPath, [bin, ...args, "--port", "0"], { cwd, stdio: ["ignore", "pipe", "ignore"] })
  for await (const line of createInterface(child.stdout)) {
    const [address] = /http:\S+\//.exec(line) ?? []
    if (!address) continue
    await page.goto(address)
    await newPicture(page, "")
    return child
  }
  throw new Error(`"${args[0]}" ended without an address`)
}

/** Waits until the status row has something other than `old` in it, and returns that. */
async function newPicture(page: Page, old: string): Promise<string> {
  const row = await page.waitForFunction((before) => {
    const { data } = document.querySelector("canvas")?.getContext("2d")?.getImageData(0, 0, 128, 8) ?? { data: [] }
    const lit = [...data].map((level, at) => (at % 4 === 1 && level > 100 ? "#" : "")).join()
    return lit.includes("#") && lit !== before && lit
  }, old)
  return String(await row.jsonValue())
}

/** Each save puts another digit before these words, which the status row must show. */
async function slowestSave(page: Page, file: string, words: string): Promise<number> {
  const source = readFileSync(file, "utf8")
  const saves: number[] = []
  for (let count = 0; count < SAVES; count++) {
    await page.waitForTimeout(count ? THINKING_MS.later : THINKING_MS.first)
    const before = await newPicture(page, "")
    writeFileSync(file, source.replace(words, `${count}${words}`))
    saves.push(await timed(() => newPicture(page, before)))
  }
  return Math.max(...saves)
}

function rewindMs(): number {
  const { handheld } = playBytecode(loadBuild(), blocks)
  const rewinder = new Rewinder(handheld)
  for (let step = 0; step < 8000; step++) {
    handheld.setKey(step % 40 < 20 ? "left" : "up", step % 20 < 6)
    handheld.step()
    rewinder.record()
  }
  let worst = 0
  for (let time = rewinder.latest; time > rewinder.earliest; time -= 370) {
    const start = performance.now()
    rewinder.seek(time)
    worst = Math.max(worst, performance.now() - start)
  }
  return worst
}

/** With `runtime`, a C3's runtime file, making an image is timed too. */
export function benchHost(runtime?: string): Promise<Figure[]> {
  return inScratchFolder(async (folder) => {
    copyCheckout(folder)
    const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim()
    const browser = await chromium.launch({ executablePath })
    const page = await browser.newPage()
    const figures: Figure[] = []
    const children: ChildProcess[] = []
    const note = (name: string, value: number, budget: number): number =>
      figures.push({ name, value, unit: "ms", budget })
    try {
      for (const args of [["debug", "--adapter-port", "0"], ["web"]]) {
        children.pop()?.kill()
        const ms = await timed(async () => children.push(await opened(page, folder, args)))
        note(`\`npm run ${args[0]}\` to the first picture`, ms, BUDGET.startMs)
      }
      const slowest = await slowestSave(page, join(folder, EDITED), "Press any")
      note(`saving a built-in game to the new picture, worst of ${SAVES}`, slowest, BUDGET.saveMs)
      const begin = async (name: string, change?: (game: string) => void): Promise<void> => {
        children.pop()?.kill()
        const game = join(folder, name)
        execFileSync(process.execPath, [BIN, "new", game, "--from", "platformer"], { cwd: folder })
        change?.(game)
        execFileSync("npm", ["install", "--offline", "--no-audit"], { cwd: game, stdio: "ignore" })
        children.push(await opened(page, game, ["web"], join(folder, BIN)))
      }
      const saving = (name: string): Promise<number> => slowestSave(page, join(folder, name, "index.ts"), `${name}"`)
      note(
        "`new`, `npm install` and `npm run web` to a game's first picture",
        await timed(() => begin("Small")),
        BUDGET.newMs,
      )
      note(`saving that starter to the new picture, worst of ${SAVES}`, await saving("Small"), BUDGET.ownSaveMs)
      await begin("Large", enlarge)
      note("the same for a game of 61 files and 20 KB of code", await saving("Large"), BUDGET.ownSaveMs)
      note("rewinding to any frame of Blocks, at worst", rewindMs(), BUDGET.rewindMs)
      if (runtime) {
        const image = [BIN, "image", "--board", "snake_supermini", "--runtime", runtime, "--out", "out.bin"]
        note(
          "`npm run image`",
          await timed(() => execFileSync(process.execPath, image, { cwd: folder })),
          BUDGET.imageMs,
        )
      }
    } finally {
      children.pop()?.kill()
      await browser.close()
    }
    return figures
  })
}
