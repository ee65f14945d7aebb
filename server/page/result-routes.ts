import { Hono } from "hono"
import { html } from "hono/html"
import { z } from "zod"
import type { Listed } from "../gallery/catalog"
import { navigatorPages, raceTable } from "../navigator/pages"
import { NAVIGATOR_ID } from "../navigator/referee"
import { ALL_TIME, today } from "../ranked/leaderboards"
import { rankedPages, tableOf } from "../ranked/pages"
import type { Services } from "../services"
import type { Env } from "./env"
import { NAME, SKIP } from "./forms"
import { columns, type GamePages, gameLink, type Html, page } from "./layout"
import { Refused } from "./posting"
import { membersOnly } from "./signing-in"

/** Of published games, on a profile. */
const MOST_ON_PROFILE = 30

function pagesOf(services: Services, { info, ranked }: Listed): GamePages | undefined {
  return info.id === NAVIGATOR_ID ? navigatorPages(services) : ranked && rankedPages(services, ranked)
}

/** One game after another, with a turn for the races between them. */
export async function ofEach(
  services: Services,
  games: Listed[],
  part: (pages: GamePages, game: Listed) => Promise<Html>,
): Promise<Html[]> {
  const parts: Html[] = []
  for (const game of games) {
    const pages = pagesOf(services, game)
    if (pages) parts.push(html`${await part(pages, game)}`)
    await new Promise(setImmediate)
  }
  return parts
}

const underTitle = async ({ info }: Listed, part: Promise<Html>): Promise<Html> =>
  html`<h2>${gameLink(info)}</h2> ${await part}`

/** The pages that name players. */
export function resultRoutes(services: Services): Hono<Env> {
  const { accounts, leaderboards, catalog, editions, raceLeaders } = services
  const app = new Hono<Env>()
  app.on("GET", ["/leaderboard", "/players/*", "/tables/*"], membersOnly)

  app.get("/leaderboard", async (c) => {
    const body = html`<p>Published games have their tables in <a href="/games">the gallery</a>.</p>
      ${await ofEach(services, catalog.fixed, (pages, game) => underTitle(game, pages.leaders(c.var.account)))}`
    return c.html(page("Leaderboard", c.var.account, body))
  })

  async function publishedPlayedBy(account: string): Promise<Listed[]> {
    const games: Listed[] = []
    for (const tables of await leaderboards.latestOf(account, MOST_ON_PROFILE)) {
      const game = await catalog.find((await editions.withTables(tables))?.id ?? "")
      if (game?.published?.tables === tables) games.push(game)
    }
    return games
  }

  app.get("/players/:name", async (c) => {
    const name = NAME.safeParse(c.req.param("name")).data
    const player = name && (await accounts.named(name))
    if (!player) throw new Refused("Nobody here has that name.", 404)
    const made = await catalog.list({ account: player.id }, MOST_ON_PROFILE)
    const links = made.map(({ info }) => html`${gameLink(info)} `)
    const played = [...catalog.fixed, ...(await publishedPlayedBy(player.id))]
    const body = html`${made.length > 0 && html`<p class="links">Has made: ${links}</p>`}
      ${columns(await ofEach(services, played, (pages, game) => underTitle(game, pages.record(player.id))))}`
    return c.html(page(player.name, c.var.account, body))
  })

  app.get(`/tables/${NAVIGATOR_ID}/:table`, async (c) => {
    const found = await raceTable(raceLeaders, c.req.param("table"), SKIP.parse(c.req.query("after")), c.var.account)
    if (!found) throw new Refused("There is no such table.", 404)
    return c.html(page(found.title, c.var.account, found.body))
  })

  app.get("/tables/:tables/:day", async (c) => {
    const { tables, day } = c.req.param()
    const edition = /^[\w.-]+$/.test(tables) ? await editions.withTables(tables) : undefined
    const current = edition && (await catalog.find(edition.id))?.ranked
    const exists = day === ALL_TIME || (z.iso.date().safeParse(day).success && day > "2000" && day <= today())
    if (!edition || !current || !exists) throw new Refused("There is no such table.", 404)
    const isCurrent = current.tables === tables
    // An edition's own name may never have been approved.
    const game = isCurrent ? current : { ...edition, name: current.name }
    const title = `${game.name}, ${day === ALL_TIME ? "all time" : day}`
    const body = html`<p>This table is of ${!isCurrent && "another version of"} ${gameLink(game)}.</p>
      ${await tableOf(services, game, day, SKIP.parse(c.req.query("after")), c.var.account)}`
    return c.html(page(title, c.var.account, body))
  })
  return app
}
