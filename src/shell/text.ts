import { Image } from "@devicescript/graphics"
import { FIRST_GLYPH, GLYPH_BYTES, glyphColumns } from "./font"
import { paint, WIDTH } from "./screen"

export const LINE_HEIGHT = 8
const TAB = 9
const SPACE = 32
const SPACE_WIDTH = 2

const lineColumns = Buffer.alloc(WIDTH + 2 * GLYPH_BYTES)
// Bound once, since looking them up would double the cost of a letter.
const copyColumns = lineColumns.blitAt
const findBlank = glyphColumns.indexOf

/**
 * Fills lines `width` px wide with text, wrapping at spaces, and returns the y below them.
 * "\n" starts a line, and "\t" moves the rest of its line to the right edge.
 */
export function print(text: string, x: number, y: number, width: number): number {
  const codes = Buffer.from(`${text}\n`)
  const length = codes.length
  // Each glyph is followed by a blank column, which may lie beyond the edge.
  const fullPen = width + 1
  let pen = 0
  let tabPen = -1
  let spaceIndex = -1
  let spacePen = 0
  for (let i = 0; i < length; i++) {
    const code = codes[i]
    if (code > SPACE) {
      const glyph = (code - FIRST_GLYPH) * GLYPH_BYTES
      copyColumns(pen, glyphColumns, glyph, GLYPH_BYTES)
      pen += findBlank(0, glyph) - glyph + 1
      if (pen <= fullPen) continue
      if (spaceIndex < 0) continue
      i = spaceIndex
      pen = spacePen
      lineColumns.fillAt(pen, lineColumns.length, 0)
    } else if (code === SPACE) {
      spaceIndex = i
      spacePen = pen
      pen += SPACE_WIDTH
      continue
    } else if (code === TAB) {
      tabPen = pen
      continue
    }
    if (tabPen >= 0 && tabPen < pen && pen <= width) lineColumns.rotate(pen - fullPen, tabPen, fullPen)
    paint(Image.alloc(width, LINE_HEIGHT, 1, lineColumns), x, y)
    lineColumns.fillAt(0, lineColumns.length, 0)
    y += LINE_HEIGHT
    pen = 0
    tabPen = spaceIndex = -1
  }
  return y
}
