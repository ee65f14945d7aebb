import { Image } from "@devicescript/graphics"

type Blit = (...area: (number | boolean | Image)[]) => void

/** Fills an image with the part of an `img` sheet that begins at x, y. */
export function cutInto(sprite: Image, sheet: Image, x: number, y: number): Image {
  const { width, height } = sprite
  // The compiler takes more than eight arguments only as a spread.
  const area = [0, 0, width, height, sheet, x, y, width, height]
  ;(sprite.blit as Blit)(...area)
  return sprite
}

/**
 * Cuts an `img` sheet into sprites, row by row. An `img` literal has 4 bits a pixel, and the
 * runtime draws only 1-bit images onto the frame, so all art passes through here.
 */
export function sprites(sheet: Image, width: number, height: number): Image[] {
  const cut: Image[] = []
  for (let y = 0; y < sheet.height; y += height) {
    // Images are stored column by column, so the sprites of a row can share its bytes.
    const row = cutInto(Image.alloc(sheet.width, height, 1), sheet, 0, y).buffer
    const columnBytes = row.length / sheet.width
    for (let x = 0; x < sheet.width; x += width) cut.push(Image.alloc(width, height, 1, row, x * columnBytes))
  }
  return cut
}

/** A copy with left and right swapped. */
export function mirrored(sprite: Image): Image {
  const copy = sprite.clone()
  copy.flipX()
  return copy
}
