import { Image } from "@devicescript/graphics"
import type { TileMap } from "./assets"
import { drawImage, WIDTH } from "./drawing"
import { type Box, clamp } from "./maths"
import { keepPace } from "./pace"
import { camera, scene } from "./world"

/** Added to the letter of a tile that has changed, so that a native search finds it. */
const CHANGED = 128
const LETTER = 127
const EMPTY = 32
/** A box whose edge lies exactly on a tile's does not reach into that tile. */
const HAIR = 0.001
const SCREEN_HEIGHT = 64
/** The camera can move so far before the map is cut out again. */
const MARGIN = 24
const CUT_HEIGHT = SCREEN_HEIGHT + 2 * MARGIN

const floor = Math.floor

/** The open map's letters, row by row. They stay in flash until one changes. */
export let tiles: Buffer
/** The part of the map around the camera, with the tiles that have changed. Undefined until it is drawn. */
let cutting: Image
let cutLeft = 0
let cutTop = 0
let columns = 0
let rows = 0
let tileWidth = 1
let tileHeight = 1
let solid: Buffer
/** Of the screen, less the status row. */
export const view = { height: SCREEN_HEIGHT }

/** Opens `scene.map`, with these tiles or else its own. */
export function openMap(changed?: Buffer): void {
  const { map } = scene
  cutting = undefined
  tiles = changed ?? map?.tiles
  columns = rows = 0
  if (!map) return
  tileWidth = map.tileSet.sheet.width
  tileHeight = map.tileSet.sheet.height
  solid = map.tileSet.solid
  columns = map.width / tileWidth
  rows = map.height / tileHeight
}

/** Makes this the map that all else here works on, as it is in its file. */
export function loadMap(map: TileMap): void {
  if (!map) throw new Error("There is no such map. Is this past the end of your list of levels?")
  scene.map = map
  openMap()
}

/** The cells in which a tile has changed. */
export function changedCells(): number[] {
  const cells: number[] = []
  if (tiles === scene.map?.tiles) return cells
  const letters = `${scene.map.tileSet.letters} `
  for (let i = 0; i < letters.length; i++) {
    const code = letters.charCodeAt(i) + CHANGED
    for (let cell = tiles.indexOf(code); cell >= 0; cell = tiles.indexOf(code, cell + 1)) cells.push(cell)
    keepPace()
  }
  return cells
}

function paintCell(cell: number): void {
  const x = (cell % columns) * tileWidth - cutLeft
  if (x <= -tileWidth || x >= cutting.width) return
  const y = floor(cell / columns) * tileHeight - cutTop
  const { sheet, letters } = scene.map.tileSet
  const place = letters.indexOf(String.fromCharCode(tiles[cell] & LETTER))
  cutting.fillRect(x, y, tileWidth, tileHeight, 0)
  if (place < 0) return
  const offset = place * tileWidth * ((tileHeight + 7) >> 3)
  cutting.drawTransparentImage(Image.alloc(tileWidth, tileHeight, 1, sheet.pixels, offset), x, y)
}

export function setCell(cell: number, code: number): void {
  const { map } = scene
  if (tiles === map.tiles) tiles = Buffer.from(tiles)
  code &= LETTER
  tiles[cell] = code === map.tiles[cell] ? code : code + CHANGED
  if (cutting) paintCell(cell)
  keepPace()
}

function cutOut(map: TileMap, x: number, y: number): void {
  cutting = Image.alloc(WIDTH + 2 * MARGIN, Math.min(map.height, CUT_HEIGHT), 1)
  cutLeft = x - MARGIN
  cutTop = clamp(y - MARGIN, 0, map.height - cutting.height)
  cutting.drawTransparentImage(Image.alloc(map.width, map.height, 1, map.pixels), -cutLeft, -cutTop)
  const cells = changedCells()
  for (let i = 0; i < cells.length; i++) {
    paintCell(cells[i])
    if ((i & 7) === 7) keepPace()
  }
}

/** Draws the map. Call it before you draw what moves on it. */
export function drawMap(): void {
  const { map } = scene
  if (!map) throw new Error("There is no map to draw. Call loadMap in start")
  const x = floor(camera.x)
  const y = clamp(floor(camera.y), 0, map.height - view.height)
  if (!cutting || x < cutLeft || x > cutLeft + 2 * MARGIN || y < cutTop || y + view.height > cutTop + CUT_HEIGHT) {
    // The console may break the drawing off, and must not find half a cutting afterwards.
    try {
      cutOut(map, x, y)
    } catch (error) {
      cutting = undefined
      throw error
    }
  }
  drawImage(cutting, cutLeft, cutTop)
}

