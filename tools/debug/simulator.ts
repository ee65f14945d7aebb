import { EventEmitter } from "node:events"
import type { Build } from "../../sim/core/build"
import { KEY_NAMES, type KeyName } from "../../sim/core/controls"
import { Fingers } from "../../sim/core/fingers"
import { STEP_MS } from "../../sim/core/handheld"
import { STORE_BYTES } from "../../sim/core/runtime"
import type { Saves } from "../../sim/core/saves"
import { ANNOUNCE_MS, announcement, gamepadReading, type Tone, toneIn } from "../../sim/core/services"
import { makeStore, readSaves } from "../../sim/core/store"
import { devicescript, type JacdacBus, type StockRuntime } from "../devicescript"

const LARGE_FRAME = 0xff
const TOPIC_AT = 16
/** The runtime's lines for what a program prints or throws begin with these signs. */
const PROGRAM_LINE = /^[>*!?#] /

interface Events {
  frame: [columns: Uint8Array]
  tone: [Tone]
  log: [line: string]
  save: [Saves]
}

/** DeviceScript's simulator as it comes, on the real clock, with a board's buttons. A process can have only one. */
export class Simulator extends EventEmitter<Events> {
  readonly fingers = new Fingers(this)
  /** The debugger talks to the runtime on this. */
  readonly bus: JacdacBus = new (devicescript().JDBus)([], { client: true, disableRoleManager: true })
  /** While the program stands at a breakpoint it would miss a key's release, so keys wait. */
  isSuspended = (): boolean => false
  private readonly closed = new Set<KeyName>()
  private runtime?: StockRuntime

  get time(): number {
    return performance.now()
  }

  setKey(key: KeyName, down: boolean): void {
    if (down) this.closed.add(key)
    else this.closed.delete(key)
  }

  /** Starts it with this firmware and these saves. Later runs keep the saves that it has. */
  async run(build: Build, saves: Saves): Promise<void> {
    if (this.runtime) {
      this.runtime.devsDeploy(build.bytecode)
      return
    }
    const { bus } = this
    const { devsFactory, crc } = devicescript()
    const runtime = Object.assign(await devsFactory(), {
      flashSize: STORE_BYTES,
      flashLoad: () => makeStore(build, saves),
      flashSave: (store: Uint8Array) => this.emit("save", readSaves(store)),
      dmesg: (line: string) => PROGRAM_LINE.test(line) && this.emit("log", line.slice(2)),
      sendPacket: (frame: Uint8Array) => this.takeFrame(frame),
    })
    this.runtime = runtime
    bus.on("frameSend", (frame: Uint8Array) => runtime.handlePacket(frame))
    bus.start()
    runtime.devsStart()
    const send = (frame: Uint8Array): void => {
      new DataView(frame.buffer).setUint16(0, crc(frame.subarray(2)), true)
      runtime.handlePacket(frame)
    }
    let sent = 0
    const sendKeys = (again: boolean): void => {
      if (this.isSuspended()) return
      this.fingers.lift()
      const closed = KEY_NAMES.reduce((bits, key, place) => bits | (Number(this.closed.has(key)) << place), 0)
      if (again || closed !== sent) send(gamepadReading(closed))
      sent = closed
    }
    const announce = (): void => {
      send(announcement(true))
      // One that was sent just as the program stopped was lost.
      sendKeys(true)
    }
    announce()
    setInterval(announce, ANNOUNCE_MS)
    setInterval(() => sendKeys(false), STEP_MS)
  }

  private takeFrame(frame: Uint8Array): void {
    const tone = toneIn(frame)
    if (frame[2] === LARGE_FRAME) this.emit("frame", frame.subarray(frame.indexOf(0, TOPIC_AT) + 1))
    else if (tone) this.emit("tone", tone)
    // The runtime must finish its pass before it hears the answer.
    else queueMicrotask(() => this.bus.processFrame(frame, "simulator"))
  }
}
