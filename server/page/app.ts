import { readFile } from "node:fs/promises"
import type { RequestListener } from "node:http"
import { join } from "node:path"
import { getRequestListener } from "@hono/node-server"
import { serveStatic } from "@hono/node-server/serve-static"
import type { Context } from "hono"
import { Hono } from "hono"
import { bodyLimit } from "hono/body-limit"
import { csrf } from "hono/csrf"
import { HTTPException } from "hono/http-exception"
import { secureHeaders } from "hono/secure-headers"
import type { GameInfo } from "../../sim/core/build"
import { navigatorPages } from "../navigator/pages"
import { NAVIGATOR_ID } from "../navigator/referee"
import type { Site } from "../net/site"
import { rankedPages } from "../ranked/pages"
import type { Services } from "../services"
import { setFact } from "../store/facts"
import * as pages from "./account-pages"
import { accountRoutes } from "./account-routes"
import type { Env } from "./env"
import { DATES_SCRIPT, problem as problemPage } from "./layout"
import { linkRoutes } from "./link-routes"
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
])

export interface PageSettings {
  /** The folder of the built web handheld, and its games. */
  web: string
  games: GameInfo[]
  /** Only those who know it can sign up. `createPage` takes its hash. */
  invite?: string
}

function headers(policy: Record<string, string[]>) {
  return secureHeaders({
    contentSecurityPolicy: { frameAncestors: ["'none'"], baseUri: ["'none'"], formAction: ["'self'"], ...policy },
    // With "no-referrer", browsers would leave the origin out of our own forms.
    referrerPolicy: "same-origin",
    xFrameOptions: "DENY",
    // It would bind every other service of that name as well.
    strictTransportSecurity: false,
  })
}

/** The server's page, and under /play/ the web handheld from the folder `web`. */
export function createPage(site: Site, services: Services, { web, games, invite }: PageSettings): RequestListener {
  const { accounts, races, leaderboards, rankedGames, database } = services
  const gamePages = rankedGames.map((game) => rankedPages(leaderboards, game))
  if (games.some(({ id }) => id === NAVIGATOR_ID)) gamePages.push(navigatorPages(races))
  const app = new Hono<Env>()
  const formHeaders = headers({
    defaultSrc: ["'none'"],
    styleSrc: ["'self'"],
    scriptSrc: ["'self'"],
    imgSrc: ["data:"],
  })
  const handheldHeaders = headers({ scriptSrc: ["'self'", "'wasm-unsafe-eval'"], objectSrc: ["'none'"] })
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
  app.use((c, next) => (c.req.path.startsWith("/play/") ? handheldHeaders : formHeaders)(c, next))
  app.use(async (c, next) => {
    const origin = site.originOf(c.env.incoming)
    if (!origin) return c.text("This server does not go by that name. Whoever runs it can give one with --url.\n", 421)
    c.set("origin", origin)
    c.set("network", site.clientOf(c.env.incoming))
    c.header("Cache-Control", "no-store")
    await spend(services, "requestsByAddress", c.var.network)
    await next()
  })
  app.get("/style.css", (c) => c.body(STYLE, 200, { "Content-Type": "text/css; charset=utf-8" }))
  app.get("/dates.js", (c) => c.body(DATES_SCRIPT, 200, { "Content-Type": "text/javascript" }))
  app.get("/play", (c) => c.redirect("/play/"))
  app.on("GET", ["/play/", "/play/index.html"], async (c) => {
    const { search, searchParams } = new URL(c.req.url)
    const session = sessionIn(c.env.incoming, c.var.origin)
    if (searchParams.has("online") && !(session && (await accounts.inSession(session)))) {
      return c.redirect(`/sign-in?onward=${encodeURIComponent(`/play/${search}`)}`)
    }
    const page = await readFile(join(web, "index.html"), "utf8")
    return c.html(
      page
        .replace("</head>", `<meta name="snake-handheld-socket" content="${SOCKET_PATH}" /></head>`)
        .replace("<nav>", '<nav><a href="/">Your account</a> <a href="/leaderboard">Leaderboard</a>'),
    )
  })
  app.get("/play/*", serveStatic({ root: web, rewriteRequestPath: (path) => path.slice("/play".length) }))

  app.use(csrf({ origin: (origin, c) => origin === c.var.origin }))
  app.use(
    bodyLimit({
      maxSize: LONGEST_FORM,
      onError: () => {
        throw new Refused("That form is too long.", 413)
      },
    }),
  )
  app.use(async (c, next) => {
    const session = sessionIn(c.env.incoming, c.var.origin)
    c.set("session", session)
    c.set("account", session ? await accounts.inSession(session) : undefined)
    c.set("maySeeNames", !invite || !!c.var.account)
    await next()
  })

  const home: FormPage = async ({ var: { account, maySeeNames } }, note) => {
    const cards = await ofEach(gamePages, (game) => game.card(maySeeNames))
    return account
      ? pages.account(account, cards, await accounts.linksOf(account.id), note)
      : pages.welcome(cards, note)
  }
  app.get("/", async (c) => c.html(await home(c, { done: DONE.get(c.req.query("done") ?? "") })))
  app.route("/", accountRoutes(services, home, invite))
  app.route("/", linkRoutes(services, home))
  app.route("/", resultRoutes(services, gamePages))

  app.notFound((c) => problem(c, new Refused("There is no such page.", 404)))
  app.onError((error, c) => {
    if (error instanceof HTTPException) return problem(c, error)
    if (!c.env.incoming.errored) services.logError(error)
    return problem(c, new Refused("The server has a fault. Try again later.", 500))
  })
  return getRequestListener(app.fetch, { overrideGlobalObjects: false })
}
