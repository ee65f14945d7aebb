import { execFileSync } from "node:child_process"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { pathToFileURL } from "node:url"
import { gzipSync } from "node:zlib"
import { chromium, type Page } from "playwright-core"
import { DIST } from "../paths"
import { markdownTable } from "./page"

// What a pupil waits for in the studio, by the wall clock. It needs Chromium and an idle machine.

const BUDGET = { openMs: 5000, changeMs: 1500, megabytes: 2.5 }
const LOADED = ["studio.html", "studio.css", "studio.js", "studio-worker.js"]
const CHANGES = 7
/** The first changes come soon after each other, and the later ones in the middle of a trial. */
const PAUSES_MS = [300, 800, 3000]
const SLOWDOWN = 4
const RUNNING_MS = 5

/** Stops all of the browser for three quarters of the time. Chromium's own throttle would spare the workers. */
function slowDown(group: number): () => Promise<void> {
  let isWanted = true
  const cycle = async (): Promise<void> => {
    while (isWanted) {
      process.kill(-group, "SIGSTOP")
      await sleep(RUNNING_MS * (SLOWDOWN - 1))
      process.kill(-group, "SIGCONT")
      await sleep(RUNNING_MS)
    }
  }
  const cycling = cycle()
  return () => {
    isWanted = false
    return cycling
  }
}

/** Waits until the game's name on the panel is other than `old`, and returns its pixels. */
async function newName(page: Page, old: string): Promise<string> {
  const row = await page.waitForFunction((before) => {
    const { data = [] } =
      document.querySelector<HTMLCanvasElement>("#panel")?.getContext("2d")?.getImageData(0, 0, 128, 8) ?? {}
    const lit = [...data].map((level, at) => (at % 4 === 1 && level > 100 ? "#" : "")).join()
    return lit.includes("#") && lit !== before && lit
  }, old)
  return String(await row.jsonValue())
}

/** In ms: to the starter's picture with no time to choose, and then the middle and the slowest change. */
async function timeStarter(page: Page, starter: string): Promise<number[]> {
  page.setDefaultTimeout(120_000)
  const opened = performance.now()
  await page.goto(pathToFileURL(join(DIST, "web/studio.html")).href)
  await page.click(`#starters .tile:has(b:text-is("${starter}"))`)
  await page.keyboard.insertText("Z")
  await page.keyboard.press("Enter")
  let name = await newName(page, "")
  const openMs = performance.now() - opened

  await page.keyboard.press("Control+End")
  await page.locator(".cm-line span", { hasText: '"Z"' }).click()
  const changes: number[] = []
  for (let count = 0; count < CHANGES; count++) {
    await sleep(PAUSES_MS[count % PAUSES_MS.length])
    const typed = performance.now()
    await page.keyboard.press(`${count}`)
    name = await newName(page, name)
    changes.push(performance.now() - typed)
  }
  changes.sort((a, b) => a - b)
  return [openMs, changes[CHANGES >> 1], changes[CHANGES - 1]]
}

async function inNewBrowser(starter: string, isSlow: boolean): Promise<number[]> {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim()
  const server = await chromium.launchServer({ executablePath, host: "127.0.0.1" })
  const page = await (await chromium.connect(server.wsEndpoint())).newPage({ viewport: { width: 1366, height: 768 } })
  const speedUp = isSlow ? slowDown(server.process().pid as number) : undefined
  try {
    return await timeStarter(page, starter)
  } finally {
    await speedUp?.()
    await server.close()
  }
}

export async function benchStudio(): Promise<{ table: string; isWithinBudget: boolean }> {
  const megabytes = LOADED.reduce((sum, name) => sum + gzipSync(readFileSync(join(DIST, "web", name))).length, 0) / 1e6
  const rows: string[][] = []
  let isWithinBudget = megabytes <= BUDGET.megabytes
  const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`
  for (const starter of ["Comet", "Platformer"]) {
    for (const isSlow of [false, true]) {
      const times = await inNewBrowser(starter, isSlow)
      rows.push([isSlow ? `${starter}, ${SLOWDOWN} times slower` : starter, ...times.map(seconds)])
      isWithinBudget &&= isSlow || (times[0] <= BUDGET.openMs && times[2] <= BUDGET.changeMs)
    }
  }
  const table = markdownTable(
    ["The studio", "Opening, to the game's picture", "A change, as a rule", `The slowest of ${CHANGES}`],
    [...rows, ["Budget, at full speed", seconds(BUDGET.openMs), "", seconds(BUDGET.changeMs)]],
  )
  return {
    table: `${table}\nIt loads ${megabytes.toFixed(2)} MB compressed, of a budget of ${BUDGET.megabytes}.\n`,
    isWithinBudget,
  }
}
