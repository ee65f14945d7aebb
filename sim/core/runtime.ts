import { type BoardConfig, encodeConfig } from "./board-config"

/** The size of the flash store on every supported board. */
export const STORE_BYTES = 256 * 1024

// In the runtime's memory. The build refuses any version that these were not read from.
const RANDOM_STATE = 35008
const SELF = 88
const ARGUMENTS = 96
const SECTOR_BYTES = 4096
/** Assumed, for the calls that lead to the chip's register. */
const READ_PIN_INSTRUCTIONS = 60
/** It is compared without a sign. */
export const NO_LIMIT = -1
const INTEGER = 0xffffffff

export interface Host {
  /** Milliseconds since power came. */
  now(): number
  /** Returns 0, or -1 and -2 for a failed write and read. */
  i2c(address: number, written: Uint8Array, read: Uint8Array): number
  /** Each turn of the runtime's loop takes a frame from its queue. A pass ends with the first turn that finds none. */
  beginTurn(frame: Uint8Array | undefined): void
  /** After its frame, a turn lets each service do what is due. */
  beginTick(): void
  /** The program has run past the global `limit` of instructions. It must throw. */
  overrun(): void
  /** While the global `watching` is set: the program has set an object's field of this name. */
  setField?(name: string, isWhole: boolean): void
  log(line: string): void
  panic(): void
  setPinMode(gpio: number, mode: number): void
  /** Undefined unless it is an input. */
  readPin(gpio: number): number | undefined
  /** What `Math.randomInt` gives, unless that is left to chance. */
  fixedChance?(): number | undefined
  /** Asked before a fiber runs. True holds the pass there, until the next `runPass`. */
  mustHold(): boolean
  /** Called before each write and each erasing of a sector. A throw stands for a power cut. */
  changeFlash(erases: boolean): void
  /** It must throw. */
  standby(ms: number): void
  trace(event: number): void
  /** Without it there is no network. */
  socket?: {
    isAvailable(): boolean
    /** A negative port means TLS. */
    open(host: string, port: number): void
    /** Returns 0, or the runtime's error. */
    write(bytes: Uint8Array): number
    close(): void
  }
}

/** A turn of the loop runs the program twice: for the frame that it has taken, and in the tick of all services. */
export type Hold = "in a frame" | "in the tick"

type Call = (...args: number[]) => number
type Exports = Record<string, Call> &
  Record<
    "instructions" | "programRan" | "tracing" | "holding" | "watching" | "limit" | "boardConfig",
    WebAssembly.Global
  > & {
    memory: WebAssembly.Memory
  }

const text = { decoder: new TextDecoder(), encoder: new TextEncoder() }

/** One power-up of DeviceScript's own runtime. */
export class Runtime {
  /** What its clock reads at power-up. */
  static readonly FIRST_MS = 1
  readonly exports: Exports
  readonly bytes: Uint8Array
  readonly view: DataView
  private readonly scratch: number
  private isTickOwed = false

  constructor(module: WebAssembly.Module, store: Uint8Array, config: BoardConfig, host: Host) {
    const env: Record<string, (...args: number[]) => unknown> = {
      em_time_now: () => Runtime.FIRST_MS + host.now(),
      em_flash_size: () => STORE_BYTES,
      em_flash_load: (at) => this.bytes.set(store, at),
      em_send_frame: () => {},
      em_print_dmesg: (at) => host.log(this.textAt(at)),
      em_deploy_handler: () => {},
      _jd_tcpsock_is_available: () => host.socket?.isAvailable(),
      _jd_tcpsock_new: (name, port) => host.socket?.open(this.textAt(name), port),
      _jd_tcpsock_write: (at, length) => host.socket?.write(this.bytes.slice(at, at + length)),
      _jd_tcpsock_close: () => host.socket?.close(),
      _devs_panic_handler: () => host.panic(),
      emscripten_memcpy_big: (to, from, length) => {
        this.bytes.copyWithin(to, from, from + length)
        // What the runtime's own loop for shorter copies would have taken.
        this.exports.instructions.value += length >> 1
      },
    }
    for (const { name } of WebAssembly.Module.imports(module)) {
      env[name] ??= (): never => {
        throw new Error(`The runtime called ${name}, which the virtual handheld does not offer`)
      }
    }
    const hooks = {
      i2c: (context: number) => this.transact(context, host),
      trace: (event: number) => host.trace(event),
      setPinMode: (context: number) =>
        host.setPinMode(this.gpioAt(context + SELF), this.exports.devs_arg_int(context, 0)),
      readPin: (result: number, pin: number) => {
        const level = host.readPin(this.gpioAt(pin))
        this.view.setUint32(result, level ?? 0, true)
        this.view.setUint32(result + 4, level === undefined ? 0 : INTEGER, true)
        this.exports.instructions.value += READ_PIN_INSTRUCTIONS
      },
      afterChance: (context: number) => {
        const value = host.fixedChance?.()
        if (value !== undefined) this.exports.devs_ret_int(context, value)
      },
      beginTurn: (at: number) => host.beginTurn(at ? this.bytes.subarray(at, at + 12 + this.bytes[at + 2]) : undefined),
      beginTick: () => {
        if (this.exports.holding.value) this.isTickOwed = true
        else host.beginTick()
      },
      overrun: () => host.overrun(),
      setField: (name: number, value: number) =>
        this.unmetered(() =>
          host.setField?.(text.decoder.decode(this.bufferAt(name)), this.u32(value + 4) === INTEGER),
        ),
      beforeFiber: () => {
        if (host.mustHold()) this.exports.holding.value = 1
      },
      writeFlash: (to: number, from: number, length: number) => {
        host.changeFlash(false)
        for (let at = 0; at < length; at++) this.bytes[to + at] &= this.bytes[from + at]
      },
      eraseFlash: (at: number) => {
        host.changeFlash(true)
        this.bytes.fill(0xff, at, at + SECTOR_BYTES)
      },
      standby: (ms: number) => host.standby(ms >>> 0),
    }
    this.exports = new WebAssembly.Instance(module, { env, wasi_snapshot_preview1: env, host: hooks })
      .exports as Exports
    this.bytes = new Uint8Array(this.exports.memory.buffer)
    this.view = new DataView(this.exports.memory.buffer)
    this.exports.limit.value = NO_LIMIT
    this.exports.__wasm_call_ctors()
    this.scratch = this.exports.malloc(256)
    const encoded = encodeConfig(config)
    this.exports.boardConfig.value = this.exports.malloc(encoded.length)
    this.bytes.set(encoded, this.exports.boardConfig.value)
    this.exports.jd_em_init()
  }

