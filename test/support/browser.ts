import { execFileSync } from "node:child_process"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { chromium } from "playwright-core"
import { afterAll, expect, onTestFinished } from "vitest"
import { DIST } from "../../tools/paths"
import { eventually } from "./cli"
import { sightOf } from "./sight"

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim()
const browser = await chromium.launch({ executablePath })
afterAll(() => browser.close())

export const STATIC_PAGE = pathToFileURL(join(DIST, "web/index.html")).href

/** A browser with no history, for the length of a test. */
export async function newProfile(options = {}) {
  const context = await browser.newContext(options)
  onTestFinished(() => context.close())
  return context
}

/** Reads the handheld in a page or a frame. */
export function handheldIn(page) {
  const pixels = async () =>
    Uint8Array.from(
      await page.$eval("#panel", (canvas) =>
        [...canvas.getContext("2d").getImageData(0, 0, 128, 64).data]
          .filter((_, at) => at % 4 === 1)
          .map((green) => Number(green > 100)),
      ),
    )
  return {
    page,
    pixels,
    shows: (pattern) => eventually(async () => expect(sightOf(await pixels()).status).toMatch(pattern)),
    says: (part, pattern) => eventually(async () => expect(await page.textContent(part)).toMatch(pattern)),
  }
}

export async function openTab(profile, url = STATIC_PAGE, initScript = () => {}) {
  const page = await profile.newPage()
  await page.addInitScript(initScript)
  await page.goto(url)
  return handheldIn(page)
}

export const open = async (url, options, initScript) => openTab(await newProfile(options), url, initScript)
