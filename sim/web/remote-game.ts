import type { Keys } from "../core/fingers"
import { HEIGHT, WIDTH } from "../core/panel"
import type { Tone } from "../core/services"
import type { Glass } from "./glass"
import { Inputs } from "./inputs"
import { showText } from "./page"
import { playTone } from "./speaker"

const RECONNECT_MS = 500

/** What the debugger's server sends as text. The firmware's frame, 8 bytes a column, comes as binary. */
export interface DebuggeeNews {
  tone?: Tone
  notice?: string
  /** The game runs again, and the keys should go to it. */
  running?: boolean
}

/** Shows the firmware that runs in the debugger, and sends it the keys. */
export function showDebuggee(glass: Glass): void {
  let socket: WebSocket
  const connect = (): void => {
    socket = Object.assign(new WebSocket(`ws://${location.host}/debuggee`), { binaryType: "arraybuffer" })
    socket.onmessage = ({ data }) => {
      if (typeof data === "string") {
        const { tone, notice, running }: DebuggeeNews = JSON.parse(data)
        if (tone) playTone(tone)
        else showText("notice", notice)
        if (running) focus()
        return
      }
      const columns = new Uint8Array(data)
      const isLit = (x: number, y: number): number => (columns[8 * x + (y >> 3)] >> (y & 7)) & 1
      glass.showPixels(
        Uint8Array.from({ length: WIDTH * HEIGHT }, (_, at) => isLit(at % WIDTH, Math.floor(at / WIDTH))),
      )
    }
    socket.onclose = () => {
      showText("notice", "The debugger has stopped. F5 in the editor starts it.")
      setTimeout(connect, RECONNECT_MS)
    }
  }
  connect()
  const send = (how: keyof Keys) => (key: string) =>
    socket.readyState === WebSocket.OPEN && socket.send(`${how} ${key}`)
  const inputs = new Inputs({ press: send("press"), release: send("release"), tap: send("tap") })
  const poll = (): void => {
    inputs.pollGamepads()
    requestAnimationFrame(poll)
  }
  poll()
}
