import { readFile } from "node:fs/promises"
import { join } from "node:path"
import type { Context } from "hono"
import { Hono } from "hono"
import { html } from "hono/html"
import { LRUCache } from "lru-cache"
import { costRows } from "../../builder/costs"
import { flasherFile, runtimeLink } from "../../builder/flasher-file"
import { type Outcome, withCommas } from "../../builder/problems"
import { isLoopback } from "../net/site"
import type { Env } from "../page/env"
import { page, table } from "../page/layout"
import { builtPage, SCRIPT } from "../page/play-routes"
import { Refused, spend } from "../page/posting"
import { membersOnly } from "../page/signing-in"
import type { Served } from "../served"
import type { Services } from "../services"
import type { Listed } from "./catalog"
import type { Linked } from "./workshop"

/** The smallest games take 1 KB of a board's 35. */
const MOST_TICKED = 40
const FIRMWARES_KEPT = 30
const TITLE = "Onto a handheld"

export function tickedIn(c: Context<Env>): string[] {
  const ids = [...new Set(c.req.queries("game"))]
  if (ids.length > MOST_TICKED) throw new Refused(`No handheld has room for over ${MOST_TICKED} games.`)
  return ids
}

const queryOf = (c: Context<Env>): string => `?${new URLSearchParams(tickedIn(c).map((id) => ["game", id]))}`

/** Puts the games that were ticked in the gallery into one firmware, and that into the flasher. */
export function flashRoutes(services: Services, { web, runtimeFiles = {} }: Served): Hono<Env> {
  const { catalog, workshop } = services
  const firmwares = new LRUCache<string, Promise<Outcome<Linked>>>({ max: FIRMWARES_KEPT })
  const app = new Hono<Env>()
  app.use(membersOnly)

  async function link(c: Context<Env>, games: Listed[]): Promise<Outcome<Linked>> {
    await spend(services, "firmwaresByAddress", c.var.network)
    const prepared: string[] = []
    for (const game of games) {
      const part = await catalog.partOf(game, "prepared")
      if (!part) throw new Refused(`${game.info.name} has just changed, or no longer builds. Try again.`, 404)
      prepared.push(part)
    }
    return workshop.link(prepared)
  }

  async function outcomeFor(c: Context<Env>): Promise<Outcome<Linked>> {
    const games: Listed[] = []
    for (const id of tickedIn(c)) {
      const game = await catalog.find(id)
      if (!game) throw new Refused("One of those games has left the gallery.", 404)
      games.push(game)
    }
    if (!games.length) throw new Refused("Tick at least one game in the gallery.")
    // It may have to wait for the builds of a whole class.
    c.env.incoming.setTimeout(0)
    const key = games.map(({ info, published }) => `${info.id} ${published?.number}`).join()
    const outcome = firmwares.get(key) ?? link(c, games)
    firmwares.set(key, outcome)
    // Without costs it was not even compiled, perhaps because the machine was busy.
    const forget = (): boolean => firmwares.delete(key)
    outcome.then(({ made, costs }) => made || costs || forget(), forget)
    return outcome
  }

  async function firmwareFor(c: Context<Env>): Promise<string> {
    const { made } = await outcomeFor(c)
    if (!made) throw new Refused("Those games do not fit on one handheld.")
    return made.firmware
  }

  app.get("/", async (c) => {
    if (!tickedIn(c).length)
      return c.html(page(TITLE, c.var.account, html`<p>First tick some games in <a href="/games">the gallery</a>.</p>`))
    const { made, problems, costs = made?.costs } = await outcomeFor(c)
    const query = queryOf(c)
    const { protocol, hostname } = new URL(c.var.origin)
    const hasSerial = protocol === "https:" || isLoopback(hostname.replace(/^\[|]$/g, ""))
    const rows = costs ? costRows(costs).map(([name, bytes]) => [name, withCommas(bytes)]) : []
    const ways = html`<p class="actions">
        ${hasSerial && html`<a class="button" href="/handheld/flasher${query}">Open the flasher</a>`}
        <a class="button ${hasSerial && "quiet"}" href="/handheld/flasher.html${query}">Download the flasher as one file</a>
      </p>
      <p>${!hasSerial && "A browser reaches a board only from https or from a file, so download the file and open it."}
        Use Chrome or Edge on a computer. The board keeps its saves, also those of games that are left out.</p>`
    const body = html`${table(["Part", "Bytes of code"], rows)} ${made && ways}
      <p><a href="/games${query}">Change the ticks</a></p>`
    const problem = costs ? "These games do not fit on one handheld. Untick one." : problems?.[0].message
    return c.html(page(TITLE, c.var.account, body, made ? {} : { problem }))
  })

  app.get("/firmware.js", async (c) => c.body(await firmwareFor(c), 200, SCRIPT))
  app.get("/flasher", async (c) => {
    await firmwareFor(c)
    const runtimes = Object.keys(runtimeFiles).map((name) => runtimeLink(name, `/play/runtimes/${name}`))
    const links = { "firmware.js": `/handheld/firmware.js${queryOf(c)}` }
    return c.html(await builtPage(web, "flash.html", runtimes.join(""), links))
  })
  app.get("/flasher.html", async (c) => {
    const firmware = await firmwareFor(c)
    const runtimes = await Promise.all(Object.entries(runtimeFiles).map(async ([name, read]) => [name, await read()]))
    const read = (name: string): Promise<string> => readFile(join(web, name), "utf8")
    c.header("Content-Disposition", 'attachment; filename="flasher.html"')
    return c.html(await flasherFile(read, firmware, Object.fromEntries(runtimes), `${c.var.origin}/play/`))
  })
  return app
}
