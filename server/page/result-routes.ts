import { Hono } from "hono"
import { html } from "hono/html"
import { z } from "zod"
import { ALL_TIME, today } from "../ranked/leaderboards"
import { tableOf } from "../ranked/pages"
import type { Services } from "../services"
import type { Env } from "./env"
import { NAME } from "./forms"
import { type GamePages, type Html, page } from "./layout"
import { Refused } from "./posting"

/** One game after another, with a turn for the races between them. */
export async function ofEach(games: GamePages[], part: (game: GamePages) => Promise<Html>): Promise<Html[]> {
  const parts: Html[] = []
  for (const game of games) {
    parts.push(html`${await part(game)}`)
    await new Promise(setImmediate)
  }
  return parts
}

/** The pages that name players. */
export function resultRoutes({ accounts, leaderboards, rankedGames }: Services, games: GamePages[]): Hono<Env> {
  const app = new Hono<Env>()
  app.on("GET", ["/leaderboard", "/players/*", "/tables/*"], async (c, next) =>
    c.var.maySeeNames ? next() : c.redirect(`/sign-in?onward=${encodeURIComponent(c.req.path)}`),
  )

  app.get("/leaderboard", async (c) =>
    c.html(page("Leaderboard", c.var.account, html`${await ofEach(games, (game) => game.leaders())}`)),
  )

  app.get("/players/:name", async (c) => {
    const name = NAME.safeParse(c.req.param("name")).data
    const player = name && (await accounts.named(name))
    if (!player) throw new Refused("Nobody here has that name.", 404)
    return c.html(page(player.name, c.var.account, html`${await ofEach(games, (game) => game.record(player.id))}`))
  })

  app.get("/tables/:game/:day", async (c) => {
    const { game: id, day } = c.req.param()
    const game = rankedGames.find((each) => each.id === id)
    const exists = day === ALL_TIME || (z.iso.date().safeParse(day).success && day > "2000" && day <= today())
    if (!game || !exists) throw new Refused("There is no such table.", 404)
    const title = `${game.name}, ${day === ALL_TIME ? "all time" : day}`
    const skip = z.coerce.number().pipe(z.int32().positive()).catch(0).parse(c.req.query("after"))
    return c.html(page(title, c.var.account, await tableOf(leaderboards, game, day, skip)))
  })
  return app
}
