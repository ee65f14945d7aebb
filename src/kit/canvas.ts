import { Image } from "@devicescript/graphics"
import { flush, needsFlush } from "../hardware/frame"
import { pictureBytes, sendPicture } from "../hardware/panel-pages"
import { COLUMNS, PAGES, PANEL_BYTES } from "../hardware/panel-ram"
import { fill, frame, HEIGHT } from "../shell/screen"
import type { Sprite } from "./assets"
import { keepPace } from "./pace"
import { bytesOfFrame, imageOfFrame, keptImages, keptMirrored } from "./sprite-images"
import { camera } from "./world"

// A game draws on pages, the strips of 8 rows that the panel takes. The console's frame lies column by column, and
// turning that into pages would take a tenth of each frame's time. Nor can anything spill into the status row this way.

/** Work is counted in bytes drawn. A call takes as long as this many, and the buttons are read after about 4 ms. */
export const WORK_A_CALL = 100
const WORK_A_PAUSE = 1200
const WORK_A_WIPED_BYTE = 16
const FAR_OFF = 30_000

// Finding a function by its name costs as much as several bytecodes.
const { floor } = Math

/** From the top of the game's picture down. */
export const pages: Image[] = []
export const drawOnPage: Image["drawTransparentImage"][] = []
for (let page = 0; page < PAGES; page++) {
  pages[page] = Image.alloc(COLUMNS, 8, 1, pictureBytes, page * COLUMNS)
  drawOnPage[page] = pages[page].drawTransparentImage
}

/** Of the game's picture. */
export let pictureHeight = HEIGHT
export let isDrawing = false
/** Nothing has been drawn in this frame yet. */
export let isBlank = true
let workLeft = 0

export function setPictureHeight(height: number): void {
  pictureHeight = height
}

export function beginDrawing(): void {
  pictureBytes.fillAt(0, PANEL_BYTES, 0)
  isDrawing = isBlank = true
  workLeft = 0
}

export function endDrawing(): void {
  isDrawing = false
  workLeft = 0
}

function pauseDrawing(): void {
  if (!isDrawing) throw new Error("Only draw can draw. Move this line into draw")
  if (!isBlank) keepPace()
  isBlank = false
  workLeft = WORK_A_PAUSE
}

/** Call before drawing. */
export function spend(work: number): void {
  workLeft -= work
  if (workLeft < 0) pauseDrawing()
}

/** At a place in whole pixels of the picture. */
export function drawImage(image: Image, x: number, y: number): void {
  const { width } = image
  const end = Math.min(pictureHeight, y + image.height)
  if (!(x < COLUMNS && x > -width && y < end)) return
  for (let row = y < 0 ? 0 : y & -8; row < end; row += 8) {
    spend(WORK_A_CALL + width)
    drawOnPage[row >> 3](image, x, y - row)
  }
}

/** Darkens the pixels that `drawImage` would light. The runtime has no call for that, so it is slow. */
export function wipeImage(image: Image, x: number, y: number): void {
  const left = Math.max(0, x)
  const width = Math.min(COLUMNS, x + image.width) - left
  const end = Math.min(pictureHeight, y + image.height)
  for (let row = y < 0 ? 0 : y & -8; row < end; row += 8) {
    spend(WORK_A_CALL + WORK_A_WIPED_BYTE * width)
    const strip = Image.alloc(width, 8, 1)
    strip.drawTransparentImage(image, x - left, y - row)
    const mask = strip.buffer
    for (let i = 0, at = (row >> 3) * COLUMNS + left; i < width; i += 1) pictureBytes[at + i] &= ~mask[i]
  }
}

/**
 * Draws a picture with its top left corner at x, y. Frames count from 0, and begin again after the last:
 * `drawSprite(bird, x, y, info.frame / 4)` flaps. `flipX` mirrors it, and `flipY` turns it upside down.
 */
export function drawSprite(
  sprite: Sprite,
  x: number,
  y: number,
  frame?: number,
  flipX?: boolean,
  flipY?: boolean,
): void {
  // Games call nothing else as often, so this does the work of `spend` and `drawImage` itself.
  workLeft -= WORK_A_CALL
  if (workLeft < 0) pauseDrawing()
  x = floor(x) - floor(camera.x)
  y = floor(y) - floor(camera.y)
  // The runtime would take a place that is no number, or very far off, for one on the screen.
  if (!(x * x + y * y < FAR_OFF * FAR_OFF)) return
  let image = (flipX ? keptMirrored : keptImages)[sprite.number]?.[floor(frame) % sprite.frames]
  if (flipY) image = undefined
  if (!image) {
    if (x >= COLUMNS || x <= -sprite.width) return
    spend(WORK_A_CALL + bytesOfFrame(sprite) * (flipY ? 4 : 1))
    image = imageOfFrame(sprite, frame, flipX, flipY)
  }
  for (let row = y & -8, end = y + sprite.height; row < end; row += 8) drawOnPage[row >> 3]?.(image, x, y - row)
}

/** For the console to show. It leaves the rows above `from` as they are. */
export function copyToFrame(from: number): void {
  const top = HEIGHT - pictureHeight
  fill(0, from, COLUMNS, HEIGHT - from, 0)
  for (let row = from; row < HEIGHT; row += 8) frame.drawTransparentImage(pages[(row - top) >> 3], 0, row)
}

/** Sends what the console has drawn, and then the pages. The console's frame is left out of date. */
export async function sendPages(): Promise<void> {
  if (needsFlush) await flush()
  await sendPicture((HEIGHT - pictureHeight) >> 3)
}
