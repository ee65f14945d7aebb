import { createHash } from "node:crypto"
import { constants, inflateSync } from "node:zlib"
import { blankFlash } from "./esp"

const [END, ESCAPE, ESCAPED_END, ESCAPED_ESCAPE] = [0xc0, 0xdb, 0xdc, 0xdd]
const ROM_BAUD = 115_200
const CLASSIC_UART_DIVIDER = 0x3ff40014
const SECTOR = 0x1000
const md5 = (bytes) => createHash("md5").update(bytes).digest()
const framed = (bytes) => [
  END,
  ...[...bytes].flatMap((byte) =>
    byte === END ? [ESCAPE, ESCAPED_END] : byte === ESCAPE ? [ESCAPE, ESCAPED_ESCAPE] : byte,
  ),
  END,
]
const unframed = (bytes) =>
  Buffer.from(
    bytes.slice(1, -1).flatMap((byte, at, all) => {
      if (all[at - 1] === ESCAPE) return byte === ESCAPED_END ? END : ESCAPE
      return byte === ESCAPE ? [] : byte
    }),
  )

/** An ESP32, C3 or S3 on a serial port: its ROM's boot loader, and the program that esptool loads into it. */
export class BootLoader {
  flash = blankFlash()
  /** The cable is pulled when writing gets this far. */
  failsAt = Number.POSITIVE_INFINITY
  mode = "running"
  starts = 0
  baud = ROM_BAUD
  bytesRead = 0
  signals = { dataTerminalReady: false, requestToSend: false }

  /** The bridge of a `lossy` one drops bytes of long answers above the ROM's rate. */
  constructor({ imageId = 5, revision = [0, 4], crystalMHz = 40, lossy = false } = {}) {
    Object.assign(this, { crystalMHz, lossy })
    this.imageId = imageId
    // The fuses that hold the MAC and the revision.
    this.registers = { 0x60008844: 1, 0x60008850: revision[1] << 18, 0x60008858: revision[0] << 24 }
    // A classic ESP32 is known by a magic value, and has its fuses elsewhere.
    if (!imageId) this.registers = { 0x40001000: 0x00f01d83, 0x3ff5a004: 1, 0x3ff5a00c: 1 << 15 }
  }

  /** RTS holds the chip in reset, and DTR presses BOOT. */
  setSignals(signals) {
    const wasHeld = this.signals.requestToSend
    for (const [name, level] of Object.entries(signals)) this.signals[name] = level ?? this.signals[name]
    if (!wasHeld || this.signals.requestToSend) return
    this.mode = this.signals.dataTerminalReady ? "rom" : "running"
    this.baud = ROM_BAUD
    if (this.mode === "running") this.starts++
  }

  /** The bytes that answer one packet, or null once the cable is out. */
  receive(bytes) {
    const packet = unframed(bytes)
    // The short ones acknowledge what was read.
    if (this.mode === "running" || packet.length < 8) return []
    const [command, body] = [packet[1], packet.subarray(8)]
    const word = (index) => body.readUInt32LE(4 * index)
    const reply = (data = [], value = 0) => {
      const status = this.mode === "rom" ? [0, 0, 0, 0] : [0, 0]
      const head = Buffer.of(1, command, data.length + status.length, 0, 0, 0, 0, 0)
      head.writeUInt32LE(value, 4)
      return framed([...head, ...data, ...status])
    }
    const { flash } = this
    switch (command) {
      case 0x08:
        return Array.from({ length: 8 }, () => reply([], 0x20120707)).flat()
      case 0x0f:
        this.baud = word(0)
        return reply()
      case 0x14:
        // A classic ESP32's ROM answers "no such command".
        if (!this.imageId) return framed([1, command, 4, 0, 0, 0, 0, 0, 1, 5, 0, 0])
        return reply([...Array(12).fill(0), this.imageId, ...Array(7).fill(0)])
      case 0x0a:
        // The stub moves the UART to another clock, so the divider no longer tells the crystal.
        if (word(0) === CLASSIC_UART_DIVIDER)
          return reply([], Math.round(((this.mode === "rom" ? this.crystalMHz : 80) * 1e6) / this.baud))
        return reply([], this.registers[word(0)] ?? 0)
      case 0x06: {
        const answer = [...reply(), ...framed(Buffer.from("OHAI"))]
        this.mode = "stub"
        return answer
      }
      case 0xd2: {
        const data = flash.subarray(word(0), word(0) + word(1))
        const sectors = Array.from({ length: data.length / SECTOR }, (_, at) =>
          data.subarray(at * SECTOR, (at + 1) * SECTOR),
        )
        this.bytesRead += data.length
        const answer = [...reply(), ...sectors.flatMap(framed), ...framed(md5(data))]
        return this.lossy && this.baud > ROM_BAUD ? answer.toSpliced(6000, 30) : answer
      }
      case 0x10:
        this.writing = { start: word(3), packed: [] }
        flash.fill(0xff, word(3), word(3) + word(0))
        return reply()
      case 0x11: {
        const { start, packed } = this.writing
        packed.push(body.subarray(16))
        const data = inflateSync(Buffer.concat(packed), { finishFlush: constants.Z_SYNC_FLUSH })
        flash.set(data.subarray(0, this.failsAt - start), start)
        if (start + data.length <= this.failsAt) return reply()
        this.mode = "running"
        return null
      }
      case 0x13:
        return reply([...md5(flash.subarray(word(0), word(0) + word(1)))])
      default:
        return reply()
    }
  }
}

/** Gives a page a Web Serial with this board on its one port. */
export async function plugInto(profile, plugged) {
  await profile.exposeFunction("toBoard", (bytes) => {
    const answer = plugged().receive(bytes)
    return answer && Buffer.from(answer).toString("latin1")
  })
  await profile.exposeFunction("signalBoard", (signals) => plugged().setSignals(signals))
  await profile.addInitScript(() => {
    const newPort = () => ({
      getInfo: () => ({ usbVendorId: 0x10c4, usbProductId: 0xea60 }),
      setSignals: (signals) => signalBoard(signals),
      async open() {
        let incoming = null
        this.readable = new ReadableStream({
          start: (controller) => {
            incoming = controller
          },
        })
        this.writable = new WritableStream({
          write: async (bytes) => {
            const answer = await toBoard([...bytes])
            if (answer !== null) return incoming.enqueue(Uint8Array.from(answer, (letter) => letter.charCodeAt(0)))
            const lost = new DOMException("The device has been lost.", "NetworkError")
            incoming.error(lost)
            this.readable = this.writable = null
            throw lost
          },
        })
      },
      async close() {
        this.readable = this.writable = null
      },
    })
    Object.defineProperty(navigator, "serial", { value: { requestPort: async () => newPort() } })
  })
}