/** -1 outside the map. */
function cellAt(x: number, y: number): number {
  const column = floor(x / tileWidth)
  const row = floor(y / tileHeight)
  return column >= 0 && column < columns && row >= 0 && row < rows ? row * columns + column : -1
}

/** The letter of the tile at a point, in pixels. It is " " where there is none. */
export function tileAt(x: number, y: number): string {
  const cell = cellAt(x, y)
  return String.fromCharCode(cell < 0 ? EMPTY : tiles[cell] & LETTER)
}

/** True if the tile at a point is solid. Outside the map nothing is. */
export function isSolid(x: number, y: number): boolean {
  const cell = cellAt(x, y)
  return cell >= 0 && solid[tiles[cell]] > 0
}

/** Changes the tile at a point. " " removes it. */
export function setTile(x: number, y: number, letter: string): void {
  const cell = cellAt(x, y)
  if (cell < 0) return
  if (letter.length !== 1 || `${scene.map.tileSet.letters} `.indexOf(letter) < 0)
    throw new Error(`There is no tile "${letter}" in maps/tiles.txt`)
  setCell(cell, letter.charCodeAt(0))
}

/** The first cell under a box that has this letter, or without one that is solid; -1 if there is none. */
function cellUnder(box: Box, code?: number): number {
  const { x, y } = box
  const first = x > 0 ? floor(x / tileWidth) : 0
  const end = Math.min((x + box.width - HAIR) / tileWidth, columns)
  const endRow = Math.min((y + box.height - HAIR) / tileHeight, rows)
  for (let row = y > 0 ? floor(y / tileHeight) : 0; row < endRow; row += 1) {
    for (let column = first; column < end; column += 1) {
      const tile = tiles[row * columns + column]
      if (code ? (tile & LETTER) === code : solid[tile]) return row * columns + column
    }
  }
  return -1
}

/** True if a box overlaps a tile with this letter. */
export function touchingTile(box: Box, letter: string): boolean {
  return cellUnder(box, letter.charCodeAt(0)) >= 0
}

/** Removes one tile with this letter that a box overlaps, such as a coin. True if there was one. */
export function takeTile(box: Box, letter: string): boolean {
  const cell = cellUnder(box, letter.charCodeAt(0))
  if (cell >= 0) setCell(cell, EMPTY)
  return cell >= 0
}

/** It goes a tile at a time, so that nothing fast passes through a wall. */
function slide(box: Box, axis: "x" | "y", length: number, tileLength: number, by: number): boolean {
  while (by > 0 || by < 0) {
    const from = box[axis]
    const step = by > tileLength ? tileLength : by < -tileLength ? -tileLength : by
    box[axis] = from + step
    if (cellUnder(box) >= 0) {
      box[axis] =
        step > 0
          ? Math.ceil((from + length - HAIR) / tileLength) * tileLength - length
          : floor(from / tileLength) * tileLength
      return true
    }
    by -= step
    if (by !== 0) keepPace()
  }
  return false
}

/** Moves a box to the right, or to the left if `by` is below 0. True if a solid tile stopped it. */
export function moveX(box: Box, by: number): boolean {
  return slide(box, "x", box.width, tileWidth, by)
}

/** Moves a box down, or up if `by` is below 0. True if a solid tile stopped it. */
export function moveY(box: Box, by: number): boolean {
  return slide(box, "y", box.height, tileHeight, by)
}

/** Where the map's file has this letter: the top left corner of each, in pixels. */
export function places(letter: string): { x: number; y: number }[] {
  if (!scene.map) throw new Error("There is no map to look in. Call loadMap first")
  const { written } = scene.map
  const code = letter.charCodeAt(0)
  const found: { x: number; y: number }[] = []
  for (let cell = written.indexOf(code); cell >= 0; cell = written.indexOf(code, cell + 1)) {
    found.push({ x: (cell % columns) * tileWidth, y: floor(cell / columns) * tileHeight })
    keepPace()
  }
  return found
}

/** Where the camera goes along one axis. A map that is smaller than the screen shows in its middle. */
function cameraAt(middle: number, screen: number, map: number): number {
  if (!scene.map) return middle - screen / 2
  return map < screen ? (map - screen) / 2 : clamp(middle - screen / 2, 0, map - screen)
}

/** Moves the camera so that a box is in the middle of the screen, but never past the edge of the map. */
export function follow(box: Box): void {
  camera.x = cameraAt(box.x + (box.width >> 1), WIDTH, columns * tileWidth)
  camera.y = cameraAt(box.y + (box.height >> 1), view.height, rows * tileHeight)
}
