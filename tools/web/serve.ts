import { once } from "node:events"
import { cpSync, mkdirSync } from "node:fs"
import { createServer, type IncomingMessage, type ServerResponse } from "node:http"
import type { AddressInfo } from "node:net"
import { join } from "node:path"
import sirv from "sirv"
import { writing } from "../output"
import { DIST } from "../paths"

export const WEB = join(DIST, "web")
const LOOPBACK = "127.0.0.1"

/** Answers a request and returns true, or leaves it to the static files. */
export type Route = (request: IncomingMessage, response: ServerResponse) => boolean

export async function serveWeb(port: number, route?: Route): Promise<void> {
  const files = sirv(WEB, { dev: true })
  const server = createServer((request, response) => {
    // A site elsewhere can point its own name at this address, but cannot send this name.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? "")) response.writeHead(403).end()
    else if (!route?.(request, response)) files(request, response)
  })
  await once(server.listen(port, LOOPBACK), "listening").catch((error) => {
    throw error.code === "EADDRINUSE" ? new Error(`Port ${port} is in use. Choose another with --port.`) : error
  })
  console.log(`The handheld is at http://${LOOPBACK}:${(server.address() as AddressInfo).port}/ (Ctrl+C stops it)`)
}

export function copyWeb(folder: string): void {
  writing(folder, () => {
    mkdirSync(folder, { recursive: true })
    cpSync(WEB, folder, { recursive: true })
  })
  console.log(`Open ${join(folder, "index.html")} in a browser; it needs no server and no network.`)
}
