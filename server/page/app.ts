import type { RequestListener } from "node:http"
import { getRequestListener } from "@hono/node-server"
import type { Context } from "hono"
import { Hono } from "hono"
import { bodyLimit } from "hono/body-limit"
import { csrf } from "hono/csrf"
import { HTTPException } from "hono/http-exception"
import { flashRoutes } from "../gallery/flash-routes"
import { galleryRoutes } from "../gallery/routes"
import { studioRoutes } from "../gallery/studio-routes"
import { isBuiltIn } from "../games"
import type { Site } from "../net/site"
import type { Served } from "../served"
import type { Services } from "../services"
import { setFact } from "../store/facts"
import * as pages from "./account-pages"
import { accountRoutes } from "./account-routes"
import type { Env } from "./env"
import { securityHeaders } from "./headers"
import { DATES_SCRIPT, problem as problemPage } from "./layout"
import { linkRoutes } from "./link-routes"
import { playRoutes, SCRIPT } from "./play-routes"
import { type FormPage, Refused, spend } from "./posting"
import { ofEach, resultRoutes } from "./result-routes"
import { SOCKET_PATH, sessionIn } from "./session"
import { STYLE } from "./style"

const LONGEST_FORM = 4096
/** Anyone may ask for /health, so it writes no more often than this. */
const CHECK_WRITE_MS = 1000
const DONE = new Map([
  ["linked", "The handheld is linked."],
  ["unlinked", "The handheld is unlinked."],
  ["password", "Your password is changed, and other browsers are signed out. Unlink any handheld that is not yours."],
  ["deleted", "Your account is deleted."],
  ["withdrawn", "The game has left the gallery. It is still in your studio."],
])

const NO_UPGRADE =
  "A browser asked for a WebSocket, but its Upgrade header did not arrive. The proxy must pass on the headers " +
  `Upgrade and Connection for ${SOCKET_PATH}, with HTTP/1.1.`

export interface PageSettings extends Served {
  /** Only those who know it can sign up. `createPage` takes its hash. */
  invite?: string
}

/** All that the server answers over HTTP. */
export function createPage(site: Site, services: Services, settings: PageSettings): RequestListener {
  const { accounts, admin, catalog, database } = services
  const { invite } = settings
  const app = new Hono<Env>()
  const problem = (c: Context<Env>, { message, status }: Refused) =>
    c.html(problemPage(c.var.account, message || "That request was refused."), status)

  // Only a write shows a full disk. It comes before the check of the name, since a monitor may call by any.
  let lastWrite: { at: number; done: Promise<void> } | undefined
  app.get("/health", async (c) => {
    const at = performance.now()
    if (!lastWrite || at - lastWrite.at > CHECK_WRITE_MS)
      lastWrite = { at, done: setFact(database, "checked", new Date().toISOString()) }
    c.header("Cache-Control", "no-store")
    return Promise.all([lastWrite.done, accounts.exists("")]).then(
      () => c.text("ok\n"),
      () => c.text("The database fails.\n", 503),
    )
  })
  app.use(securityHeaders)
  app.use(async (c, next) => {
    const origin = site.originOf(c.env.incoming)
    if (!origin) return c.text(`${site.whyUnknown(c.env.incoming)}\n`, 421)
    c.set("origin", origin)
    c.set("network", site.clientOf(c.env.incoming))
    c.header("Cache-Control", "no-store")
    await spend(services, "requestsByAddress", c.var.network)
    await next()
  })
  app.get("/style.css", (c) => c.body(STYLE, 200, { "Content-Type": "text/css; charset=utf-8" }))
  app.get("/dates.js", (c) => c.body(DATES_SCRIPT, 200, SCRIPT))
  let hasNamedProxy = false
  app.get(SOCKET_PATH, (c) => {
    if (!hasNamedProxy && c.req.header("sec-websocket-key")) {
      hasNamedProxy = true
      services.logError(NO_UPGRADE)
    }
    return c.text(`${NO_UPGRADE}\n`, 426)
  })

  app.use(async (c, next) => {
    // The built files are the same for all, and need no database.
    const isStatic = /^\/play\/(?!$|(index|studio)\.html)/.test(c.req.path)
    const session = isStatic ? undefined : sessionIn(c.env.incoming, c.var.origin)
    c.set("session", session)
    c.set("account", session ? await accounts.inSession(session) : undefined)
    c.set("maySeeNames", !invite || !!c.var.account)
    await next()
  })
  app.route("/", playRoutes(services, settings))
  app.route("/studio", studioRoutes(services))

  app.use(
    csrf({
      // A browser vouches for any page's own forms, also behind a proxy of which this server knows nothing. There its
      // handhelds would not be signed in, and strangers could publish without approval.
      secFetchSite: () => false,
      origin: (origin, c) => {
        if (origin !== c.var.origin) throw new Refused(site.whyForeign(c.env.incoming, c.var.origin), 403)
        return true
      },
    }),
  )
  app.use(
    bodyLimit({
      maxSize: LONGEST_FORM,
      onError: () => {
        throw new Refused("That form is too long.", 413)
      },
    }),
  )

  const home: FormPage = async ({ var: { account, maySeeNames } }, note) => {
    const shown = catalog.fixed.filter((game) => maySeeNames || isBuiltIn(game))
    const cards = await ofEach(services, shown, (game) => game.card(maySeeNames))
    if (!account) return pages.welcome(cards, note)
    return pages.account(account, cards, await accounts.linksOf(account.id), await admin.gamesOf(account), note)
  }
  app.get("/", async (c) => c.html(await home(c, { done: DONE.get(c.req.query("done") ?? "") })))
  app.route("/", accountRoutes(services, home, invite))
  app.route("/", linkRoutes(services, home))
  app.route("/", resultRoutes(services))
  app.route("/games", galleryRoutes(services, settings))
  app.route("/handheld", flashRoutes(services, settings))

  app.notFound((c) => problem(c, new Refused("There is no such page.", 404)))
  app.onError((error, c) => {
    if (error instanceof HTTPException) return problem(c, error)
    if (!c.env.incoming.errored) services.logError(error)
    return problem(c, new Refused("The server has a fault. Try again later.", 500))
  })
  return getRequestListener(app.fetch, { overrideGlobalObjects: false })
}
