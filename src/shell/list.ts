import { shownList } from "./list-cursor"
import { breathe } from "./pace"
import { FIELD_TOP, HEIGHT } from "./screen"
import { LINE_HEIGHT, print } from "./text"

const VISIBLE_ROWS = 6
const LAST_LINE = VISIBLE_ROWS - 1
const INDENT = 7

/** Draws a list below the status row: `afresh` onto an area that has just been cleared, or else only what has changed. */
export async function drawRows(rows: string[], cursor: number, width: number, afresh: boolean): Promise<void> {
  const count = rows.length
  const shownCursor = shownList.cursor
  const top = Math.max(0, cursor - LAST_LINE)
  const scrolled = afresh || top !== Math.max(0, shownCursor - LAST_LINE)
  for (let line = 0; line < VISIBLE_ROWS && line < count; line++) {
    const row = top + line
    const y = FIELD_TOP + line * LINE_HEIGHT
    let mark = ""
    if (row === cursor) mark = ">"
    else if (line === LAST_LINE && row < count - 1) mark = "~"
    else if (line === 0 && top) mark = "^"
    if (!scrolled && row !== cursor && row !== shownCursor) continue
    await breathe()
    if (mark || !afresh) print(mark, 0, y, INDENT, HEIGHT, afresh)
    if (scrolled) print(rows[row], INDENT, y, width - INDENT, y + LINE_HEIGHT, afresh)
  }
  shownList.cursor = cursor
}
