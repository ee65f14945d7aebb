export const WIDTH = 128
export const HEIGHT = 64
const PAGES = HEIGHT / 8
export const PICTURE_BYTES = WIDTH * PAGES
const UPSIDE_DOWN = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number.parseInt([...byte.toString(2).padStart(8, "0")].reverse().join(""), 2),
)

/** Row by row, 1 for a lit pixel. A picture has a byte for each column of each strip of 8 rows, the top row in bit 0. */
export function pixelsOf(picture: Uint8Array): Uint8Array {
  const pixels = new Uint8Array(WIDTH * HEIGHT)
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) pixels[y * WIDTH + x] = (picture[(y >> 3) * WIDTH + x] >> (y & 7)) & 1
  }
  return pixels
}

export const CHIPS = ["ssd1306", "sh1106"] as const
export type Chip = (typeof CHIPS)[number]

/** The firmware sent what the chip's datasheet forbids, leaves open, or this model cannot show. */
export class PanelViolation extends Error {}

/** A command that takes an argument, and which arguments make sense on a 128x64 module. */
type Arguments = Record<number, (value: number) => boolean>

const COMMON_ARGUMENTS: Arguments = {
  0x81: () => true, // contrast
  0xa8: (rows) => rows === 63, // multiplex ratio
  0xd3: (offset) => offset === 0, // display offset
  0xd5: () => true, // clock
  0xd9: (phases) => phases > 15 && (phases & 15) > 0, // pre-charge: 0 clocks is invalid
  0xda: (pins) => pins === 0x12, // COM pins
}

const MODELS: Record<Chip, { columns: number; id: number; plain: number[]; withArgument: Arguments }> = {
  ssd1306: {
    columns: 128,
    id: 6,
    plain: [0x2e, 0x40, 0xa4, 0xa6, 0xe3],
    withArgument: {
      ...COMMON_ARGUMENTS,
      0x20: (mode) => mode < 3, // addressing mode
      0x8d: (pump) => pump === 0x10 || pump === 0x14, // charge pump
      0xad: (reference) => reference === 0x20 || reference === 0x30, // current reference, on later revisions
      0xdb: (level) => [0x00, 0x20, 0x30].includes(level), // deselect level
    },
  },
  sh1106: {
    columns: 132,
    id: 8,
    plain: [0x30, 0x31, 0x32, 0x33, 0x40, 0xa4, 0xa6, 0xe3],
    withArgument: {
      ...COMMON_ARGUMENTS,
      0xad: (converter) => converter === 0x8a || converter === 0x8b, // DC-DC converter
      0xdb: () => true, // deselect level
    },
  },
}

const VERTICAL_MODE = 1
const PAGE_MODE = 2
const WINDOW_COMMANDS = [0x21, 0x22]
const hex = (byte: number): string => `0x${byte.toString(16).padStart(2, "0")}`

/** A strict model of a 128x64 OLED module from power-up, which knows only I2C bytes. */
export class Panel {
  contrast: number
  /** Goes up whenever the picture may have changed. */
  revision = 0
  private readonly ram: Uint8Array
  private on = false
  private pump: boolean
  private mode = PAGE_MODE
  private mirroredColumns = false
  private mirroredRows = false
  page = 0
  private column = 0
  /** Where an SSD1306's pointer returns to from the last column. */
  private startColumn = 0
  /** The high nibble last set; `column` may have counted past it. */
  private highNibble = 0
  private columnIsKnown = true
  private readonly window = { column: [0, WIDTH - 1], page: [0, 7] }
  private readonly windowBytes: number[] = []
  private awaitingArgument: number | undefined
  /** Commands that a cut transfer left to take whatever came next as their argument. */
  private readonly spoilt = new Set<number>()
  private wasCut = false
  /** The last write ended in data, not in a command. */
  dataSelected = false

  constructor(
    readonly chip: Chip,
    noise: () => number,
  ) {
    this.contrast = chip === "sh1106" ? 0x80 : 0x7f
    this.ram = Uint8Array.from({ length: this.model.columns * 8 }, noise)
    this.pump = chip === "sh1106"
  }

  private get model(): (typeof MODELS)[Chip] {
    return MODELS[this.chip]
  }

  get lit(): boolean {
    return this.on && this.pump
  }

  private refuse(what: string): never {
    throw new PanelViolation(`${this.chip.toUpperCase()}: ${what}`)
  }

  /** One write transaction, without its address byte. */
  write(bytes: Uint8Array): void {
    this.revision++
    for (let at = 0; at < bytes.length; ) {
      const control = bytes[at++]
      if (control & 0x3f) this.refuse(`${hex(control)} is no control byte`)
      this.dataSelected = (control & 0x40) !== 0
      const end = control & 0x80 ? Math.min(at + 1, bytes.length) : bytes.length
      for (; at < end; at++) {
        if (this.dataSelected) this.store(bytes[at])
        else this.command(bytes[at])
      }
    }
  }

  /** The last write broke off. A command in it still waits for its argument. */
  cut(): void {
    this.wasCut = this.awaitingArgument !== undefined
  }

