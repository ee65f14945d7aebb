import { Image } from "@devicescript/graphics"
import { showMirror } from "../hardware/mirror"
import { sendRun } from "../hardware/oled"
import { breathe, FINE_SLICE_MS } from "./pace"

export const WIDTH = 128
export const HEIGHT = 64
/** The status row lies above this line: exactly the yellow band of two-colour panels. */
export const FIELD_TOP = 16
const PANEL_BYTES = 1024
const MAX_RUN = 32
/** Up to this many columns are sent without a breath, which would cost as much as they do. */
const SHORT_RUN = 8

/** After drawing on it directly, call `touch`. */
export const frame = Image.alloc(WIDTH, HEIGHT, 1)
const frameBytes = frame.buffer

/** What the panel shows, in its own order: a byte for each column of each page. */
const shown = Buffer.alloc(PANEL_BYTES)
// A byte for every four of those, 255 where the frame may differ. One native `fillRect` marks a
// rectangle, and one native `indexOf` finds a run; loops in bytecode would take far longer.
// One more byte stays 0, and ends the last run.
const touched = Buffer.alloc(PANEL_BYTES / 4 + 1)
const touchedImage = Image.alloc(HEIGHT / 8, WIDTH * 2, 1, touched)

// Reading a method binds it here, and finding one costs as much as five bytecodes.
const findTouched = touched.indexOf
const fillTouched = touchedImage.fill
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

/** Sends the whole frame, to a panel whose RAM is unknown. */
export async function sendFrame(): Promise<void> {
  for (let start = 0; start < PANEL_BYTES; start += MAX_RUN) {
    updateShown(start, await sendRun(frame, start >> 7, start & (WIDTH - 1), MAX_RUN), 1, MAX_RUN)
    await breathe(FINE_SLICE_MS)
  }
  fillTouched(0)
  if (showMirror) await showMirror()
}

/** Sends what has changed. This runs for every move: nested `if`s compile to less than `&&` or `?:`. */
export async function flush(): Promise<void> {
  let next = findTouched(255)
  if (next < 0) return
  while (next >= 0) {
    // A run ends at an untouched byte, when it is long enough, or with its page.
    let end = findTouched(0, next)
    if (end > next + SHORT_RUN / 4) {
      end = Math.min(end, next + MAX_RUN / 4)
      await breathe(FINE_SLICE_MS)
    }
    if (end > (next | 31)) end = (next | 31) + 1
    // Unchanged columns are trimmed from both ends. The frame is stored column by column, so
    // panel byte n is frame byte 8 n - skew.
    const skew = (next >> 5) * (PANEL_BYTES - 1)
    let start = next << 2
    let last = (end << 2) - 1
    while (shown[start] === frameBytes[(start << 3) - skew]) if (++start > last) break
    if (start <= last) {
      while (shown[last] === frameBytes[(last << 3) - skew]) last--
      const count = last + 1 - start
      const packet = await sendRun(frame, next >> 5, start & (WIDTH - 1), count)
      updateShown(start, packet, 1, count)
    }
    next = findTouched(255, end)
  }
  fillTouched(0)
  if (showMirror) await showMirror()
}
