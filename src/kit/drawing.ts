import { Image } from "@devicescript/graphics"
import { GLYPH_WIDTHS } from "../shell/font"
import { codesOf } from "../shell/letters"
import { frame } from "../shell/screen"
import { print } from "../shell/text"
import type { Sprite } from "./assets"
import { keepPace } from "./pace"
import { camera } from "./world"

/** Of the game's picture, in pixels. */
export const WIDTH = 128
/** Of the game's picture, which lies below the status row. With `fullScreen` it is 64. */
export const HEIGHT = 48

const LAST_ROW = 63
const CALLS_A_PAUSE = 7
/** The runtime draws all of a circle, even far off the screen. */
const LARGEST_RADIUS = 200

// Finding a function by its name costs as much as several bytecodes.
const floor = Math.floor
const imageOf = Image.alloc
const drawLit = frame.drawTransparentImage
const fillOnFrame = frame.fillRect

/** The row of the screen at which the game's picture begins. Undefined outside `draw`. */
export let top: number
let calls = 0

export function drawFrom(row: number): void {
  top = row
}

function screenX(x: number): number {
  if (top === undefined) throw new Error("Only draw can draw. Move this line into draw")
  if (++calls > CALLS_A_PAUSE) calls = keepPace()
  return floor(x) - floor(camera.x)
}

export function drawImage(image: Image, x: number, y: number): void {
  drawLit(image, screenX(x), floor(y) - floor(camera.y) + top)
}

/**
 * Draws a picture with its top left corner at x, y. Frames count from 0, and begin again after the last:
 * `drawSprite(bird, x, y, info.frame / 4)` flaps. `flipX` mirrors it, and `flipY` turns it upside down.
 */
export function drawSprite(
  sprite: Sprite,
  x: number,
  y: number,
  frame?: number,
  flipX?: boolean,
  flipY?: boolean,
): void {
  const { width, height } = sprite
  let offset = 0
  if (frame !== undefined) {
    const { frames } = sprite
    offset = (frame < 0 ? (floor(frame) % frames) + frames : frame) % frames
    offset *= width * ((height + 7) >> 3)
  }
  const image = imageOf(width, height, 1, sprite.pixels, offset)
  if (flipX) image.flipX()
  if (flipY) image.flipY()
  drawLit(image, screenX(x), floor(y) - floor(camera.y) + top)
}

/** Fills a rectangle. With `lit` false it wipes it. */
export function fillRect(x: number, y: number, width: number, height: number, lit?: boolean): void {
  if (width >= 1 && height >= 1)
    fillOnFrame(screenX(x), floor(y) - floor(camera.y) + top, width, height, +(lit ?? true))
}

/** Draws the edge of a rectangle. */
export function drawRect(x: number, y: number, width: number, height: number, lit?: boolean): void {
  if (width < 1 || height < 1) return
  fillRect(x, y, width, 1, lit)
  fillRect(x, y + floor(height) - 1, width, 1, lit)
  fillRect(x, y, 1, height, lit)
  fillRect(x + floor(width) - 1, y, 1, height, lit)
}

/** The part of a line that lies on the screen, as fractions of its length. */
let enters: number
let leaves: number

function clipLine(from: number, length: number, last: number): void {
  if (length === 0) {
    if (from < 0 || from > last) leaves = -1
    return
  }
  enters = Math.max(enters, ((length > 0 ? 0 : last) - from) / length)
  leaves = Math.min(leaves, ((length > 0 ? last : 0) - from) / length)
}

/** Draws a line from one point to another. */
export function drawLine(x: number, y: number, toX: number, toY: number, lit?: boolean): void {
  const across = floor(toX) - floor(x)
  const down = floor(toY) - floor(y)
  x = screenX(x)
  y = floor(y) - floor(camera.y) + top
  // The runtime's own clipping can write past the edge of the frame.
  enters = 0
  leaves = 1
  clipLine(x, across, WIDTH - 1)
  clipLine(y, down, LAST_ROW)
  if (!(enters <= leaves)) return
  x += 0.5
  y += 0.5
  frame.drawLine(x + enters * across, y + enters * down, x + leaves * across, y + leaves * down, +(lit ?? true))
}

/** Draws the edge of a circle whose middle is at x, y. */
export function drawCircle(x: number, y: number, radius: number, lit?: boolean): void {
  calls = CALLS_A_PAUSE
  frame.drawCircle(screenX(x), floor(y) - floor(camera.y) + top, Math.min(radius, LARGEST_RADIUS), +(lit ?? true))
}

/** Fills a circle whose middle is at x, y. With `lit` false it wipes it. */
export function fillCircle(x: number, y: number, radius: number, lit?: boolean): void {
  calls = CALLS_A_PAUSE
  frame.fillCircle(screenX(x), floor(y) - floor(camera.y) + top, Math.min(radius, LARGEST_RADIUS) + 1, +(lit ?? true))
}

/** Draws a text or a number. A line is 8 pixels high, and `\n` starts another. */
export function drawText(text: string | number, x: number, y: number): void {
  calls = CALLS_A_PAUSE
  print(`${text}`, screenX(x), floor(y) - floor(camera.y) + top, WIDTH, undefined, true)
}

/** How many pixels wide one line of text is. */
export function textWidth(text: string | number): number {
  const codes = codesOf(`${text}`)
  let width = 0
  for (let at = codes.length - 2; at >= 0; at--) width += GLYPH_WIDTHS[codes[at]]
  return width && width - 1
}