  readStatus(): number {
    if (this.dataSelected) this.refuse("a read after data would give RAM, not the status")
    return (this.on ? 0 : 0x40) | this.model.id
  }

  private store(byte: number): void {
    const { columns } = this.model
    if (this.awaitingArgument !== undefined)
      this.refuse(`data in place of the argument of ${hex(this.awaitingArgument)}`)
    if (!this.columnIsKnown) this.refuse("half a column address was set after the other half had counted on")
    if (this.column >= columns) {
      if (this.chip === "sh1106") this.refuse(`data beyond column ${columns - 1}`)
      this.column = this.startColumn % columns
    }
    // On an SSD1306 the remap acts as data is written, so what is already in RAM stays where it is.
    const reversed = this.chip === "ssd1306" && !this.mirroredColumns
    this.ram[this.page * columns + (reversed ? columns - 1 - this.column : this.column)] = byte
    if (this.mode === PAGE_MODE) this.column++
    else this.advanceInWindow()
  }

  private advanceInWindow(): void {
    const order = this.mode === VERTICAL_MODE ? (["page", "column"] as const) : (["column", "page"] as const)
    for (const axis of order) {
      const [first, last] = this.window[axis]
      const wraps = this[axis] >= last
      this[axis] = wraps ? first : this[axis] + 1
      if (!wraps) return
    }
  }

  /** Takes a byte of the SSD1306's commands for a window: the command, the first, the last. */
  private windowCommand(byte: number): void {
    if (this.mode === PAGE_MODE) this.refuse(`${hex(byte)} is not valid in page mode`)
    if (this.windowBytes.push(byte) < 3) return
    const [command, first, last] = this.windowBytes.splice(0)
    const axis = command === WINDOW_COMMANDS[0] ? "column" : "page"
    if (first > last || last >= (axis === "page" ? 8 : WIDTH))
      this.refuse(`${first} to ${last} is no range of ${axis}s`)
    this.window[axis] = [first, last]
    this[axis] = first
  }

  private command(byte: number): void {
    const pending = this.awaitingArgument
    this.awaitingArgument = undefined
    if (byte === 0xaf && pending === undefined && this.spoilt.size) this.refuse("switched on with a spoilt setting")
    if (pending !== undefined) this.argument(pending, byte)
    else if (this.windowBytes.length || (this.chip === "ssd1306" && WINDOW_COMMANDS.includes(byte)))
      this.windowCommand(byte)
    else if (byte in this.model.withArgument) this.awaitingArgument = byte
    else if (byte < 0x20 || byte >> 3 === 0xb0 >> 3) this.setPointer(byte)
    else if (byte >> 1 === 0xae >> 1) this.on = byte === 0xaf
    else if (byte >> 1 === 0xa0 >> 1) this.mirroredColumns = byte === 0xa1
    else if (byte === 0xc0 || byte === 0xc8) this.mirroredRows = byte === 0xc8
    else if (!this.model.plain.includes(byte)) this.refuse(`unknown command ${hex(byte)}`)
  }

  private setPointer(byte: number): void {
    if (this.mode !== PAGE_MODE) this.refuse(`${hex(byte)} is valid only in page mode`)
    if (byte >= 0xb0) this.page = byte & 7
    else if (byte & 0x10) {
      this.highNibble = byte & 15
      this.columnIsKnown = false
    } else {
      this.columnIsKnown = !this.columnIsKnown || this.column >> 4 === this.highNibble
      this.column = this.startColumn = (this.highNibble << 4) | byte
    }
  }

  private argument(command: number, value: number): void {
    if (this.wasCut) {
      this.wasCut = false
      if (command !== 0x81) this.spoilt.add(command)
      return
    }
    this.spoilt.delete(command)
    if (!this.model.withArgument[command](value)) this.refuse(`${hex(value)} is no argument for ${hex(command)}`)
    if (command === 0x81) this.contrast = value
    else if (command === 0x20) this.mode = value
    else if (command === 0x8d) this.pump = value === 0x14
    else if (command === 0xad && this.chip === "sh1106") {
      if (this.on) this.refuse("the converter may be switched only while the panel is off")
      this.pump = value === 0x8b
    }
  }

  /** What the glass shows, as `pixelsOf` takes it. Modules are upright with both remaps on. */
  picture(): Uint8Array {
    const picture = new Uint8Array(PICTURE_BYTES)
    if (!this.lit) return picture
    const { columns } = this.model
    const reversed = this.chip === "sh1106" && !this.mirroredColumns
    for (let page = 0; page < PAGES; page++) {
      const start = (this.mirroredRows ? page : PAGES - 1 - page) * columns + (columns - WIDTH) / 2
      for (let x = 0; x < WIDTH; x++) {
        const strip = this.ram[start + (reversed ? WIDTH - 1 - x : x)]
        picture[page * WIDTH + x] = this.mirroredRows ? strip : UPSIDE_DOWN[strip]
      }
    }
    return picture
  }

  pixels(): Uint8Array {
    return pixelsOf(this.picture())
  }
}
