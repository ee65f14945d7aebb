import type { Status } from "../../src/console/status"
import type { Fields } from "../../src/shell/migration"
import { type Symbols, sourceAt } from "./build"
import type { Runtime } from "./runtime"

// Offsets into the runtime's structures, from its C headers: devs_ctx_t, then heap objects.
const CONTEXT = { globals: 0, stack: 88, image: 228, currentCall: 232, collector: 288 }
const CALL_FUNCTION = 16
const TAG = { free: 1, map: 4, buffer: 5, string: 6 }
const HANDLE = { special: 0, staticFunction: 3, staticBytes: 4, object: 8 }
/** Of the program's own bytes, those of kind 0 are `hex` literals, and the others texts. */
const STRING_KIND_SHIFT = 14
const UTF8 = new TextDecoder()
const INTEGER = 0xffffffff
const UNDEFINED = 0n
const FALSE = 1
const TRUE = 0x40

export type { Fields }

export type Summary = Pick<Status, "waiting" | "screen" | "power" | "panelLost" | "online"> & { unsaved: boolean }
const BOOTING: Summary = {
  waiting: false,
  screen: "boot",
  unsaved: false,
  power: "on",
  panelLost: false,
  online: false,
}
/** Where the things lie that can be read: a global variable, and the fields that lead on from it. */
const PATHS = {
  activeGame: ["opened", "game"],
  activeState: ["opened", "state"],
  unsaved: ["opened", "unsaved"],
  roundPicture: ["drawnAhead", "picture"],
  seat: ["consoleStatus", "seat"],
  settings: ["systemSettings"],
  frame: ["frameBytes"],
  font: ["GLYPHS"],
}
type Name = keyof typeof PATHS

/**
 * Reads and writes the running program's variables from outside, as a debugger would. So tests
 * and benchmarks need no probe in the firmware, and run the very bytecode that is flashed.
 */
export class Inspector {
  constructor(
    private readonly runtime: Runtime,
    private readonly symbols: Symbols,
  ) {}

  /** Looking must cost the firmware no modelled time. */
  private unmetered<T>(look: () => T): T {
    const { instructions } = this.runtime.exports
    const before = instructions.value
    const result = look()
    instructions.value = before
    return result
  }

  private get context(): number {
    return this.unmetered(() => this.runtime.context)
  }

  /** 0 if it is not there. The console's variables are numbered before a game's, which may have the same names. */
  private addressOf([global, ...fields]: string[]): number {
    const { runtime } = this
    const index = this.symbols.globals.indexOf(global)
    if (!runtime.context || index < 0) return 0
    const fieldOf = (at: number, field: string): number =>
      (at && this.tagAt(at) === TAG.map && this.fieldAddresses(at).get(field)) || 0
    return fields.reduce(fieldOf, runtime.u32(runtime.context + CONTEXT.globals) + 8 * index)
  }

  /** The kind of heap object that a value points at, if it does. */
  private tagAt(address: number): number | false {
    const { runtime } = this
    return runtime.u32(address + 4) === HANDLE.object && runtime.bytes[runtime.u32(address) + 3] & 15
  }

  /** The addresses of an object's values, by field name. */
  private fieldAddresses(address: number): Map<string, number> {
    const { runtime } = this
    const object = runtime.u32(address)
    const data = runtime.u32(object + 12)
    const fields = new Map<string, number>()
    for (let i = 0; i < runtime.view.getUint16(object + 8, true); i++) {
      fields.set(String.fromCharCode(...runtime.bufferAt(data + 16 * i)), data + 16 * i + 8)
    }
    return fields
  }

  private decode(address: number): unknown {
    const { runtime } = this
    if (!address) return undefined
    const low = runtime.u32(address)
    const high = runtime.u32(address + 4)
    if (high === INTEGER) return low | 0
    if (high >>> 20) return runtime.view.getFloat64(address, true)
    const handle = high & 15
    if (handle === HANDLE.special) return low === TRUE ? true : low === FALSE ? false : undefined
    const tag = this.tagAt(address)
    const isStaticBuffer = handle === HANDLE.staticBytes && low >> STRING_KIND_SHIFT === 0
    if ((handle === HANDLE.staticBytes && !isStaticBuffer) || tag === TAG.string)
      return UTF8.decode(runtime.bufferAt(address))
    if (tag === TAG.buffer || isStaticBuffer) return runtime.bufferAt(address).slice()
    if (tag === TAG.map) {
      return Object.fromEntries(Array.from(this.fieldAddresses(address), ([name, at]) => [name, this.decode(at)]))
    }
    return undefined
  }

