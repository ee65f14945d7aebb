import { toHex } from "@exodus/bytes/hex.js"
import { md5 } from "@noble/hashes/legacy"
import { ESPLoader, Transport } from "esptool-js"
import { CONFIG } from "../esp-image"
import { BAUDS, type Connection, crystalIn, type Part, revisionIn, SLOWING_DOWN } from "../install"

const ANSWER_MS = 3000
const CLOSE_MS = 1000
/** A pulse on the chip's enable pin, with BOOT left alone. The library's own hard reset only ends such a pulse. */
const RESET = "D0|R1|W100|R0"
const UNREACHABLE = "Cannot reach the board. Close any serial monitor, and hold BOOT while you plug it in"
const BROKE_OFF = "The connection broke off. Check the cable"

interface Watcher {
  /** Gets shares from 0 to 1. */
  progress(share: number): void
  tell(line: string): void
}

/** A board's boot loader on Web Serial. What fails at the fast rate is done again at the slow one. */
class Loader {
  /** What the library has said. It reads the crystal before it starts its own program, which changes the clocks. */
  report = ""
  private baudrate = BAUDS.fast
  private open?: ESPLoader

  constructor(
    private readonly port: SerialPort,
    private readonly watcher: Watcher,
  ) {}

  async run<T>(work: (loader: ESPLoader) => Promise<T>): Promise<T> {
    try {
      return await work(this.open ?? (await this.connect()))
    } catch (error) {
      const wasReached = this.report.includes("MAC")
      if (!wasReached || this.baudrate === BAUDS.slow) {
        throw new Error(`${wasReached ? BROKE_OFF : UNREACHABLE} (${(error as Error).message.replace(/\.$/, "")}).`)
      }
      this.watcher.tell(SLOWING_DOWN)
      this.baudrate = BAUDS.slow
      await this.close()
      return this.run(work)
    }
  }

  /** After a write that failed, the library waits for ever for a lock that it holds itself. */
  async close(): Promise<void> {
    const closed = this.open?.transport.disconnect().catch(() => {})
    this.open = undefined
    await Promise.race([closed, new Promise((resolve) => setTimeout(resolve, CLOSE_MS))])
  }

  private async connect(): Promise<ESPLoader> {
    const note = (text: string): void => {
      this.report += `${text}\n`
    }
    const terminal = { clean: (): void => {}, write: note, writeLine: note }
    this.open = new ESPLoader({ transport: new Transport(this.port), baudrate: this.baudrate, terminal })
    this.open.FLASH_READ_TIMEOUT = ANSWER_MS
    await this.open.main()
    return this.open
  }
}

/** Reaches a board through Web Serial for as long as `work` takes. */
export async function withBoard<T>(
  port: SerialPort,
  watcher: Watcher,
  work: (connection: Connection) => Promise<T>,
): Promise<T> {
  const board = new Loader(port, watcher)
  const release = (): Promise<void> => board.run((loader) => loader.after("custom_reset", false, RESET))

  const read = ({ offset, bytes }: Part): Promise<Uint8Array> =>
    board.run(async (loader) => {
      const data = await loader.readFlash(offset, bytes, (_, done) => watcher.progress(done / bytes))
      // The chip ends with a digest, which the library leaves unread.
      if (toHex(await loader.transport.read(ANSWER_MS)) !== toHex(md5(data)))
        throw new Error("what was read is damaged")
      return data
    })

  async function write(address: number, data: Uint8Array): Promise<void> {
    await board.run((loader) =>
      loader.writeFlash({
        fileArray: [{ address, data }],
        flashMode: "keep",
        flashFreq: "keep",
        flashSize: "keep",
        eraseAll: false,
        compress: true,
        calculateMD5Hash: (image) => toHex(md5(image)),
        reportProgress: (_, done, all) => watcher.progress(done / all),
      }),
    )
    await release()
  }

  try {
    const identity = await board.run(async (loader) => ({
      chipName: loader.chip.CHIP_NAME,
      mac: await loader.chip.readMac(loader),
    }))
    const facts = { revision: revisionIn(board.report), crystalMHz: crystalIn(board.report) }
    return await work({ ...identity, ...facts, config: await read(CONFIG), read, write, release })
  } finally {
    await board.close()
  }
}
