import { Image } from "@devicescript/graphics"
import { pictureBytes } from "../hardware/panel-pages"
import { drawOnPage, isBlank, pictureHeight, spend, WORK_A_CALL } from "./canvas"
import { WIDTH } from "./drawing"
import { columns, forChangedCells, LETTER, setStaleCells, staleCells, tileHeight, tiles, tileWidth } from "./maps"
import { imageOfFrame } from "./sprite-images"
import { camera, scene } from "./world"

// The build has drawn each map as one picture. The part around the camera is cut out of that, and gets the tiles that
// have changed. The cutting is sliced into strips, which are quick to put on the pages.

/** The camera can move so far, in all, before the map is cut out again. Most of it lies the way that the camera went. */
const MARGIN = 48
const MARGIN_BEHIND = 8
const CUT_WIDTH = WIDTH + MARGIN

const { floor, min, max } = Math
const copyToPicture = pictureBytes.blitAt

let cutting: Image
let cutLeft = 0
let cutTop = 0
let cutHeight = 0
let strips: Image[]
let stripBytes: Buffer[]

export function forgetMapPicture(): void {
  cutting = undefined
  strips = []
  stripBytes = []
}

function paintCell(cell: number): void {
  const x = (cell % columns) * tileWidth - cutLeft
  if (x <= -tileWidth || x >= CUT_WIDTH) return
  const y = floor(cell / columns) * tileHeight - cutTop
  spend(3 * WORK_A_CALL)
  const { sheet, letters } = scene.map.tileSet
  const place = letters.indexOf(String.fromCharCode(tiles[cell] & LETTER))
  cutting.fillRect(x, y, tileWidth, tileHeight, 0)
  if (place >= 0) cutting.drawTransparentImage(imageOfFrame(sheet, place), x, y)
  for (let row = max(0, y) & -8; row < min(y + tileHeight, cutHeight); row += 8) stripBytes[row >> 3] = undefined
}

function cutOut(x: number, y: number): void {
  const { width, height, pixels } = scene.map
  forgetMapPicture()
  // The console may break the drawing off at any pause, so the cutting counts only once it is whole.
  setStaleCells(undefined)
  cutLeft = x - (x < cutLeft ? MARGIN - MARGIN_BEHIND : MARGIN_BEHIND)
  cutHeight = min(height, pictureHeight + MARGIN)
  cutTop = cutHeight === height ? 0 : max(0, y - MARGIN / 2) & -8
  cutting = Image.alloc(CUT_WIDTH, cutHeight, 1)
  cutting.drawTransparentImage(Image.alloc(width, height, 1, pixels), -cutLeft, -cutTop)
  forChangedCells(paintCell)
  setStaleCells([])
}

function sliceStrip(number: number): Buffer {
  spend(2 * CUT_WIDTH)
  const strip = Image.alloc(CUT_WIDTH, 8, 1)
  strip.drawTransparentImage(cutting, 0, -8 * number)
  strips[number] = strip
  stripBytes[number] = strip.buffer
  return strip.buffer
}

/** Draws the map. Call it before you draw what moves on it. */
export function drawMap(): void {
  const { map } = scene
  if (!map) throw new Error("There is no map to draw. Call loadMap in start")
  const wasBlank = isBlank
  spend(WORK_A_CALL)
  const x = floor(camera.x)
  const y = floor(camera.y)
  if (!(y < map.height && y > -pictureHeight && x < map.width && x > -WIDTH)) return
  const top = max(0, min(y, map.height - pictureHeight))
  // No margin of the cutting around the screen may be below 0.
  const isOutside = ((x - cutLeft) | (cutLeft + MARGIN - x) | (top - cutTop) | (cutTop + MARGIN - top)) < 0
  if (isOutside || !staleCells) cutOut(x, top)
  else if (staleCells.length > 0) {
    for (const cell of staleCells) paintCell(cell)
    setStaleCells([])
  }
  const shift = y & 7
  const first = (y - cutTop) >> 3
  const end = min((cutHeight + 7) >> 3, first + ((pictureHeight + shift + 7) >> 3))
  const from = x - cutLeft
  const mayCopy = wasBlank && !shift
  for (let number = max(0, first); number < end; number += 1) {
    const bytes = stripBytes[number] ?? sliceStrip(number)
    const page = number - first
    if (mayCopy) copyToPicture(page * WIDTH, bytes, from, WIDTH)
    else {
      drawOnPage[page]?.(strips[number], -from, -shift)
      if (shift) drawOnPage[page - 1]?.(strips[number], -from, 8 - shift)
    }
  }
}
