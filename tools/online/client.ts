import { once } from "node:events"
import { connect as connectTcp } from "node:net"
import { type ConnectionOptions, connect as connectTls } from "node:tls"
import { WebSocket } from "ws"
import { FrameReader, frame, prove } from "../../server/net/frames"
import {
  Ask,
  BACK,
  type Ending,
  LINK_ID_BYTES,
  type MenuStyle,
  PROTOCOL_VERSION,
  SECRET_BYTES,
  Tell,
} from "../../src/console/link/protocol"

export interface ShownMenu {
  serial: number
  style: MenuStyle
  title: string
  rows: string[]
}

export interface Dial {
  port: number
  over?: "tcp" | "tls" | "ws" | "wss"
  secret?: Buffer
  version?: number
  /** Its id, and the fingerprint of its ranked rules. */
  game?: string
  proof?: Ask.Proof | Ask.ProofAgain
  /** These two are of the WebSocket's request. */
  path?: string
  headers?: Record<string, string>
  tls?: ConnectionOptions
}

const HOST = "127.0.0.1"
/** More than any view needs. */
const VIEW_ROOM = 1024

/** The handheld's end of the protocol in Node, for tests and the benchmark: all that a client has to do. */
export class Client {
  secret: Buffer
  /** One of these two is what the panel would show. */
  menu?: ShownMenu
  view?: Buffer
  commandsRun = 0
  round?: { seed: number; best: number; options: Buffer }
  /** How many of its Notes the server has. */
  taken = 0
  ending?: { why: Ending; text: string }
  isClosed = false
  /** Called after each Menu, Show, Taken and End, and on closing. */
  onChange?: () => void
  /** Called with every frame, before it is acted on. Returning false loses it. */
  onFrame?: (kind: Tell, body: Buffer) => unknown
  readonly send: (bytes: Buffer) => void
  /** Without a word to the server. */
  readonly hangUp: () => void
  readonly opened: Promise<unknown>
  private readonly proof: Ask
  private rows: string[] = []
  private patched = Buffer.alloc(0)

  constructor({
    port,
    over = "tcp",
    secret,
    version = PROTOCOL_VERSION,
    game = "nav 0",
    proof = Ask.Proof,
    path = "/socket",
    headers,
    tls,
  }: Dial) {
    this.proof = proof
    this.secret = secret ?? Buffer.alloc(SECRET_BYTES)
    const reader = new FrameReader((kind, body) => this.onFrame?.(kind, body) === false || this.take(kind, body))
    const read = (chunk: Buffer): void => {
      if (!reader.read(chunk)) throw new Error("The server sent an empty frame")
    }
    let socket: NodeJS.EventEmitter
    if (over === "ws" || over === "wss") {
      const webSocket = new WebSocket(`${over}://${HOST}:${port}${path}`, { headers, ca: tls?.ca })
      socket = webSocket.on("message", read)
      this.send = (bytes) => webSocket.send(bytes)
      this.hangUp = () => webSocket.terminate()
      this.opened = once(webSocket, "open")
    } else {
      const stream = over === "tls" ? connectTls(port, HOST, tls) : connectTcp(port, HOST)
      socket = stream.setNoDelay().on("data", read)
      this.send = (bytes) => stream.write(bytes)
      this.hangUp = () => stream.destroy()
      this.opened = once(stream, over === "tls" ? "secureConnect" : "connect")
    }
    // An error is followed by "close".
    socket.on("error", () => {})
    socket.on("close", () => {
      this.isClosed = true
      this.onChange?.()
    })
    this.opened.then(
      () => this.send(Buffer.concat([frame(Ask.Hello, version), frame(Ask.Game, game)])),
      () => {},
    )
  }

  /** The row that begins with this label. */
  choose(label: string): void {
    const row = this.menu?.rows.findIndex((text) => text.startsWith(label)) ?? -1
    if (row < 0) throw new Error(`No row "${label}" in ${JSON.stringify(this.menu ?? this.ending)}`)
    this.answer(row)
  }

  back(): void {
    this.answer(BACK)
  }

  answer(row: number): void {
    this.send(frame(Ask.Choose, this.menu?.serial ?? 0, row))
  }

  command(command: number): void {
    this.send(Buffer.from([2, Ask.Command, command]))
  }

  leave(): void {
    this.send(frame(Ask.Leave))
  }

  private take(kind: Tell, body: Buffer): void {
    switch (kind) {
      case Tell.Ping:
        this.send(frame(Ask.Pong, body))
        return
      case Tell.Challenge:
        this.send(frame(this.proof, this.secret.subarray(0, LINK_ID_BYTES), prove(this.secret, body)))
        return
      case Tell.Secret:
        this.secret = Buffer.from(body)
        return
      case Tell.Row:
        this.rows.push(body.toString())
        return
      case Tell.Race:
        this.patched = Buffer.alloc(VIEW_ROOM)
        return
      case Tell.Patch:
        body.copy(this.patched, body.readUInt16LE(), 2)
        return
      case Tell.Wake:
        return
      case Tell.Round:
        this.round = { seed: body.readInt32LE(), best: body.readInt32LE(4), options: Buffer.from(body.subarray(8)) }
        return
      case Tell.Taken:
        if (body.length) this.taken = body.readInt32LE()
        else this.round = undefined
        break
      case Tell.Menu:
        this.menu = { serial: body[0], style: body[1], title: body.toString("utf8", 2), rows: this.rows }
        this.rows = []
        this.view = undefined
        break
      case Tell.Show:
        this.view = this.patched
        this.commandsRun = body[0]
        this.menu = undefined
        break
      case Tell.End:
        this.ending = { why: body[0], text: body.toString("utf8", 1) }
        break
      default:
        throw new Error(`The server sent a frame of the unknown kind ${kind}`)
    }
    this.onChange?.()
  }
}
