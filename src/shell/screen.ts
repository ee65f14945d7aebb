import { Image } from "@devicescript/graphics"
import { showMirror } from "../hardware/mirror"
import { sendRun } from "../hardware/oled"
import { breathe } from "./pace"

export const WIDTH = 128
export const HEIGHT = 64
/** The status row lies above this line: exactly the yellow band of two-colour panels. */
export const FIELD_TOP = 16
const PANEL_BYTES = 1024
/** Unchanged columns are trimmed from both ends of each run, so long runs are split, at 32 columns. */
const RUN_BYTES = 8
const COLUMNS_PER_BREATH = 48

/** After drawing on it directly, call `touch`. */
export const frame = Image.alloc(WIDTH, HEIGHT, 1)
const frameBytes = frame.buffer

/** What the panel shows, in its own order: a byte for each column of each page. */
const shown = Buffer.alloc(PANEL_BYTES)
// A byte for every four of those, 255 where the frame may differ. One native `fillRect` marks a
// rectangle, and one native `indexOf` finds a run; loops in bytecode would take far longer.
const touched = Buffer.alloc(PANEL_BYTES / 4)
const touchedImage = Image.alloc(HEIGHT / 8, WIDTH * 2, 1, touched)

// Reading a method binds it here, and finding one costs as much as five bytecodes.
const findTouched = touched.indexOf
const drawOnFrame = frame.drawImage
const updateShown = shown.blitAt

export function touch(x: number, y: number, width: number, height: number): void {
  touchedImage.fillRect(y >> 3, (x >> 2) << 3, ((y & 7) + height + 7) >> 3, (((x & 3) + width + 3) >> 2) << 3, 1)
}

export function fill(x: number, y: number, width: number, height: number, lit: number): void {
  frame.fillRect(x, y, width, height, lit)
  touch(x, y, width, height)
}

/** Draws a sprite, dark pixels included. */
export function paint(sprite: Image, x: number, y: number): void {
  drawOnFrame(sprite, x, y)
  touch(x, y, sprite.width, sprite.height)
}

/** Draws a 4x4 sprite at half the cost, on the field seen as 32x12 cells numbered row by row. */
export function paintCell(sprite: Image, cell: number): void {
  drawOnFrame(sprite, (cell & 31) << 2, FIELD_TOP + ((cell >> 5) << 2))
  touched[FIELD_TOP * 4 + ((cell >> 6) << 5) + (cell & 31)] = 255
}

/** Sends what has changed, or everything to a panel whose RAM is unknown. */
export async function flush(everything?: boolean): Promise<void> {
  if (everything) touchedImage.fill(1)
  let next = findTouched(255)
  if (next < 0) return
  let columns = 0
  while (next >= 0) {
    const page = next >> 5
    let start = next << 2
    // A run ends at an untouched byte, at the end of its page, or when it is long enough.
    const limit = (next & 31) < 32 - RUN_BYTES ? next + RUN_BYTES : (page + 1) << 5
    next = findTouched(0, next, limit)
    if (next < 0) next = limit
    let last = (next << 2) - 1
    next = findTouched(255, next)
    columns += last - start
    if (!everything) {
      // The frame is stored column by column, so panel byte n is frame byte 8 n - skew.
      const skew = page * (PANEL_BYTES - 1)
      while (shown[start] === frameBytes[(start << 3) - skew] && start < last) start++
      while (shown[last] === frameBytes[(last << 3) - skew] && last >= start) last--
    }
    const count = last + 1 - start
    if (count > 0) updateShown(start, await sendRun(frame, page, start & (WIDTH - 1), count), 1, count)
    if (columns > COLUMNS_PER_BREATH) {
      columns = 0
      await breathe()
    }
  }
  touchedImage.fill(0)
  if (showMirror) await showMirror()
}
