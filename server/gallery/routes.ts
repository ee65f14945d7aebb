import { fromBase64 } from "@exodus/bytes/base64.js"
import type { Context } from "hono"
import { Hono } from "hono"
import { z } from "zod"
import { unpackFiles } from "../../builder/packed-files"
import { isBuiltIn, playPath } from "../games"
import type { Env } from "../page/env"
import { NOTHING, SKIP } from "../page/forms"
import { type Html, problem } from "../page/layout"
import { handheldPage, SCRIPT } from "../page/play-routes"
import { form, Refused, signedIn } from "../page/posting"
import { ofEach } from "../page/result-routes"
import { membersOnly } from "../page/signing-in"
import type { Served } from "../served"
import type { Services } from "../services"
import type { Listed } from "./catalog"
import { tickedIn } from "./flash-routes"
import * as pages from "./pages"
import type { Part } from "./published"

const WORDS = z
  .string()
  .trim()
  .regex(/^\P{C}{0,60}$/u)
  .catch("")
const GONE = "There is no such game. Its author may have withdrawn it."

/** The gallery, and each game's own addresses. */
export function galleryRoutes(services: Services, { web }: Served): Hono<Env> {
  const { catalog, published, leaderboards } = services
  const app = new Hono<Env>()
  app.use(membersOnly)

  async function gameIn(c: Context<Env>): Promise<Listed> {
    const id = c.req.param("id") ?? ""
    let preview = c.req.query("preview")
    if (preview === pages.OWN_PREVIEW && c.var.account)
      preview = (await published.forReview(c.var.account.id)).find((own) => own.id === id)?.preview ?? preview
    const game = await catalog.find(id, preview)
    if (!game) throw new Refused(GONE, 404)
    return game
  }

  async function partIn(c: Context<Env>, part: Part): Promise<string> {
    // After an upgrade it is built again, and may have to wait for others.
    c.env.incoming.setTimeout(0)
    const found = await catalog.partOf(await gameIn(c), part)
    if (!found) throw new Refused("That game has just changed, or no longer builds. Try again.", 404)
    return found
  }

  /** The key has been checked only if a published game was found with it. */
  const previewOf = (c: Context<Env>, game: Listed): string | undefined => game.published && c.req.query("preview")

  app.get("/", async (c) => {
    const search = {
      words: WORDS.parse(c.req.query("words")),
      skip: SKIP.parse(c.req.query("after")),
      ticked: tickedIn(c),
    }
    const newest = await catalog.list({ words: search.words }, pages.GAMES_ON_PAGE + 1, search.skip)
    const fixed = catalog.fixed.filter(
      ({ info }) => !search.skip && info.name.toLowerCase().includes(search.words.toLowerCase()),
    )
    const games = [...newest.slice(0, pages.GAMES_ON_PAGE), ...fixed]
    const tiles: Html[] = []
    for (const game of games) {
      tiles.push(await pages.tile(leaderboards, game, search))
      // The races get a turn.
      await new Promise(setImmediate)
    }
    return c.html(pages.gallery(c.var.account, games, tiles, search, newest.length > pages.GAMES_ON_PAGE))
  })

  app.get("/:id", async (c) => {
    const game = await gameIn(c)
    const preview = previewOf(c, game)
    const origin = game.published?.origin ? await catalog.find(game.published.origin) : undefined
    const tables = await ofEach(services, preview ? [] : [game], (each) => each.leaders(c.var.account))
    return c.html(pages.about(c.var.account, game, { preview, origin, tables }))
  })
  app.get("/:id/play", async (c) => {
    const game = await gameIn(c)
    if (isBuiltIn(game)) return c.redirect(playPath(game.info, c.req.query("online") !== undefined))
    // The handheld's own page could not say why it has no firmware.
    await partIn(c, "firmware")
    return handheldPage(c, web, { info: game.info, query: pages.previewQuery(previewOf(c, game)) })
  })
  app.get("/:id/firmware.js", async (c) => c.body(await partIn(c, "firmware"), 200, SCRIPT))
  app.get("/:id/picture.png", async (c) =>
    c.body(Uint8Array.from(fromBase64(await partIn(c, "picture"))), 200, { "Content-Type": "image/png" }),
  )
  app.get("/:id/files", async (c) => c.text(await partIn(c, "source")))
  app.get("/:id/source", async (c) => {
    const game = await gameIn(c)
    return c.html(pages.source(c.var.account, game, unpackFiles(await partIn(c, "source")), previewOf(c, game)))
  })

  const refusal = (c: Context<Env>, note: { problem?: string }): Html => problem(c.var.account, note.problem ?? "")
  app.post(
    "/:id{\\w+}/withdraw",
    form(services, NOTHING, refusal, async (c) => {
      if (await published.withdraw(c.req.param("id") ?? "", signedIn(c).id)) return "/?done=withdrawn"
      throw new Refused("You have no such game in the gallery.", 404)
    }),
  )
  return app
}
