import { Image } from "@devicescript/graphics"
import { GLYPH_WIDTHS, GLYPHS } from "./font"
import { codesOf } from "./letters"
import { frame, HEIGHT, paint, WIDTH } from "./screen"

export const LINE_HEIGHT = 8
const TAB = 9
const NEW_LINE = 10
const SPACE = 32
const GLYPH_BYTES = 6
/** The width of a tab and of a line break. */
const ENDS_RUN = 255

const lineColumns = Buffer.alloc(WIDTH + 2 * GLYPH_BYTES)
// Bound once, since looking it up would double the cost of a letter.
const copyColumns = lineColumns.blitAt

/**
 * Fills lines `width` px wide with text, wrapping at spaces, and returns the y below them. "\n" starts a
 * line, and "\t" moves the rest of its line to the right edge. Lines from `bottom` down are left out.
 * Where the lines are known to be dark, `onDark` saves the third of the time that goes on clearing and marking them.
 */
export function print(text: string, x: number, y: number, width: number, bottom?: number, onDark?: boolean): number {
  const codes = codesOf(text)
  const line = Image.alloc(width, LINE_HEIGHT, 1, lineColumns)
  // Each glyph is followed by a blank column, which may lie beyond the edge.
  const fullPen = width + 1
  for (let next = 0; next < codes.length && y < (bottom ?? HEIGHT); y += LINE_HEIGHT) {
    const lineStart = next
    let pen = 0
    let tabPen = fullPen
    let code = TAB
    while (code === TAB) {
      // All the cost of text lies here. Tabs and line breaks are wider than any line, so one test does.
      while (pen <= fullPen) {
        code = codes[next]
        next += 1
        copyColumns(pen, GLYPHS, code * GLYPH_BYTES, GLYPH_BYTES)
        pen += GLYPH_WIDTHS[code]
      }
      pen -= GLYPH_WIDTHS[code]
      if (code === TAB) tabPen = pen
    }
    if (code !== NEW_LINE && code !== SPACE) {
      const space = codes.indexOf(SPACE, lineStart, -next)
      // A word that is wider than the line is broken, and keeps at least a letter.
      if (space < 0) next = Math.max(next - 1, lineStart + 1)
      else {
        for (let back = next - 2; back >= space; back--) pen -= GLYPH_WIDTHS[codes[back]] % ENDS_RUN
        next = space + 1
      }
    }
    lineColumns.fillAt(pen, WIDTH + 2 * GLYPH_BYTES, 0)
    if (tabPen < pen && pen <= width) lineColumns.rotate(pen - fullPen, tabPen, fullPen)
    if (onDark) frame.drawTransparentImage(line, x, y)
    else paint(line, x, y)
  }
  return y
}
