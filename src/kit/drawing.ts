import { Image } from "@devicescript/graphics"
import { GLYPH_WIDTHS, GLYPHS } from "../shell/font"
import { codesOf } from "../shell/letters"
import { drawImage, pages, pictureHeight, spend, WORK_A_CALL, wipeImage } from "./canvas"
import { camera } from "./world"

/** Of the game's picture, in pixels. */
export const WIDTH = 128
/** Of the game's picture, which lies below the status row. With `fullScreen` there are 16 rows more. */
export const HEIGHT = 48

/** Drawing goes all round a circle, even far off the screen. */
const LARGEST_RADIUS = 1000
const SMALL_RADIUS = 16
const WORK_A_LETTER = 20
const GLYPH_BYTES = 6
const NEW_LINE = 10

// Finding a function by its name costs as much as several bytecodes.
const { floor, min, max } = Math
const imageOf = Image.alloc

/** Fills a rectangle. With `lit` false it wipes it. */
export function fillRect(x: number, y: number, width: number, height: number, lit?: boolean): void {
  x = floor(x) - floor(camera.x)
  y = floor(y) - floor(camera.y)
  // The runtime's own clipping fails far off the screen. A place that is no number stays one here.
  const left = x < 0 ? 0 : x
  const top = y < 0 ? 0 : y
  const across = min(WIDTH, x + floor(width)) - left
  const down = min(pictureHeight, y + floor(height)) - top
  if (!(across > 0 && down > 0 && width > 0 && height > 0)) return
  spend(WORK_A_CALL + ((across * down) >> 3))
  for (let row = top & -8; row < top + down; row += 8)
    pages[row >> 3].fillRect(left, top - row, across, down, lit === false ? 0 : 1)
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
function drawWholeLine(x: number, y: number, across: number, down: number, lit?: boolean): void {
  const left = across < 0 ? x + across : x
  const line = imageOf((across < 0 ? -across : across) + 1, down + 1, 1)
  line.drawLine(x - left, 0, x - left + across, down, 1)
  if (lit === false) wipeImage(line, left, y)
  else drawImage(line, left, y)
}

/** Draws a line from one point to another. With `lit` false it wipes that. */
export function drawLine(x: number, y: number, toX: number, toY: number, lit?: boolean): void {
  if (toY < y) {
    drawLine(toX, toY, x, y, lit)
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
    if (!(enters <= leaves && Math.abs(x + y + across + down) < Infinity)) return
    toX = floor(x + 0.5 + leaves * across)
    toY = floor(y + 0.5 + leaves * down)
    x = floor(x + 0.5 + enters * across)
    y = floor(y + 0.5 + enters * down)
    across = toX - x
    down = toY - y
  }
  drawWholeLine(x, y, across, down, lit)
}

function addDisc(image: Image, x: number, y: number, radius: number, isSmall: boolean, colour: number): void {
  if (!isSmall) {
    spend(8 * radius)
    image.fillCircle(x, y, radius + 1, colour)
    return
  }
  // The runtime would make a small one nearly square. This one is of rectangles that lie across each other.
  const square = (radius + 0.5) * (radius + 0.5)
  for (let long = radius, short = 0; long >= short; long -= 1) {
    spend(WORK_A_CALL)
    short = floor((square - long * long) ** 0.5)
    image.fillRect(x - long, y - short, 2 * long + 1, 2 * short + 1, colour)
    image.fillRect(x - short, y - long, 2 * short + 1, 2 * long + 1, colour)
  }
}

function paintCircle(x: number, y: number, radius: number, isFilled: boolean, lit?: boolean): void {
  const reach = floor(min(radius, LARGEST_RADIUS))
  x = floor(x) - floor(camera.x)
  y = floor(y) - floor(camera.y)
  if (!(radius >= 0 && x + reach >= 0 && x - reach < WIDTH && y + reach >= 0 && y - reach < pictureHeight)) return
  const left = max(0, x - reach)
  const top = max(0, y - reach)
  const circle = imageOf(min(WIDTH, 2 * reach + 1), min(pictureHeight, 2 * reach + 1), 1)
  const isSmall = reach <= SMALL_RADIUS
  addDisc(circle, x - left, y - top, reach, isSmall, 1)
  if (!isFilled) addDisc(circle, x - left, y - top, reach - 1, isSmall, 0)
  if (lit === false) wipeImage(circle, left, top)
  else drawImage(circle, left, top)
}

/** Draws the edge of a circle whose middle is at x, y. With `lit` false it wipes that. */
export function drawCircle(x: number, y: number, radius: number, lit?: boolean): void {
  paintCircle(x, y, radius, false, lit)
}

/** Fills a circle whose middle is at x, y. With `lit` false it wipes it. */
export function fillCircle(x: number, y: number, radius: number, lit?: boolean): void {
  paintCircle(x, y, radius, true, lit)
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
    if (pen > 0) drawImage(imageOf(min(pen, letters.length), 8, 1, letters), left, y)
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
