import type { Image } from "@devicescript/graphics"
import { Key } from "../../../hardware/keys"
import { breathe } from "../../../shell/pace"
import { frame, HEIGHT, touch } from "../../../shell/screen"
import { COLUMNS, ROWS } from "../rules/house"
import { LINES, LOCK, MARK_BITS, Mark, WALL } from "../rules/memory"
import { View } from "../rules/seat-view"
import { Item } from "../rules/state"
import { EXIT_MARK, icon, LARGE_MARKS, mapMark } from "./art"

/** The side of a room in px, on the dashboard and on the page of the map. */
export const SMALL = 4
export const LARGE = 8
export const DASHBOARD_X = 91
export const LARGE_X = 7
/** The south wall. The large map is 1 px too tall for the field, so its last rooms are that much shorter. */
const BOTTOM = HEIGHT - 1
export const SMALL_Y = BOTTOM - ROWS * SMALL
/** A step or a look changes only a room and its neighbours, which are so many rooms across. */
export const NEARBY = 3

/** Draws some rooms of one row. A door is a gap in the walls, and a lock is a dot in that gap. */
function drawRooms(view: Buffer, room: number, count: number, x: number, y: number, size: number): void {
  // Bound once, since looking it up for each wall would take a fifth of the time.
  const fillRect = frame.fillRect
  const here = view[View.Room]
  const south = Math.min(y + size, BOTTOM)
  const span = size + 1
  const middle = size >> 1
  const marks = size === LARGE ? LARGE_MARKS : 0
  for (const end = room + count; room < end; room++, x += size) {
    const lines = view[View.Map + LINES + room]
    const note = view[View.Map + room]
    const mark = note & MARK_BITS
    if (lines & (WALL << Key.Up)) fillRect(x, y, span, 1, 1)
    if (lines & (WALL << Key.Right)) fillRect(x + size, y, 1, span, 1)
    if (lines & (WALL << Key.Down)) fillRect(x, south, span, 1, 1)
    if (lines & (WALL << Key.Left)) fillRect(x, y, 1, span, 1)
    let sign: Image
    if (lines >= LOCK) {
      if (lines & (LOCK << Key.Up)) fillRect(x + middle, y, 1, 1, 1)
      if (lines & (LOCK << Key.Right)) fillRect(x + size, y + middle, 1, 1, 1)
      if (lines & (LOCK << Key.Down)) fillRect(x + middle, y + size, 1, 1, 1)
      if (lines & (LOCK << Key.Left)) fillRect(x, y + middle, 1, 1, 1)
      if (marks) sign = icon(mark)
    }
    // A lock keeps its dot, but a trader has no other sign.
    if (marks && note & Mark.Trader) sign = icon(Item.Gold)
    if (room === here) sign = mapMark(marks + view[View.Facing])
    else if (mark === Mark.Exit) sign = mapMark(marks + EXIT_MARK)
    else if (mark === Mark.Unseen) fillRect(x + middle, y + middle, 1, 1, 1)
    if (sign) frame.drawTransparentImage(sign, x + 1, y + 1)
  }
}

/** Draws a map onto a place that has just been cleared. */
export async function drawMap(view: Buffer, x: number, y: number, size: number): Promise<void> {
  for (let row = 0; row < ROWS; row++) {
    await breathe()
    drawRooms(view, row * COLUMNS, COLUMNS, x, y + row * size, size)
  }
}

/** Redraws a square of `span` rooms around yours on the small map. */
export function updateSmallMap(view: Buffer, span: number): void {
  const here = view[View.Room]
  const left = Math.min(Math.max((here % COLUMNS) - (span >> 1), 0), COLUMNS - span)
  const top = Math.min(Math.max(Math.idiv(here, COLUMNS) - (span >> 1), 0), ROWS - span)
  const x = DASHBOARD_X + left * SMALL
  const y = SMALL_Y + top * SMALL
  // The walls round them may have been seen only from outside, so those stay.
  frame.fillRect(x + 1, y + 1, span * SMALL - 1, span * SMALL - 1, 0)
  touch(x, y, span * SMALL + 1, span * SMALL + 1)
  for (let row = 0; row < span; row++) {
    drawRooms(view, (top + row) * COLUMNS + left, span, x, y + row * SMALL, SMALL)
  }
}
