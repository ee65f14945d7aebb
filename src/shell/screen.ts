import { Image } from "@devicescript/graphics"
import { frame, frameBytes, touch } from "../hardware/frame"

/** After drawing on `frame` directly, call `touch`. */
export { FIELD_TOP, frame, showSprite, touch } from "../hardware/frame"

export const WIDTH = 128
export const HEIGHT = 64

// Reading a method binds it here, and finding one costs as much as five bytecodes.
const fillOnFrame = frame.fillRect
const drawLit = frame.drawTransparentImage
/** The runtime fills a column's first byte pixel by pixel. Seen with 4 bits a pixel, that takes a third of the time. */
const fillNibbles = Image.alloc(WIDTH, HEIGHT / 4, 4, frameBytes).fillRect

export function fill(x: number, y: number, width: number, height: number, lit: number): void {
  if ((y | height) & 7) fillOnFrame(x, y, width, height, lit)
  else fillNibbles(x, y >> 2, width, height >> 2, 15 * lit)
  touch(x, y, width, height)
}

/** Draws a sprite, dark pixels included. */
export function paint(sprite: Image, x: number, y: number): void {
  fill(x, y, sprite.width, sprite.height, 0)
  drawLit(sprite, x, y)
}

/** Draws only a sprite's lit pixels, so that what lies behind shows through. */
export function overlay(sprite: Image, x: number, y: number): void {
  drawLit(sprite, x, y)
  touch(x, y, sprite.width, sprite.height)
}
