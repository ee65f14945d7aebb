import { readFile } from "node:fs/promises"
import { join } from "node:path"
import { serveStatic } from "@hono/node-server/serve-static"
import type { Context } from "hono"
import { Hono } from "hono"
import { etag } from "hono/etag"
import { html } from "hono/html"
import type { GameInfo } from "../../sim/core/build"
import { isBuiltIn, playPath } from "../games"
import type { Served } from "../served"
import type { Services } from "../services"
import type { Env } from "./env"
import { SOCKET_PATH } from "./session"
import { toSignIn } from "./signing-in"

export const SCRIPT = { "Content-Type": "text/javascript; charset=utf-8" }

const meta = (name: string, content: string): string =>
  String(html`<meta name="snake-handheld-${name}" content="${content}" />`)

/** One of the built pages, for any address: its links lead to /play/, but for those that `links` replaces. */
export async function builtPage(web: string, name: string, head = "", links: Record<string, string> = {}) {
  const page = await readFile(join(web, name), "utf8")
  const linkFor = (file: string): string => String(html`${links[file] ?? `/play/${file}`}`)
  return page
    .replace(/(src|href)="(\w+\.\w+)/g, (_, attribute, file) => `${attribute}="${linkFor(file)}`)
    .replace("</head>", () => `${head}</head>`)
}

/** The handheld with the built-in games, or the one that has nothing but `own`. */
export async function handheldPage(c: Context<Env>, web: string, own?: { info: GameInfo; query: string }) {
  if (c.req.query("online") !== undefined && !c.var.account) return toSignIn(c)
  const id = own?.info.id
  const head = id ? meta("socket", `${SOCKET_PATH}?game=${id}`) + meta("only", id) : meta("socket", SOCKET_PATH)
  const links = own && { "firmware.js": `/games/${id}/firmware.js${own.query}`, "flash.html": `/handheld?game=${id}` }
  const nav = html`<nav><a href="/">Your account</a> <a href="/games">Games</a>
    ${own ? html`<a href="/games/${id}${own.query}">About ${own.info.name}</a>` : html`<a href="/leaderboard">Leaderboard</a>`}`
  return c.html((await builtPage(web, "index.html", head, links)).replace("<nav>", () => String(nav)))
}

/** The built pages: the handheld, the flasher and the studio. */
export function playRoutes({ catalog }: Services, { web, runtimeFiles = {} }: Served): Hono<Env> {
  const app = new Hono<Env>()
  // A build that is made while the server runs must not hand out other rules than the server's.
  const firmware = readFile(join(web, "firmware.js"), "utf8").catch(() => "")

  app.get("/play", (c) => c.redirect("/play/"))
  app.on("GET", ["/play/", "/play/index.html"], (c) => {
    const [named, builtIn] = [c.req.query("game")?.toLowerCase(), catalog.fixed.find(isBuiltIn)]
    const isNamed = ({ info }: { info: GameInfo }) =>
      [info.id, info.folder].some((each) => each.toLowerCase() === named)
    const game = catalog.fixed.find(isNamed) ?? builtIn ?? catalog.fixed[0]
    if (!game || isBuiltIn(game)) return handheldPage(c, web)
    return c.redirect(playPath(game.info, c.req.query("online") !== undefined))
  })
  app.on("GET", ["/studio", "/studio.html"], (c) => c.redirect("/play/studio.html"))
  app.get("/play/studio.html", async (c) => {
    const { id = "", name = "" } = c.var.account ?? {}
    return c.html(await builtPage(web, "studio.html", meta("owner", id) + meta("owner-name", name)))
  })

  app.use("/play/*", etag(), async (c, next) => {
    c.header("Cache-Control", "no-cache")
    await next()
  })
  app.get("/play/firmware.js", async (c) => c.body(await firmware, 200, SCRIPT))
  app.get("/play/runtimes/:name", async (c) => {
    const name = c.req.param("name")
    const bytes = Object.hasOwn(runtimeFiles, name) && (await runtimeFiles[name]())
    return bytes ? c.body(Uint8Array.from(bytes)) : c.notFound()
  })
  const rewriteRequestPath = (path: string): string => path.slice("/play".length)
  app.get("/play/*", serveStatic({ root: web, rewriteRequestPath, precompressed: true }))
  return app
}
