import { Image } from "@devicescript/graphics"
import { GLYPH_WIDTHS, GLYPHS } from "../shell/font"
import { codesOf } from "../shell/letters"
import type { Sprite } from "./assets"
import { drawImage, drawOnPage, pages, pictureHeight, spend, WORK_A_CALL } from "./canvas"
import { camera } from "./world"

/** Of the game's picture, in pixels. */
export const WIDTH = 128
/** Of the game's picture, which lies below the status row. With `fullScreen` there are 16 rows more. */
export const HEIGHT = 48

/** The runtime goes all round a circle, even far off the screen. */
const LARGEST_RADIUS = 1000
const WORK_A_LETTER = 20
const GLYPH_BYTES = 6
const NEW_LINE = 10

// Finding a function by its name costs as much as several bytecodes.
const { floor, min, max } = Math
const imageOf = Image.alloc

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
  const { height, frameBytes } = sprite
  if (frame < 0) frame = (floor(frame) % sprite.frames) + sprite.frames
  const image = imageOf(sprite.width, height, 1, sprite.pixels, (frame % sprite.frames) * frameBytes)
  if (flipX) image.flipX()
  if (flipY) {
    spend(3 * frameBytes)
    image.flipY()
  }
  drawImage(image, floor(x) - floor(camera.x), floor(y) - floor(camera.y), height, WORK_A_CALL + frameBytes)
}

/** Fills a rectangle. With `lit` false it wipes it. */
export function fillRect(x: number, y: number, width: number, height: number, lit?: boolean): void {
  spend(WORK_A_CALL + ((width * height > 64 ? width * height : 0) >>> 3))
  x = floor(x) - floor(camera.x)
  y = floor(y) - floor(camera.y)
  const end = min(pictureHeight, y + floor(height))
  if (!(width >= 1 && y < end && x * 0 === 0)) return
  for (let row = y < 0 ? 0 : y & -8; row < end; row += 8)
    pages[row >> 3].fillRect(x, y - row, width, height, +(lit ?? true))
}

/** Draws the edge of a rectangle. With `lit` false it wipes that. */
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
  enters = max(enters, ((length > 0 ? 0 : last) - from) / length)
  leaves = min(leaves, ((length > 0 ? last : 0) - from) / length)
}

/** Downwards, and wholly on the screen. Drawn page by page, it would have a kink at each. */
function drawWholeLine(x: number, y: number, across: number, down: number): void {
  const left = across < 0 ? x + across : x
  const width = (across < 0 ? -across : across) + 1
  const line = imageOf(width, down + 1, 1)
  line.drawLine(x - left, 0, x - left + across, down, 1)
  for (let row = y & -8; row <= y + down; row += 8) {
    spend(WORK_A_CALL + width)
    drawOnPage[row >> 3](line, left, y - row)
  }
}

/** Draws a line from one point to another. */
export function drawLine(x: number, y: number, toX: number, toY: number): void {
  if (toY < y) {
    drawLine(toX, toY, x, y)
    return
  }
  let across = floor(toX) - floor(x)
  let down = floor(toY) - floor(y)
  x = floor(x) - floor(camera.x)
  y = floor(y) - floor(camera.y)
  if (!(y >= 0 && y + down < pictureHeight && min(x, x + across) >= 0 && max(x, x + across) < WIDTH)) {
    spend(WORK_A_CALL)
    enters = 0
    leaves = 1
    clipLine(x, across, WIDTH - 1)
    clipLine(y, down, pictureHeight - 1)
    if (!(enters <= leaves && (x + y + across + down) * 0 === 0)) return
    toX = floor(x + 0.5 + leaves * across)
    toY = floor(y + 0.5 + leaves * down)
    x = floor(x + 0.5 + enters * across)
    y = floor(y + 0.5 + enters * down)
    across = toX - x
    down = toY - y
  }
  drawWholeLine(x, y, across, down)
}

/** Draws the edge of a circle whose middle is at x, y. */
export function drawCircle(x: number, y: number, radius: number): void {
  const reach = floor(min(radius, LARGEST_RADIUS))
  x = floor(x) - floor(camera.x)
  y = floor(y) - floor(camera.y)
  if (!(radius >= 0 && (x + y) * 0 === 0)) return
  const left = max(0, x - reach)
  const top = max(0, y - reach)
  const width = min(WIDTH, 2 * reach + 1)
  const height = min(pictureHeight, width)
  // The runtime's own `drawCircle` takes many times as long as two discs.
  const ring = imageOf(width, height, 1)
  ring.fillCircle(x - left, y - top, reach + 1, 1)
  ring.fillCircle(x - left, y - top, reach, 0)
  drawImage(ring, left, top, height, 2 * WORK_A_CALL + ((width * height) >> 2))
}

/** Fills a circle whose middle is at x, y. With `lit` false it wipes it. */
export function fillCircle(x: number, y: number, radius: number, lit?: boolean): void {
  const reach = floor(min(radius, LARGEST_RADIUS))
  x = floor(x) - floor(camera.x)
  y = floor(y) - floor(camera.y)
  if (!(radius >= 0 && x * 0 === 0 && y - reach < pictureHeight)) return
  for (let row = max(0, y - reach) & -8; row <= y + reach && row < pictureHeight; row += 8) {
    spend(WORK_A_CALL + 4 * reach)
    pages[row >> 3].fillCircle(x, y - row, reach + 1, +(lit ?? true))
  }
}

/** One line of text, and the letters that reach past its two ends. */
const letters = Buffer.alloc(WIDTH + 2 * GLYPH_BYTES)
const copyLetter = letters.blitAt

/** Draws a text or a number. A line is 8 pixels high, and `\n` starts another. */
export function drawText(text: string | number, x: number, y: number): void {
  const codes = codesOf(`${text}`)
  x = floor(x) - floor(camera.x)
  y = floor(y) - floor(camera.y)
  for (let at = 0; at < codes.length; y += 8) {
    const end = codes.indexOf(NEW_LINE, at)
    let left = x
    for (; at < end && left < -GLYPH_BYTES; at += 1) {
      left += GLYPH_WIDTHS[codes[at]]
      if ((at & 31) === 31) spend(32 * WORK_A_LETTER)
    }
    spend(WORK_A_LETTER * min(end - at, 32))
    let pen = 0
    for (; at < end && pen <= WIDTH + GLYPH_BYTES; at += 1) {
      const code = codes[at]
      if (GLYPH_WIDTHS[code] > GLYPH_BYTES + 1) continue
      copyLetter(pen, GLYPHS, code * GLYPH_BYTES, GLYPH_BYTES)
      pen += GLYPH_WIDTHS[code]
    }
    if (pen > 0) drawImage(imageOf(min(pen, letters.length), 8, 1, letters), left, y, 8, WORK_A_CALL)
    at = end + 1
  }
}

/** How many pixels wide one line of text is. */
export function textWidth(text: string | number): number {
  const codes = codesOf(`${text}`)
  let width = 0
  for (let at = codes.length - 2; at >= 0; at--) width += GLYPH_WIDTHS[codes[at]]
  return width && width - 1
}
