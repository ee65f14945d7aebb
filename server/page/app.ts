import { readFile } from "node:fs/promises"
import type { RequestListener } from "node:http"
import { join } from "node:path"
import type { Context } from "hono"
import { bodyLimit, csrf, getRequestListener, Hono, HTTPException, secureHeaders, serveStatic } from "../libraries"
import type { Site } from "../net/site"
import type { Services } from "../services"
import { accountRoutes, Refused, spend } from "./account-routes"
import type { Env } from "./env"
import { NAME } from "./forms"
import * as pages from "./pages"
import { SOCKET_PATH, sessionIn } from "./session"
import { STYLE } from "./style"

const LONGEST_FORM = 4096
const RECENT_RACES = 10
const LEADERS_KEPT_MS = 2000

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
export function createPage(site: Site, services: Services, web: string): RequestListener {
  const { accounts, races, clock } = services
  const app = new Hono<Env>()
  const formHeaders = headers({ defaultSrc: ["'none'"], styleSrc: ["'self'"], imgSrc: ["data:"] })
  const handheldHeaders = headers({ scriptSrc: ["'self'", "'wasm-unsafe-eval'"], objectSrc: ["'none'"] })
  const problem = (c: Context<Env>, { message, status }: Refused) =>
    c.html(pages.problem(c.var.account, message || "That request was refused."), status)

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
  app.get("/play", (c) => c.redirect("/play/"))
  app.on("GET", ["/play/", "/play/index.html"], async (c) => {
    const page = await readFile(join(web, "index.html"), "utf8")
    return c.html(
      page
        .replace("</head>", `<meta name="snake-handheld-socket" content="${SOCKET_PATH}" /></head>`)
        .replace("</main>", '</main><p><a href="/">Your account</a> · <a href="/leaderboard">Leaderboard</a></p>'),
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
    await next()
  })
  app.route("/", accountRoutes(services))

  app.get("/players/:name", async (c) => {
    const name = NAME.safeParse(c.req.param("name")).data
    const player = name && (await accounts.named(name))
    if (!player) throw new Refused("Nobody here has that name.", 404)
    const [tallies, recent] = await Promise.all([races.talliesOf(player.id), races.latest(player.id, RECENT_RACES)])
    return c.html(pages.profile(c.var.account, player.name, tallies, recent))
  })

  // It reads every record, so it is worked out again only after a race, or once it is old.
  let leaders: { at: number; value: ReturnType<typeof races.leaders> } | undefined
  services.cluster.listen(({ kind }) => {
    if (kind === "finished") leaders = undefined
  })
  app.get("/leaderboard", async (c) => {
    if (!leaders || clock.now() - leaders.at > LEADERS_KEPT_MS) leaders = { at: clock.now(), value: races.leaders() }
    leaders.value.catch(() => (leaders = undefined))
    return c.html(pages.leaderboard(c.var.account, await leaders.value))
  })

  app.notFound((c) => problem(c, new Refused("There is no such page.", 404)))
  app.onError((error, c) => {
    if (error instanceof HTTPException) return problem(c, error)
    if (!c.env.incoming.errored) services.report(error)
    return problem(c, new Refused("The server has a fault. Try again later.", 500))
  })
  return getRequestListener(app.fetch, { overrideGlobalObjects: false })
}
