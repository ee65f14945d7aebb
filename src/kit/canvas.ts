import { Image } from "@devicescript/graphics"
import { flush } from "../hardware/frame"
import { breathe } from "../hardware/loop"
import { COLUMNS, PAGES, sendBytes, sendChanges } from "../hardware/panel-ram"
import { fill, frame, HEIGHT } from "../shell/screen"
import { keepPace } from "./pace"

// A game draws on pages, the strips of 8 rows that the panel takes. The console's frame lies column by column, and
// turning that into pages would take a tenth of each frame's time. Nor can anything spill into the status row this way.

/** Work is counted in bytes drawn. A call takes as long as this many, and the buttons are read after about 3 ms. */
export const WORK_A_CALL = 100
const WORK_A_PAUSE = 1100
const PAGES_A_BREATH = 3

/** From the top of the game's picture down. */
export const pages: Image[] = []
export const pageBytes: Buffer[] = []
/** Finding a method by its name costs as much as several bytecodes. */
export const drawOnPage: Image["drawTransparentImage"][] = []
/** By page: its first and last four columns when it was last sent. They only choose the quicker way to send it. */
const firstWords: number[] = []
const lastWords: number[] = []
for (let page = 0; page < PAGES; page++) {
  pages[page] = Image.alloc(COLUMNS, 8, 1)
  pageBytes[page] = pages[page].buffer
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
  for (let page = (pictureHeight >> 3) - 1; page >= 0; page -= 1) pageBytes[page].fillAt(0, COLUMNS, 0)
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

/** At a place in whole pixels of the picture. It draws nothing at a place that is no number. */
export function drawImage(image: Image, x: number, y: number, height: number, work: number): void {
  workLeft -= work
  if (workLeft < 0) pauseDrawing()
  const end = y + height > pictureHeight ? pictureHeight : y + height
  if (x * 0 === 0)
    if (y < end) for (let row = y < 0 ? 0 : y & -8; row < end; row += 8) drawOnPage[row >> 3](image, x, y - row)
}

/** For the console to show. It leaves the rows above `from` as they are. */
export function copyToFrame(from: number): void {
  const top = HEIGHT - pictureHeight
  fill(0, from, COLUMNS, HEIGHT - from, 0)
  for (let row = from; row < HEIGHT; row += 8) frame.drawTransparentImage(pages[(row - top) >> 3], 0, row)
}

/** Sends what the console has drawn, and then what has changed of the pages. The console's frame is left out of date. */
export async function sendPages(): Promise<void> {
  await flush()
  let place = (HEIGHT - pictureHeight) * (COLUMNS / 8)
  for (let page = 0, count = pictureHeight >> 3; page < count; page += 1) {
    if (page % PAGES_A_BREATH === 0) await breathe()
    const bytes = pageBytes[page]
    const first = bytes.getAt(0, "i32")
    const last = bytes.getAt(COLUMNS - 4, "i32")
    if (first === firstWords[page] || last === lastWords[page]) await sendChanges(place, bytes, COLUMNS)
    else await sendBytes(place, bytes, 0, COLUMNS)
    firstWords[page] = first
    lastWords[page] = last
    place += COLUMNS
  }
}
