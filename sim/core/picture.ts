import { HEIGHT, WIDTH } from "./panel"

type Rgb = [number, number, number]

const WHITE: Rgb = [240, 246, 255]
const BLUE: Rgb = [90, 200, 255]
const YELLOW: Rgb = [255, 214, 64]
const DARK: Rgb = [6, 8, 14]
const BAND_ROWS = 16

/** The panels on sale: the colours of a dark pixel, of the top band and of the rest. */
export const PALETTES = {
  white: [DARK, WHITE, WHITE],
  blue: [DARK, BLUE, BLUE],
  "yellow-blue": [DARK, YELLOW, BLUE],
} satisfies Record<string, Rgb[]>
export type Colours = keyof typeof PALETTES

export interface Look {
  colours: Colours
  scale: number
}

export const DEFAULT_LOOK: Look = { colours: "yellow-blue", scale: 4 }

/** The picture enlarged, as indices into a palette. */
export function indexed(pixels: Uint8Array, scale: number): Uint8Array {
  const width = WIDTH * scale
  const result = new Uint8Array(width * HEIGHT * scale)
  for (let y = 0; y < HEIGHT; y++) {
    const start = y * scale * width
    for (let x = 0; x < WIDTH; x++) {
      if (pixels[y * WIDTH + x]) result.fill(y < BAND_ROWS ? 1 : 2, start + x * scale, start + (x + 1) * scale)
    }
    for (let copy = 1; copy < scale; copy++) result.copyWithin(start + copy * width, start, start + width)
  }
  return result
}

/** The picture enlarged, with red, green, blue and alpha for each pixel. */
export function coloured(pixels: Uint8Array, { colours, scale }: Look): Uint8ClampedArray<ArrayBuffer> {
  const palette = new Uint32Array(Uint8Array.from(PALETTES[colours].flatMap((rgb) => [...rgb, 255])).buffer)
  return new Uint8ClampedArray(Uint32Array.from(indexed(pixels, scale), (index) => palette[index]).buffer)
}

/** A line for each row: "#" for a lit pixel, "." for a dark one. */
export function toText(pixels: Uint8Array): string {
  return Array.from(pixels, (lit, at) => (lit ? "#" : ".") + (at % WIDTH === WIDTH - 1 ? "\n" : "")).join("")
}
