import { readFileSync } from "node:fs"
import { expect, onTestFinished } from "vitest"
import { textOf } from "../../builder/files"
import { unzipGame } from "../../studio/sharing/zip"
import { PASSWORD } from "../server/support"
import { handheldIn, newProfile, STATIC_PAGE } from "../support/browser"
import { eventually } from "../support/cli"
import { sightOf } from "../support/sight"

export const STUDIO = STATIC_PAGE.replace("index.html", "studio.html")
export const LAPTOP = { viewport: { width: 1366, height: 768 } }

/** A pupil's hands on one tab of the studio. An error in the page fails the test. */
export class Studio {
  constructor(public page) {
    const errors = []
    page.on("pageerror", (error) => errors.push(error.message))
    page.setDefaultTimeout(60_000)
    onTestFinished(() => expect(errors).toEqual([]))
    const { pixels, shows, says } = handheldIn(page)
    Object.assign(this, { pixels, shows, says })
  }

  static async open(profile = undefined, url = STUDIO) {
    const studio = new Studio(await (profile ?? (await newProfile(LAPTOP))).newPage())
    await studio.page.goto(url)
    return studio
  }

  /** A new game, once it shows on the handheld. */
  static async making(starter, name, profile = undefined, url = STUDIO) {
    const studio = await Studio.open(profile, url)
    await studio.begin(starter, name)
    return studio
  }

  async begin(starter, name) {
    await this.page.click(`#starters .tile:has(b:text-is("${starter}"))`)
    await this.answer({ "What is it called?": name }, "Make it")
    await this.isBuilt()
  }

  press = (name) => this.page.getByRole("button", { name, exact: true }).last().click()

  async answer(fields, button) {
    for (const [label, value] of Object.entries(fields)) await this.page.getByLabel(label).fill(`${value}`)
    await this.press(button)
  }

  status = async () => sightOf(await this.pixels()).status
  isBuilt = () =>
    eventually(async () =>
      expect(await this.page.textContent("#state"), await this.page.textContent("#problems")).toMatch(/Up to date/),
    )
  isSaved = () => this.says("#saved", /^Saved/)

  /** The editor holds only the lines that are in view, so its own state is asked. */
  code = () => this.page.$eval(".cm-content", (content) => content.cmTile.root.view.state.doc.toString())

  async select(anchor, head = anchor) {
    await this.page.$eval(
      ".cm-content",
      (content, selection) => {
        const { view } = content.cmTile.root
        view.dispatch({ selection, scrollIntoView: true })
        view.focus()
      },
      { anchor, head },
    )
  }

  /** As by pasting. */
  async replace(old, text) {
    const at = (await this.code()).indexOf(old)
    expect(at, old).toBeGreaterThanOrEqual(0)
    await this.select(at, at + old.length)
    await (text ? this.page.keyboard.insertText(text) : this.page.keyboard.press("Delete"))
  }

  selectedLine = () => this.page.textContent(".cm-activeLine")

  /** Presses each button that offers to import a name, until the game builds. */
  async importAll() {
    for (;;) {
      await this.page.locator("#state.good").or(this.page.locator("#problems .main")).first().waitFor()
      if (await this.page.isVisible("#state.good")) return
      await this.page.locator("#problems .main").first().click()
      await this.page.waitForSelector("#state:not(.building)")
    }
  }

  async startRound() {
    await this.page.click("#panel")
    await this.shows(/Start/)
    await eventually(async () => {
      await this.page.keyboard.press("ArrowRight", { delay: 50 })
      await this.page.waitForTimeout(200)
      expect(await this.status()).not.toMatch(/Start/)
    })
  }

  /** The middle of a cell of the picture or map that shows, whose rows have so many `columns`. */
  async cell(x, y, columns) {
    const box = await this.page.locator(".grid canvas").boundingBox()
    const size = box.width / columns
    return [box.x + (x + 0.5) * size, box.y + (y + 0.5) * size]
  }

  async download(button = "Download") {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)])
    return readFileSync(await download.path())
  }

  files = async () => unzipGame(await this.download())
  text = async (path) => textOf((await this.files())[path])

  async pick(button, files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(button)])
    await chooser.setFiles(files)
  }

  async link() {
    await this.press("Share")
    const link = await this.page.getByLabel("The link").inputValue()
    await this.press("Close")
    return link
  }

  async ownGames() {
    await this.page.waitForSelector("#starters .tile")
    return this.page.locator("#own .tile b").allTextContents()
  }
}

export const fileOf = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) })

export async function enter(profile, { url }, name, form = "Sign up") {
  const page = await profile.newPage()
  await page.goto(`${url}/${form.toLowerCase().replace(" ", "-")}`)
  await page.getByLabel("Name").fill(name)
  for (const field of await page.locator("[type=password]").all()) await field.fill(PASSWORD)
  await page.getByRole("button", { name: form }).click()
  await page.getByRole("heading", { name: `Hello, ${name}` }).waitFor()
  await page.close()
}

export async function computerOf(server, name, form) {
  const profile = await newProfile(LAPTOP)
  await enter(profile, server, name, form)
  return profile
}
