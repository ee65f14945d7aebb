import { Setting } from "../../src/console/saves/record-format"
import type { Handheld } from "../core/handheld"
import { HEIGHT, WIDTH } from "../core/panel"

const FIRST_GLYPH = 32
const LAST_GLYPH = 254
const GLYPH_BYTES = 6
const STATUS_ROWS = 16
const UNREADABLE = "\uFFFD"

/** Reads the panel as a player would: from its pixels, knowing only the shapes of the letters. */
export class Sight {
  private letters?: Map<string, string>

  constructor(private readonly handheld: Handheld) {}

  private letterOf(columns: number[]): string {
    if (!this.letters) {
      const font = this.handheld.inspector.read<Uint8Array>("font")
      this.letters = new Map()
      for (let at = FIRST_GLYPH * GLYPH_BYTES; at < (LAST_GLYPH + 1) * GLYPH_BYTES; at += GLYPH_BYTES) {
        const glyph = font.subarray(at, font.indexOf(0, at)).join()
        if (!this.letters.has(glyph)) this.letters.set(glyph, String.fromCharCode(at / GLYPH_BYTES))
      }
    }
    return this.letters.get(columns.join()) ?? UNREADABLE
  }

  /** The picture as the player holds it. */
  private upright(): Uint8Array {
    const pixels = this.handheld.pixels()
    return this.handheld.inspector.read<Uint8Array>("settings")?.[Setting.UpsideDown] ? pixels.reverse() : pixels
  }

  /** The text in the 8 px from `y` down. Any gap is one space. */
  line(y: number, left = 0, right = WIDTH, pixels = this.upright()): string {
    let text = ""
    let glyph: number[] = []
    for (let x = left; x <= right; x++) {
      let column = 0
      for (let row = 0; row < 8 && x < right; row++) column |= pixels[(y + row) * WIDTH + x] << row
      if (column) glyph.push(column)
      else text += glyph.length ? this.letterOf(glyph) : " "
      if (!column) glyph = []
    }
    return text.replace(/ +/g, " ").trim()
  }

  /** The status row's one or two lines, joined by a space. */
  get status(): string {
    const pixels = this.upright()
    const ruled = pixels.subarray(14 * WIDTH, 15 * WIDTH).every(Boolean)
    return [0, ...(ruled ? [] : [8])]
      .map((y) => this.line(y, 0, WIDTH, pixels))
      .join(" ")
      .trim()
  }

  /** The lines below the status row, as in a menu. */
  get rows(): string[] {
    const pixels = this.upright()
    return [16, 24, 32, 40, 48, 56].map((y) => this.line(y, 0, WIDTH, pixels)).filter(Boolean)
  }

  /** The firmware has sent all that it has drawn. */
  get flushed(): boolean {
    return this.handheld.inspector.status.waiting
  }

  /** From this row down, a kit game that is being played shows its own picture and not the console's frame. */
  private get kitPictureTop(): number {
    const { inspector, build } = this.handheld
    if (inspector.status.screen !== "playing") return HEIGHT
    const { id, fullScreen } = inspector.read<{ id: string; fullScreen?: boolean }>("activeGame")
    if (!build.games.some((game) => game.id === id && game.kind === "kit")) return HEIGHT
    return fullScreen ? 0 : STATUS_ROWS
  }

  /** The panel shows exactly what the firmware has drawn. */
  get showsFrame(): boolean {
    const { inspector } = this.handheld
    const top = this.kitPictureTop
    const frame = inspector.read<Uint8Array>("frame")
    const pages = top < HEIGHT ? inspector.read<Uint8Array>("kitPicture") : frame
    const pixels = this.upright()
    for (let y = 0; y < HEIGHT; y++) {
      for (let x = 0; x < WIDTH; x++) {
        const byte = y < top ? frame[8 * x + (y >> 3)] : pages[((y - top) >> 3) * WIDTH + x]
        if (pixels[y * WIDTH + x] !== ((byte >> (y & 7)) & 1)) return false
      }
    }
    return true
  }
}
