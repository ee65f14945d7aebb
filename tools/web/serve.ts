import { once } from "node:events"
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs"
import { createServer, type IncomingMessage, type ServerResponse } from "node:http"
import type { AddressInfo, Server } from "node:net"
import { join } from "node:path"
import sirv from "sirv"
import { type WebSocket, WebSocketServer } from "ws"
import { writing } from "../../sim/terminal/files"
import { ARCH_IDS } from "../boards/chips"
import { runtimeName } from "../flash/image"
import { webFolder } from "../load-build"

const LOOPBACK = "127.0.0.1"
const MAX_MESSAGE_BYTES = 1024

/** What a server adds to the static files. */
export interface Additions {
  /** The text of the handheld's page. */
  page?: () => string
  /** Runs before the studio's page is sent. */
  buildStudio?: () => Promise<void>
  /** By path, what takes a page's WebSocket. */
  sockets?: Record<string, (socket: WebSocket) => void>
}

/** Returns the port that it got. */
export async function listenOnLoopback(server: Server, port: number, option: string): Promise<number> {
  await once(server.listen(port, LOOPBACK), "listening").catch((error) => {
    throw error.code === "EADDRINUSE"
      ? new Error(`Port ${port} is in use. Stop what has it, or choose another with ${option}.`)
      : error
  })
  return (server.address() as AddressInfo).port
}

/** A site elsewhere can point its own name at this address, but cannot send this name, nor pass for this page. */
function isOwn({ headers: { host = "", origin } }: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) && (!origin || origin === `http://${host}`)
}

/** For the flasher, which cannot download it by itself. */
async function sendRuntime(path: string, response: ServerResponse): Promise<void> {
  const archId = ARCH_IDS.find((id) => path === `/runtimes/${runtimeName(id)}`)
  const { releasedRuntime } = await import("../flash/runtime-file")
  const runtime = archId && (await releasedRuntime(archId).catch(() => undefined))
  response.writeHead(runtime ? 200 : 404).end(runtime?.bytes)
}

/** Serves the built page on loopback, and returns its address. */
export async function serveWeb(port: number, { page, buildStudio, sockets = {} }: Additions = {}): Promise<string> {
  const server = createServer((request, response) => {
    const sendFile = (): void => sirv(webFolder(), { dev: true })(request, response)
    if (!isOwn(request)) response.writeHead(403).end()
    else if (request.url?.startsWith("/runtimes/")) sendRuntime(request.url, response)
    else if (page && /^\/(index\.html)?(\?|$)/.test(request.url ?? "")) {
      response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(page())
    } else if (buildStudio && /^\/studio(\.html)?(\?|$)/.test(request.url ?? "")) {
      buildStudio().then(sendFile, (error) =>
        response.writeHead(500, { "content-type": "text/plain" }).end(error.message),
      )
    } else sendFile()
  })
  const verifyClient = ({ req }: { req: IncomingMessage }): boolean =>
    isOwn(req) && Object.hasOwn(sockets, req.url ?? "")
  const address = `http://${LOOPBACK}:${await listenOnLoopback(server, port, "--port")}/`
  new WebSocketServer({ server, verifyClient, maxPayload: MAX_MESSAGE_BYTES }).on("connection", (socket, { url }) =>
    sockets[url as string](socket.on("error", () => {})),
  )
  return address
}

const holds = (file: string, words: string): boolean => existsSync(file) && readFileSync(file, "utf8").includes(words)

/** Replaces no file but those of an earlier copy. */
export function copyWeb(folder: string): void {
  writing(folder, () => {
    const taken = readdirSync(webFolder()).find((name) => existsSync(join(folder, name)))
    const isOurs = holds(join(folder, "index.html"), '<canvas id="panel"') && existsSync(join(folder, "licences.txt"))
    if (taken && !isOurs) throw new Error(`its ${taken} is not of an earlier copy. Name an empty folder`)
    mkdirSync(folder, { recursive: true })
    cpSync(webFolder(), folder, { recursive: true })
  })
}
