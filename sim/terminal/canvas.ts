import { HEIGHT, WIDTH } from "../core/panel"

/** Characters that each show a block of pixels. `bits` has the value of each pixel, row by row. */
interface Blocks {
  width: number
  height: number
  bits: number[]
  character(value: number): string
}

const HALF_BLOCKS: Blocks = { width: 1, height: 2, bits: [1, 2], character: (value) => " ▀▄█"[value] }
const BRAILLE: Blocks = {
  width: 2,
  height: 4,
  bits: [1, 8, 2, 16, 4, 32, 64, 128],
  character: (value) => (value ? String.fromCharCode(0x2800 + value) : " "),
}

const BAND_ROWS = 16
/** Of the 256 colours: the top band and the rest, bright and then dimmed. */
const COLOURS = [220, 81, 136, 31]
const CAPTION_ROWS = 2

const moveTo = (row: number, column: number): string => `\x1b[${row + 1};${column + 1}H`

/** Draws the panel in a terminal of some size. Each method returns the text to send. */
export class Canvas {
  private readonly blocks: Blocks | undefined
  private readonly columns: number = 0
  private readonly rows: number = 0
  private readonly left: number = 0
  private readonly top: number = 0
  private shown: string[] = []
  private dimmed = false

  constructor(
    private readonly width: number,
    private readonly height: number,
    private readonly hasColour = true,
  ) {
    this.blocks = [HALF_BLOCKS, BRAILLE].find(
      (blocks) => WIDTH / blocks.width + 2 <= width && HEIGHT / blocks.height + 2 + CAPTION_ROWS <= height,
    )
    if (!this.blocks) return
    this.columns = WIDTH / this.blocks.width
    this.rows = HEIGHT / this.blocks.height
    this.left = (width - this.columns) >> 1
    this.top = (height - this.rows - CAPTION_ROWS) >> 1
  }

  get fits(): boolean {
    return this.blocks !== undefined
  }

  /** Clears the terminal and draws the border. */
  frame(): string {
    const clear = "\x1b[0m\x1b[2J"
    if (!this.fits) return `${clear}${moveTo(0, 0)}Make this window at least 66x20; it is ${this.width}x${this.height}.`
    const edge = "─".repeat(this.columns)
    const lines = [`╭${edge}╮`, ...Array(this.rows).fill(`│${" ".repeat(this.columns)}│`), `╰${edge}╯`]
    return clear + lines.map((line, row) => moveTo(this.top - 1 + row, this.left - 1) + line).join("")
  }

  caption(line: number, text: string): string {
    if (!this.fits) return ""
    const fitting = text.slice(0, this.width)
    return `${moveTo(this.top + this.rows + 1 + line, (this.width - fitting.length) >> 1)}\x1b[0m\x1b[2K${fitting}`
  }

  /** Only the characters that have changed. */
  picture(pixels: Uint8Array, dimmed: boolean): string {
    const { blocks } = this
    if (!blocks) return ""
    if (dimmed !== this.dimmed) this.shown = []
    this.dimmed = dimmed
    let output = ""
    for (let row = 0; row < this.rows; row++) {
      const shade = COLOURS[Number(row * blocks.height >= BAND_ROWS) + 2 * Number(dimmed)]
      let colour = this.hasColour ? `\x1b[48;5;16;38;5;${shade}m` : ""
      let cursor = -1
      for (let column = 0; column < this.columns; column++) {
        const corner = row * blocks.height * WIDTH + column * blocks.width
        const value = blocks.bits.reduce(
          (sum, bit, at) => sum + bit * pixels[corner + Math.floor(at / blocks.width) * WIDTH + (at % blocks.width)],
          0,
        )
        const character = blocks.character(value)
        if (this.shown[row * this.columns + column] === character) continue
        this.shown[row * this.columns + column] = character
        output += colour + (column === cursor ? "" : moveTo(this.top + row, this.left + column)) + character
        colour = ""
        cursor = column + 1
      }
    }
    return output
  }
}