  /** What the console says of itself. Until a program runs, that it is booting. */
  get status(): Summary {
    return this.unmetered(() => {
      const at = this.addressOf(["consoleStatus"])
      if (!at || this.tagAt(at) !== TAG.map) return BOOTING
      const fields = this.fieldAddresses(at).set("unsaved", this.addressOf(PATHS.unsaved))
      const entries = Object.keys(BOOTING).map((name) => [name, this.decode(fields.get(name) ?? 0) ?? false])
      return Object.fromEntries(entries)
    })
  }

  /** A copy of one of the console's values: a number, boolean, string, Buffer, or an object of those. */
  read<T>(name: Name): T {
    return this.unmetered(() => this.decode(this.addressOf(PATHS[name]))) as T
  }

  /** Overwrites the fields of the open round's state. */
  write(name: "activeState", fields: Fields): void {
    const { view } = this.runtime
    this.unmetered(() => {
      const picture = this.addressOf(PATHS.roundPicture)
      if (picture) view.setBigUint64(picture, UNDEFINED, true)
      for (const [field, address] of this.fieldAddresses(this.addressOf(PATHS[name]))) {
        const value = fields[field]
        if (typeof value === "object") this.runtime.bufferAt(address).set(value)
        else {
          view.setInt32(address, typeof value === "number" ? value : value ? TRUE : FALSE, true)
          view.setUint32(address + 4, typeof value === "number" ? INTEGER : 0, true)
        }
      }
    })
  }

  /** While tracing a call: the name and the place of the function, unless it is native, and its arguments. */
  pendingCall(): { name: string | undefined; source: () => string; argument: (index: number) => unknown } {
    const stack = this.context + CONTEXT.stack
    const handle = this.runtime.u32(stack + 4)
    const index = handle === HANDLE.staticFunction ? this.runtime.u32(stack) : handle >> 4
    return {
      name: handle === HANDLE.staticFunction || handle & 8 ? this.symbols.functions[index]?.name : undefined,
      source: () => sourceAt(this.symbols, this.symbols.functions[index].start + 1),
      argument: (index) => this.unmetered(() => this.decode(stack + 8 + 8 * index)),
    }
  }

  private functionOf(call: number): string {
    const { runtime } = this
    const image = runtime.u32(this.context + CONTEXT.image)
    return this.symbols.functions[(runtime.u32(call + CALL_FUNCTION) - image - runtime.u32(image + 32)) / 16].name
  }

  /** While tracing: the function that has been running, or undefined for the runtime itself. */
  currentFunction(): string | undefined {
    const call = this.runtime.u32(this.context + CONTEXT.currentCall)
    return call ? this.functionOf(call) : undefined
  }

  /** The heap as a collection would leave it, in bytes. It is put back, so that the run stays the same. */
  heap(): { live: number; freeBlocks: number[] } {
    const { runtime } = this
    return this.unmetered(() => {
      const heap = { live: 0, freeBlocks: [] as number[] }
      if (!runtime.context) return heap
      const collector = runtime.u32(runtime.context + CONTEXT.collector)
      const chunk = runtime.u32(collector + 4)
      const end = runtime.u32(chunk + 4)
      const before = runtime.bytes.slice(collector, end)
      runtime.exports.devs_gc(collector)
      for (let block = chunk + 8; block < end; ) {
        const size = 4 * (runtime.u32(block) & 0xffffff)
        if ((runtime.bytes[block + 3] & 15) === TAG.free) heap.freeBlocks.push(size)
        else heap.live += size
        block += size
      }
      runtime.bytes.set(before, collector)
      return heap
    })
  }
}
