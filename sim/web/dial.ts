import { CLOSE_CODES, Ending } from "../../src/console/link/protocol"
import type { Network } from "../core/keeper"
import { parseServerAddress } from "../core/server-address"
import type { Dial } from "../core/wifi"

/** The server that sent this page, if one did: its address as a board would have it, and the way to its WebSocket. */
export function findServer(): Network | undefined {
  const path = document.querySelector<HTMLMetaElement>('meta[name="snake-handheld-socket"]')?.content
  if (!path) return undefined
  const url = new URL(path, location.href)
  const dial: Dial = (_host, _port, _isTls, on) => {
    const socket = new WebSocket(url.href.replace(/^http/, "ws"))
    let hasOpened = false
    socket.binaryType = "arraybuffer"
    socket.onopen = () => {
      hasOpened = true
      on.open()
    }
    socket.onmessage = ({ data }) => {
      on.data(new Uint8Array(data))
      dispatchEvent(new Event("heard"))
    }
    socket.onclose = ({ code }) => {
      on.close(hasOpened ? undefined : "net-refused")
      if (code === CLOSE_CODES + Ending.SignedOut) dispatchEvent(new Event("signedout"))
    }
    return { write: (bytes) => socket.send(bytes), close: () => socket.close() }
  }
  return { address: parseServerAddress(url.origin), dial }
}
