import { toHex } from "@exodus/bytes/hex.js"
import { Buffer } from "buffer/index.js"
import pngjs from "pngjs/browser.js"
import { HEIGHT, WIDTH } from "../sim/core/panel"

// Reads a PNG as the handheld will show it: each pixel lit or dark.

export interface Bitmap {
  width: number
  height: number
  /** Row by row, 1 for a lit pixel. */
  pixels: Uint8Array
}

export interface Size {
  width: number
  height: number
}

type Colour = [red: number, green: number, blue: number]
/** Undefined where the picture is clear. */
type Drawing = (Colour | undefined)[]

/** Of a whole sheet. */
export const MOST_PIXELS = 16 * WIDTH * HEIGHT
const SIGNATURE = "89504e470d0a1a0a"
const SIZE_AT = 16
/** The chunk IEND, with its length and its checksum. */
const END = Buffer.from("0000000049454e44ae426082", "hex")
const HALF = 128
/** Colours that differ by less in each channel look the same. */
const ALIKE = 48
/** A colour counts as black if it has less than this share of the strongest one's strength. */
const BLACK_SHARE = 0.4

const strength = (colour: Colour): number => Math.max(...colour)
const areAlike = (a: Colour, b: Colour): boolean => a.every((channel, at) => Math.abs(channel - b[at]) < ALIKE)
const isGrey = (colour: Colour): boolean => strength(colour) - Math.min(...colour) < ALIKE

/** As the runtime stores an image: column by column, with a byte for every eight pixels from the top down. */
export function packColumns({ width, height, pixels }: Bitmap): Uint8Array {
  const stride = Math.ceil(height / 8)
  const bytes = new Uint8Array(width * stride)
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) bytes[x * stride + (y >> 3)] |= pixels[y * width + x] << (y % 8)
  }
  return bytes
}

function decode(bytes: Uint8Array): Size & { drawing: Drawing } {
  const file = Buffer.from(bytes)
  if (toHex(bytes.subarray(0, 8)) !== SIGNATURE || bytes.length < SIZE_AT + 8)
    throw new Error("It is no PNG, whatever its name says. Export it as one.")
  const [width, height] = [file.readUInt32BE(SIZE_AT), file.readUInt32BE(SIZE_AT + 4)]
  if (width * height > MOST_PIXELS)
    throw new Error(`It is ${width}x${height} px, far more than the screen. Export it at its true size.`)
  try {
    // Some websites add bytes after the picture's end.
    const whole = file.slice(0, file.indexOf(END) + END.length)
    const { data } = pngjs.PNG.sync.read(whole as never)
    const colourAt = (at: number): Colour | undefined =>
      data[at + 3] < HALF ? undefined : [data[at], data[at + 1], data[at + 2]]
    return { width, height, drawing: Array.from({ length: width * height }, (_, at) => colourAt(4 * at)) }
  } catch {
    throw new Error("It is damaged or cut short. Export it again.")
  }
}

/** One of each colour that a person would tell from the others. */
function paletteOf(drawing: Drawing): Colour[] {
  const palette: Colour[] = []
  for (const colour of drawing) if (colour && !palette.some((known) => areAlike(known, colour))) palette.push(colour)
  return palette
}

/** A coloured drawing with no clear pixel has paper, if its four corners are alike. That counts as clear. */
function withoutPaper(drawing: Drawing, width: number): Drawing {
  const [paper, ...corners] = [0, width - 1, -width, -1].map((at) => drawing.at(at))
  const palette = paletteOf(drawing)
  if (!paper || drawing.includes(undefined) || strength(paper) < ALIKE) return drawing
  if (palette.length < 2 || palette.every(isGrey) || !corners.every((each) => each && areAlike(each, paper)))
    return drawing
  const hasFigure = palette.some((colour) => !areAlike(colour, paper) && strength(colour) >= HALF)
  return hasFigure ? drawing.map((colour) => (colour && areAlike(colour, paper) ? undefined : colour)) : drawing
}

/** All that is drawn is lit, but for black. Among greys alone, the brighter half is lit. */
function litIn(frame: Drawing, palette: Colour[]): number[] {
  const strengths = palette.map(strength)
  const [weakest, strongest] = [Math.min(...strengths), Math.max(...strengths)]
  const greysOnly = palette.length > 1 && palette.every(isGrey) && !frame.includes(undefined)
  const least = Math.max(ALIKE, greysOnly ? (weakest + strongest) / 2 : strongest * BLACK_SHARE)
  const lit = frame.map((colour) => Number(!!colour && strength(colour) >= least))
  // Somebody who draws in black on a clear background means it to show.
  return lit.includes(1) || !frame.includes(undefined) ? lit : frame.map((colour) => Number(!!colour))
}

/** A sheet's frames, row by row; without a size, the whole picture. It throws a message for the picture's maker. */
export function readFrames(bytes: Uint8Array, size?: Size): { frames: Bitmap[]; hasColours: boolean } {
  const sheet = decode(bytes)
  const { width, height } = size ?? sheet
  if (sheet.width % width !== 0 || sheet.height % height !== 0)
    throw new Error(`It is ${sheet.width}x${sheet.height} px, which frames of ${width}x${height} do not fill.`)
  const drawing = withoutPaper(sheet.drawing, sheet.width)
  const palette = paletteOf(drawing)
  const frames: Bitmap[] = []
  let hasColours = false
  for (let top = 0; top < sheet.height; top += height) {
    for (let left = 0; left < sheet.width; left += width) {
      const rows = Array.from({ length: height }, (_, y) => (top + y) * sheet.width + left)
      const frame = rows.flatMap((from) => drawing.slice(from, from + width))
      hasColours ||= paletteOf(frame).filter((colour) => strength(colour) >= ALIKE).length > 1
      frames.push({ width, height, pixels: Uint8Array.from(litIn(frame, palette)) })
    }
  }
  return { frames, hasColours }
}

/** The frames side by side, in white on a clear background. */
export function writeFrames(frames: Bitmap[]): Uint8Array {
  const [{ width, height }] = frames
  const png = new pngjs.PNG({ width: width * frames.length, height })
  png.data.fill(0)
  for (const [place, { pixels }] of frames.entries()) {
    for (const [at, lit] of pixels.entries()) {
      const from = 4 * (Math.floor(at / width) * png.width + place * width + (at % width))
      if (lit) png.data.fill(255, from, from + 4)
    }
  }
  return new Uint8Array(pngjs.PNG.sync.write(png))
}

/** The first frames side by side, with two rows of pixels to a line of text. */
export function preview(frames: Bitmap[], columns = 96): string {
  const [{ width, height }] = frames
  const lineOf = (y: number): string =>
    frames
      .slice(0, Math.ceil(columns / width))
      .map(({ pixels }) =>
        Array.from(
          { length: width },
          (_, x) => " ▀▄█"[pixels[y * width + x] + 2 * (pixels[(y + 1) * width + x] ?? 0)],
        ).join(""),
      )
      .join("│")
      .slice(0, columns)
  return Array.from({ length: Math.ceil(height / 2) }, (_, line) => lineOf(2 * line)).join("\n")
}
