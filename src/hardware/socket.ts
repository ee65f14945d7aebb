import * as ds from "@devicescript/core"
import { wantRuntime } from "./loop"

// The runtime's one socket, without the stock class, whose emitters and logging cost far more than this.

export enum SocketState {
  Closed,
  Opening,
  Open,
}

export enum SocketFault {
  None,
  /** The board was flashed without a network. */
  RadioOff,
  NoNetwork,
  UnknownHost,
  Tls,
}

interface Natives {
  /** A negative port means TLS. */
  _socketOpen(host: string, port: number): number
  _socketClose(): number
  _socketWrite(bytes: Buffer): number
  _socketOnEvent(event: "open" | "data" | "close" | "error", detail?: Buffer | string): void
}

/** The runtime cannot be told to stop reading. So the socket is closed when this much waits unread. */
const MOST_UNREAD_BYTES = 6000
/** More may follow what has just come, and must not pile up in the runtime. */
const MORE_DATA_MS = 20
const CHUNK_HEAP_BYTES = 32
/** The runtime may never report a failed attempt. It gives up on a silent host after 18 s, but never on TLS. */
const LONGEST_OPENING_MS = 20000
const LONGEST_TLS_OPENING_MS = 60000

export const socket = { state: SocketState.Closed } as { state: SocketState; fault?: SocketFault }
const natives = ds as unknown as Natives
let chunks: Buffer[] = []
let unreadBytes = 0
let openingUntil: number
/** Undefined while nobody wants the socket. */
let onChange: () => void

// Each event is a fiber of its own, which may come in the midst of a frame. So this only makes a note.
function onSocketEvent(event: string, detail: Buffer | string): void {
  if (event === "data") {
    if (socket.state !== SocketState.Open) return
    wantRuntime(MORE_DATA_MS)
    chunks.push(detail as Buffer)
    unreadBytes += detail.length + CHUNK_HEAP_BYTES
  } else if (event === "open") socket.state = SocketState.Open
  else {
    socket.state = SocketState.Closed
    if (detail === "can't resolve host") socket.fault = SocketFault.UnknownHost
    else if (detail === "mbedtls_ssl_handshake") socket.fault = SocketFault.Tls
  }
  const tell = onChange
  if (!tell || unreadBytes > MOST_UNREAD_BYTES) closeSocket()
  if (tell) tell()
}

/** Begins to connect to `tcp://host:port` or `tls://host:port`, or takes over an attempt that is still under way. */
export function openSocket(address: string, listener: () => void): void {
  onChange = listener
  socket.fault = SocketFault.None
  if (socket.state === SocketState.Opening && ds.millis() < openingUntil) return
  // The colons of an IPv6 address stand in brackets.
  const hostAt = "tcp://".length
  const colon = address.indexOf(":", Math.max(hostAt, address.indexOf("]")))
  const port = +address.slice(colon + 1)
  natives._socketOnEvent = onSocketEvent
  const isTls = address.slice(0, hostAt) === "tls://"
  openingUntil = ds.millis() + (isTls ? LONGEST_TLS_OPENING_MS : LONGEST_OPENING_MS)
  socket.state = SocketState.Opening
  try {
    natives._socketOpen(address.slice(hostAt, colon), isTls ? -port : port)
  } catch (error) {
    socket.state = SocketState.Closed
    socket.fault = (error as Error).message === "network not available" ? SocketFault.NoNetwork : SocketFault.RadioOff
  }
}

/** An attempt is left to end first: on an ESP32, closing would free what another task's TLS handshake is using. */
export function closeSocket(): void {
  onChange = undefined
  chunks = []
  unreadBytes = 0
  if (socket.state !== SocketState.Open) return
  natives._socketClose()
  socket.state = SocketState.Closed
}

/** The next bytes that have arrived, if any. They outlast the peer's hanging up. */
export function readSocket(): Buffer {
  const chunk = chunks[0]
  if (chunk) {
    chunks.insert(0, -1)
    unreadBytes -= chunk.length + CHUNK_HEAP_BYTES
  }
  return chunk
}

/** A write fails only on a link that is dead or stuck, which its silence shows soon enough. */
export function writeSocket(bytes: Buffer): void {
  if (socket.state === SocketState.Open) natives._socketWrite(bytes)
}
