import { fromHex } from "@exodus/bytes/hex.js"

/** The ESP32's runtime reads at most this much at a time. */
export const MAX_CHUNK_BYTES = 1024

/** What TCP lets a peer send before the board has read any of it. */
const WINDOW_BYTES = 5744

/** The runtime's numbers for the socket's events. */
const EVENT = { open: 1, close: 2, error: 3, data: 4 }
/** In the words of the ESP32's runtime. */
const ERRORS = {
  "net-unknown": "can't resolve host",
  "net-refused": "can't connect",
  "net-untrusted": "mbedtls_ssl_handshake",
  "net-reset": "recv error",
}
const NOT_CONNECTED = -10

export type SocketError = keyof typeof ERRORS
export const NETWORK_EVENTS = ["wifi-off", "wifi-on", "net-open", "net-close", ...Object.keys(ERRORS)]
/** What the network does to a handheld. `got-` is followed by bytes in hex. */
export type NetworkEvent = "wifi-off" | "wifi-on" | "net-open" | "net-close" | SocketError | `got-${string}`

export const isNetworkEvent = (event: string): event is NetworkEvent => /^(wifi|net|got)-/.test(event)

/** What a handheld does to the network. */
export interface SocketListener {
  open(host: string, port: number, isTls: boolean): void
  write(bytes: Uint8Array): void
  close(): void
  /** The power has gone, so the other end is not told. */
  vanish(): void
}

/** The board's one socket, as the ESP32's runtime offers it. It holds only data, so that a snapshot can copy it. */
export class VirtualSocket {
  hasWifi = true
  state: "closed" | "opening" | "open" = "closed"
  private arrived: NetworkEvent[] = []

  inject(event: NetworkEvent): void {
    if (event.startsWith("wifi-")) this.hasWifi = event === "wifi-on"
    else if (this.state !== "closed") this.arrived.push(event)
  }

  open(): void {
    this.close()
    this.state = "opening"
  }

  /** The runtime's result of a write. */
  get writeResult(): number {
    return this.state === "open" ? 0 : NOT_CONNECTED
  }

  close(): void {
    this.state = "closed"
    this.arrived = []
  }

  /** Hands over what has arrived. The board does that at the end of each pass. */
  deliver(raise: (event: number, bytes: Uint8Array) => void): void {
    for (let room = WINDOW_BYTES; room > 0 && this.arrived.length; ) {
      const event = this.arrived.shift() as NetworkEvent
      if (event === "net-open") {
        this.state = "open"
        raise(EVENT.open, new Uint8Array())
      } else if (event.startsWith("got-")) {
        const bytes = fromHex(event.slice("got-".length))
        room -= bytes.length
        raise(EVENT.data, bytes)
      } else {
        this.close()
        if (event === "net-close") raise(EVENT.close, new Uint8Array())
        else raise(EVENT.error, new TextEncoder().encode(ERRORS[event as SocketError]))
      }
    }
  }
}