  /** Looking into the program must cost it no modelled time. */
  unmetered<T>(look: () => T): T {
    const { instructions } = this.exports
    const before = instructions.value
    const result = look()
    instructions.value = before
    return result
  }

  /** A pin is an object whose first field is its number. */
  private gpioAt(value: number): number {
    return this.u32(this.u32(this.u32(value) + 12) + 8)
  }

  /** Runs the loop, from its start or from where it was held. Returns where it is held now, if it is. */
  runPass(from?: Hold): Hold | undefined {
    const { holding, jd_em_process, devs_fiber_poke, jd_services_tick, tx_process } = this.exports
    holding.value = 0
    this.isTickOwed = false
    if (from) {
      devs_fiber_poke(this.context)
      if (from === "in a frame") jd_services_tick()
      tx_process()
    } else jd_em_process()
    return holding.value ? (this.isTickOwed ? "in a frame" : "in the tick") : undefined
  }

  private transact(context: number, host: Host): void {
    const { devs_arg_int, devs_ret_int } = this.exports
    const argument = (index: number): Uint8Array => this.bufferAt(context + ARGUMENTS + 8 * index)
    devs_ret_int(context, host.i2c(devs_arg_int(context, 0), argument(1), argument(2)))
  }

  /** The bytes of the Buffer or string whose value lies at an address; none for other values. */
  bufferAt(address: number): Uint8Array {
    const data = this.exports.devs_bufferish_data(this.context, address, this.scratch)
    return this.bytes.subarray(data, data && data + this.u32(this.scratch))
  }

  textAt(address: number): string {
    return text.decoder.decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)))
  }

  u32(address: number): number {
    return this.view.getUint32(address, true)
  }

  /** The running program's `devs_ctx_t`, or 0. */
  get context(): number {
    return this.exports.devsmgr_get_ctx()
  }

  get store(): Uint8Array {
    const base = this.exports.flash_base_addr()
    return this.bytes.subarray(base, base + STORE_BYTES)
  }

  /** All the memory that is in use. Between two passes it is the whole state of the runtime. */
  get memory(): Uint8Array {
    return this.bytes.subarray(0, this.exports.sbrk(0))
  }

  /** An ESP32 seeds `Math.random` from hardware; this build would always start alike. */
  seedRandom(seed: number): void {
    this.view.setUint32(RANDOM_STATE, seed || 1, true)
  }

  private withCopy<T>(data: Uint8Array, use: (address: number) => T): T {
    const address = this.exports.malloc(data.length)
    this.bytes.set(data, address)
    const result = use(address)
    this.exports.free(address)
    return result
  }

  /** Puts a program into the store, as a deploy over USB would. Saves stay. */
  deploy(bytecode: Uint8Array): void {
    const error = this.withCopy(bytecode, (address) => this.exports.jd_em_devs_deploy(address, bytecode.length))
    if (error) throw new Error(`The runtime refused the firmware (error ${error})`)
  }

  writeSetting(key: string, value: Uint8Array): void {
    this.bytes.set(text.encoder.encode(`${key}\0`), this.scratch)
    this.withCopy(value, (address) => this.exports.jd_settings_set_bin(this.scratch, address, value.length))
  }

  raiseSocketEvent(event: number, bytes: Uint8Array): void {
    this.withCopy(bytes, (address) => this.exports.jd_em_tcpsock_on_event(event, address, bytes.length))
  }

  /** Takes a Jacdac frame, and fills in its checksum. */
  receive(frame: Uint8Array): void {
    this.bytes.set(frame, this.scratch)
    this.exports.jd_compute_crc(this.scratch)
    this.exports.jd_em_frame_received(this.scratch)
  }
}
