import { once } from "node:events"
import { createServer as createHttpServer, type IncomingMessage, type RequestListener } from "node:http"
import { type AddressInfo, createServer, type Socket } from "node:net"
import type { Duplex } from "node:stream"
import { createServer as createTlsServer, type TLSSocket } from "node:tls"
import { WebSocketServer } from "ws"
import { CLOSE_CODES, Ending, SILENCE_MS, Tell } from "../../src/console/link/protocol"
import { SOCKET_PATH, sessionIn } from "../page/session"
import type { Services } from "../services"
import { frame } from "./frames"
import { asHost, networkOf, type Site } from "./site"
import type { Transport, Wire } from "./wire"

export interface Caller {
  /** What its limits are counted by. */
  network: string
  /** Where its owner finds the server's page. */
  page: string
  /** It is the web handheld of our own page, where only a session counts. */
  isOurPage?: boolean
  /** The id of a browser's session, not checked yet. */
  session?: string
  /** The page of one game calls at that game's own address, and reaches no other. */
  only?: string
}

const TLS_HANDSHAKE = 0x16
/** HTTP begins with a letter, and Hello with its small length. */
const FIRST_LETTER = 0x41
const LONGEST_WEBSOCKET_MESSAGE = 1024
const SOCKET_URL = new RegExp(`^${SOCKET_PATH}(?:\\?game=([\\w-]+))?$`)
const LAST_WORDS_MS = 500

/** One port for the page, WebSockets and boards, which it tells apart by their first byte. */
export class Listener {
  private readonly tcp = createServer({ noDelay: true }, (socket) => this.admit(socket))
  private readonly http = createHttpServer({
    headersTimeout: SILENCE_MS,
    requestTimeout: 2 * SILENCE_MS,
    connectionsCheckingInterval: SILENCE_MS / 2,
  })
  private readonly tls
  private readonly webSockets = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload: LONGEST_WEBSOCKET_MESSAGE,
    autoPong: false,
  })
  private readonly sockets = new Set<Socket>()
  private readonly countByNetwork = new Map<string, number>()

  constructor(
    private readonly site: Site,
    private readonly services: Services,
    page: RequestListener,
    private readonly accept: (transport: Transport, caller: Caller) => Wire,
  ) {
    const { tls } = site.settings
    this.tls = tls && createTlsServer({ ...tls, handshakeTimeout: SILENCE_MS }, (socket) => this.sort(socket, true))
    this.tls?.on("tlsClientError", (_, socket) => socket.destroy())
    this.tcp.maxConnections = services.limits.connections
    // Also ends a download that is never read.
    this.http.timeout = 3 * SILENCE_MS
    this.http.on("request", page)
    this.http.on("upgrade", (request, socket, head) => this.upgrade(request, socket, head))
  }

  async listen(port: number, host: string): Promise<number> {
    await once(this.tcp.listen(port, host), "listening").catch((error) => {
      if (error.code === "EADDRINUSE") throw new Error(`Port ${port} is in use. Choose another with --port.`)
      throw new Error(`Cannot listen on ${host}, port ${port}: ${error.code}`)
    })
    this.tcp.on("error", this.services.logError)
    // Node looks for slow requests only from this event on.
    this.http.emit("listening")
    return (this.tcp.address() as AddressInfo).port
  }

  /** For connections from now on. */
  renewCertificate(tls: { cert: Buffer; key: Buffer }): void {
    this.tls?.setSecureContext(tls)
  }

  async close(): Promise<void> {
    const closed = once(this.tcp.close(), "close")
    this.http.close()
    const timer = setTimeout(() => {
      for (const socket of this.sockets) socket.destroy()
    }, LAST_WORDS_MS)
    await closed
    clearTimeout(timer)
  }

  private admit(socket: Socket): void {
    this.sockets.add(socket)
    socket.once("close", () => this.sockets.delete(socket))
    const address = socket.remoteAddress
    if (this.site.isProxy(address) || this.count(socket, networkOf(address))) this.sort(socket, false)
  }

  /** Closes the socket, and returns false, if that network has too many. */
  private count(socket: Duplex, network: string): boolean {
    const counts = this.countByNetwork
    const count = (counts.get(network) ?? 0) + 1
    counts.set(network, count)
    socket.once("close", () => {
      const left = (counts.get(network) ?? 1) - 1
      if (left) counts.set(network, left)
      else counts.delete(network)
    })
    if (count > this.services.limits.connectionsPerAddress) socket.destroy()
    return !socket.destroyed
  }

  private sort(socket: Socket, decrypted: boolean): void {
    const stopWaiting = this.services.clock.after(SILENCE_MS, () => socket.destroy())
    socket.on("error", () => socket.destroy())
    socket.once("close", stopWaiting)
    socket.once("data", (first: Buffer) => {
      stopWaiting()
      socket.pause().unshift(first)
      if (this.tls && !decrypted) {
        if (first[0] === TLS_HANDSHAKE) this.tls.emit("connection", socket)
        else refusePlain(socket, first)
        return
      }
      if (first[0] === TLS_HANDSHAKE) socket.destroy()
      else if (first[0] >= FIRST_LETTER) this.http.emit("connection", socket)
      else this.connectBoard(socket)
      socket.resume()
    })
  }

  private connectBoard(socket: Socket): void {
    const { localAddress, localPort, remoteAddress, servername } = socket as TLSSocket
    const host = [servername, asHost(localAddress ?? "")].find((name) => name && URL.canParse(`http://${name}:1`))
    const wire = this.accept(
      {
        write: (bytes) => socket.write(bytes),
        unsent: () => socket.writableLength,
        end: () => socket.end(),
        destroy: () => socket.destroy(),
      },
      { network: networkOf(remoteAddress), page: this.site.pageFor(`${host || "localhost"}:${localPort ?? ""}`) },
    )
    socket.on("data", (chunk: Buffer) => wire.receive(chunk))
    socket.on("close", () => wire.drop())
  }

  private upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    const origin = this.site.originOf(request)
    const [isSocket, only] = SOCKET_URL.exec(request.url ?? "") ?? []
    if (!origin || !isSocket) {
      socket.end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n", () => socket.destroy())
      return
    }
    const network = this.site.clientOf(request)
    if (this.site.isProxy(request.socket.remoteAddress) && !this.count(socket, network)) return
    // A browser sends its cookie whichever page asks, so the cookie counts only when ours does.
    const isOurPage = request.headers.origin === origin
    const session = isOurPage ? sessionIn(request, origin) : undefined
    this.webSockets.handleUpgrade(request, socket, head, (webSocket) => {
      const wire = this.accept(
        {
          write: (bytes) => webSocket.send(bytes),
          unsent: () => webSocket.bufferedAmount,
          end: (ending) => webSocket.close(CLOSE_CODES + ending),
          destroy: () => webSocket.terminate(),
        },
        { network, isOurPage, session, only, page: this.site.pageFor(new URL(origin).host) },
      )
      webSocket.on("message", (chunk, isBinary) => (isBinary ? wire.receive(chunk as Buffer) : wire.refuse()))
      // Browsers never ping, and these would get round the limit on frames.
      for (const event of ["ping", "pong", "error", "close"]) webSocket.on(event, () => wire.drop())
    })
  }
}

function refusePlain(socket: Socket, first: Buffer): void {
  const answer =
    first[0] >= FIRST_LETTER
      ? "HTTP/1.1 400 Bad Request\r\nConnection: close\r\n\r\nThis server needs https:// in front of its address.\n"
      : frame(Tell.End, Ending.Misuse, "This server needs TLS")
  socket.end(answer, () => socket.destroy()).resume()
}
