import { Image } from "@devicescript/graphics"
import { drawOnPage, isBlank, pageBytes, pictureHeight, spend, WORK_A_CALL } from "./canvas"
import { WIDTH } from "./drawing"
import { changedCells, columns, LETTER, mapPicture, tileHeight, tiles, tileWidth } from "./maps"
import { keepPace } from "./pace"
import { camera, scene } from "./world"

// The build has drawn each map as one picture. The part around the camera is cut out of that, and gets the tiles that
// have changed. The cutting is sliced into strips, which are quick to put on the pages.

/** The camera can move so far, in all, before the map is cut out again. Most of it lies the way that the camera went. */
const MARGIN = 48
const MARGIN_BEHIND = 8
const CUT_WIDTH = WIDTH + MARGIN

const { floor, min, max } = Math

let cutLeft = 0
let cutTop = 0

function paintCell(cutting: Image, cell: number): void {
  const x = (cell % columns) * tileWidth - cutLeft
  if (x <= -tileWidth || x >= CUT_WIDTH) return
  const y = floor(cell / columns) * tileHeight - cutTop
  const { sheet, letters } = scene.map.tileSet
  const place = letters.indexOf(String.fromCharCode(tiles[cell] & LETTER))
  cutting.fillRect(x, y, tileWidth, tileHeight, 0)
  if (place >= 0)
    cutting.drawTransparentImage(Image.alloc(tileWidth, tileHeight, 1, sheet.pixels, place * sheet.frameBytes), x, y)
  for (let row = max(0, y) & -8; row < min(y + tileHeight, cutting.height); row += 8)
    mapPicture.strips[row >> 3] = undefined
}

function cutOut(x: number, y: number): void {
  const { map } = scene
  mapPicture.cutting = undefined
  mapPicture.strips = []
  cutLeft = x - (x < cutLeft ? MARGIN - MARGIN_BEHIND : MARGIN_BEHIND)
  cutTop = max(0, y - MARGIN / 2) & -8
  if (map.height <= pictureHeight + MARGIN) cutTop = 0
  const cutting = Image.alloc(CUT_WIDTH, min(map.height, pictureHeight + MARGIN), 1)
  cutting.drawTransparentImage(Image.alloc(map.width, map.height, 1, map.pixels), -cutLeft, -cutTop)
  mapPicture.stale = changedCells()
  mapPicture.cutting = cutting
}

function sliceStrip(number: number): Image {
  spend(2 * CUT_WIDTH)
  const strip = Image.alloc(CUT_WIDTH, 8, 1)
  strip.drawTransparentImage(mapPicture.cutting, 0, -8 * number)
  mapPicture.strips[number] = strip
  return strip
}

/** Draws the map. Call it before you draw what moves on it. */
export function drawMap(): void {
  const { map } = scene
  if (!map) throw new Error("There is no map to draw. Call loadMap in start")
  const wasBlank = isBlank
  spend(WORK_A_CALL)
  const x = floor(camera.x)
  const y = floor(camera.y)
  if (!(y < map.height && y > -pictureHeight && x * 0 === 0)) return
  const top = max(0, min(y, map.height - pictureHeight))
  // No margin of the cutting around the screen may be below 0.
  if (!mapPicture.cutting || ((x - cutLeft) | (cutLeft + MARGIN - x) | (top - cutTop) | (cutTop + MARGIN - top)) < 0)
    cutOut(x, top)
  const { cutting, stale, strips } = mapPicture
  // The console may break the drawing off at any pause, so a cell stays in the list until it is painted.
  while (stale.length > 0) {
    paintCell(cutting, stale.pop())
    if (!(stale.length & 3)) keepPace()
  }
  const shift = y & 7
  const first = (y - cutTop) >> 3
  const pageCount = pictureHeight >> 3
  const end = min((cutting.height + 7) >> 3, first + pageCount + (shift ? 1 : 0))
  for (let number = max(0, first); number < end; number += 1) {
    const strip = strips[number] ?? sliceStrip(number)
    const page = number - first
    if (wasBlank && !shift) pageBytes[page].blitAt(0, strip.buffer, x - cutLeft, WIDTH)
    else {
      if (page < pageCount) drawOnPage[page](strip, cutLeft - x, -shift)
      if (shift) if (page > 0) drawOnPage[page - 1](strip, cutLeft - x, 8 - shift)
    }
  }
}
