import type { Status } from "../../src/console/status"
import type { Fields } from "../../src/shell/migration"
import { type Symbols, sourceAt } from "./build"
import type { Runtime } from "./runtime"

// Offsets into the runtime's structures, from its C headers: devs_ctx_t, then heap objects.
const CONTEXT = { globals: 0, stack: 88, image: 228, currentCall: 232, collector: 288 }
const CALL = { pc: 4, caller: 12, function: 16 }
/** Of an object and of an array. */
const ITEMS = { count: 8, data: 12 }
const TAG = { free: 1, array: 3, map: 4, buffer: 5, string: 6, longString: 12 }
const HANDLE = { special: 0, staticFunction: 3, staticBytes: 4, object: 8, closure: 9 }
/** Of the program's own bytes, those of kind 0 are `hex` literals, and the others texts. */
const STRING_KIND_SHIFT = 14
const UTF8 = new TextDecoder()
const INTEGER = 0xffffffff
const UNDEFINED = 0n
const SPECIALS = new Map<number, unknown>([
  [1, false],
  [2, Number.NaN],
  [3, null],
  [0x40, true],
  [0x42, Number.POSITIVE_INFINITY],
  [0x43, Number.NEGATIVE_INFINITY],
])
/** Stands for any of the program's functions. */
const FUNCTION = (): void => {}
const MOST_CALLS = 32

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
  due: ["opened", "state", "due"],
  phase: ["opened", "state", "phase"],
  time: ["opened", "state", "time"],
  unsaved: ["opened", "unsaved"],
  roundPicture: ["drawnAhead", "picture"],
  seat: ["consoleStatus", "seat"],
  settings: ["systemSettings"],
  frame: ["frameBytes"],
  kitPicture: ["pictureBytes"],
  font: ["GLYPHS"],
  hostedGame: ["hosted", "game"],
  hostedState: ["hosted", "scorer", "state"],
  hosted: ["hosted"],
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

  private get context(): number {
    return this.runtime.unmetered(() => this.runtime.context)
  }

  /** 0 if it is not there. A game's variables may have the same names: they follow the console's, and precede the scorer's. */
  private addressOf([global, ...fields]: string[]): number {
    const { runtime } = this
    const index = this.symbols.globals[global === "hosted" ? "lastIndexOf" : "indexOf"](global)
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
    const data = runtime.u32(object + ITEMS.data)
    const fields = new Map<string, number>()
    for (let i = 0; i < runtime.view.getUint16(object + ITEMS.count, true); i++) {
      fields.set(UTF8.decode(runtime.bufferAt(data + 16 * i)), data + 16 * i + 8)
    }
    return fields
  }

  /** The addresses of the values in an object or an array. */
  private contentsOf(address: number): [string | number, number][] {
    const { runtime } = this
    if (this.tagAt(address) === TAG.map) return [...this.fieldAddresses(address)]
    const array = runtime.u32(address)
    const length = runtime.view.getUint16(array + ITEMS.count, true)
    return Array.from({ length }, (_, index) => [index, runtime.u32(array + ITEMS.data) + 8 * index])
  }

  /** An object that is met twice is copied once. */
  private decode(address: number, copies = new Map<number, object>()): unknown {
    const { runtime } = this
    if (!address) return undefined
    const low = runtime.u32(address)
    const high = runtime.u32(address + 4)
    if (high === INTEGER) return low | 0
    if (high >>> 20) return runtime.view.getFloat64(address, true)
    const handle = high & 15
    if (handle === HANDLE.special) return SPECIALS.get(low)
    if (handle === HANDLE.staticFunction || handle >= HANDLE.closure) return FUNCTION
    const tag = this.tagAt(address)
    const isStatic = handle === HANDLE.staticBytes
    if (tag === TAG.buffer || (isStatic && low >> STRING_KIND_SHIFT === 0)) return runtime.bufferAt(address).slice()
    if (isStatic || tag === TAG.string || tag === TAG.longString) return UTF8.decode(runtime.bufferAt(address))
    if (tag !== TAG.map && tag !== TAG.array) return undefined
    if (copies.has(low)) return copies.get(low)
    const copy = tag === TAG.array ? [] : {}
    copies.set(low, copy)
    for (const [name, at] of this.contentsOf(address)) {
      if (name !== "__proto__") Object.assign(copy, { [name]: this.decode(at, copies) })
    }
    return copy
  }

  /** Numbers, booleans and Buffers can be changed where they lie. Nothing can be added. */
  private encode(address: number, value: unknown, name: string, done = new Set<unknown>()): void {
    const { view } = this.runtime
    const old = this.decode(address)
    const special = [...SPECIALS].find(([, each]) => Object.is(each, value))?.[0]
    if (Object.is(old, value) || done.has(value)) return
    if (special !== undefined) view.setBigUint64(address, BigInt(special), true)
    else if (typeof value === "number" && value !== (value | 0)) view.setFloat64(address, value, true)
    else if (typeof value === "number") view.setBigUint64(address, (BigInt(INTEGER) << 32n) | BigInt(value >>> 0), true)
    else if (value instanceof Uint8Array) this.runtime.bufferAt(address).set(value)
    else if (typeof value !== "object" || !old || (Array.isArray(value) && (old as []).length < value.length))
      throw new Error(
        `From outside, ${name} cannot become ${JSON.stringify(value)}: only numbers and booleans can change`,
      )
    else {
      done.add(value)
      if (Array.isArray(value)) view.setUint16(this.runtime.u32(address) + ITEMS.count, value.length, true)
      for (const [key, at] of this.contentsOf(address)) this.encode(at, (value as Fields)[key], `${name}.${key}`, done)
    }
  }

  /** What the console says of itself. Until a program runs, that it is booting. */
  get status(): Summary {
    return this.runtime.unmetered(() => {
      const at = this.addressOf(["consoleStatus"])
      if (!at || this.tagAt(at) !== TAG.map) return BOOTING
      const fields = this.fieldAddresses(at).set("unsaved", this.addressOf(PATHS.unsaved))
      const entries = Object.keys(BOOTING).map((name) => [name, this.decode(fields.get(name) ?? 0) ?? false])
      return Object.fromEntries(entries)
    })
  }

  /** A copy of one of the console's values: a number, boolean, string, Buffer, or an object of those. */
  read<T>(name: Name): T {
    return this.runtime.unmetered(() => this.decode(this.addressOf(PATHS[name]))) as T
  }

  /** Overwrites the fields of the open round's state. */
  write(name: "activeState", fields: object): void {
    this.runtime.unmetered(() => {
      const picture = this.addressOf(PATHS.roundPicture)
      if (picture) this.runtime.view.setBigUint64(picture, UNDEFINED, true)
      this.encode(this.addressOf(PATHS[name]), fields, "state")
    })
  }

  /** While the program runs: the program counter of each call, from the innermost out. */
  stack(): number[] {
    const { runtime } = this
    const stack: number[] = []
    for (let call = runtime.u32(this.context + CONTEXT.currentCall); call && stack.length < MOST_CALLS; ) {
      stack.push(runtime.view.getUint16(call + CALL.pc, true) - 1)
      call = runtime.u32(call + CALL.caller)
    }
    return stack
  }

  /** While tracing a call: the name and the place of the function, unless it is native, and its arguments. */
  pendingCall(): { name: string | undefined; source: () => string; argument: (index: number) => unknown } {
    const stack = this.context + CONTEXT.stack
    const handle = this.runtime.u32(stack + 4)
    const index = handle === HANDLE.staticFunction ? this.runtime.u32(stack) : handle >> 4
    return {
      name: handle === HANDLE.staticFunction || handle & 8 ? this.symbols.functions[index]?.name : undefined,
      source: () => sourceAt(this.symbols, this.symbols.functions[index].start + 1),
      argument: (index) => this.runtime.unmetered(() => this.decode(stack + 8 + 8 * index)),
    }
  }

  private functionOf(call: number): string {
    const { runtime } = this
    const image = runtime.u32(this.context + CONTEXT.image)
    return this.symbols.functions[(runtime.u32(call + CALL.function) - image - runtime.u32(image + 32)) / 16].name
  }

  /** While tracing: the function that has been running, or undefined for the runtime itself. */
  currentFunction(): string | undefined {
    const call = this.runtime.u32(this.context + CONTEXT.currentCall)
    return call ? this.functionOf(call) : undefined
  }

  /** The heap as a collection would leave it, in bytes. It is put back, so that the run stays the same. */
  heap(): { live: number; freeBlocks: number[] } {
    const { runtime } = this
    return this.runtime.unmetered(() => {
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
