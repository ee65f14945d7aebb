import { Image } from "@devicescript/graphics"

type Blit = (...area: (number | boolean | Image)[]) => void

/**
 * Cuts an `img` sheet into sprites, row by row. An `img` literal has 4 bits a pixel, and the
 * runtime draws only 1-bit images onto the frame, so all art passes through here.
 */
export function sprites(sheet: Image, width: number, height: number): Image[] {
  const cut: Image[] = []
  for (let y = 0; y < sheet.height; y += height) {
    for (let x = 0; x < sheet.width; x += width) {
      const sprite = Image.alloc(width, height, 1)
      // The compiler takes more than eight arguments only as a spread.
      const area = [0, 0, width, height, sheet, x, y, width, height]
      ;(sprite.blit as Blit)(...area)
      cut.push(sprite)
    }
  }
  return cut
}
