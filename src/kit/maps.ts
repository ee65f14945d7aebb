import type { TileMap } from "./assets"
import { keepPace } from "./pace"
import { scene } from "./world"

// The tiles of the open map.

/** Added to the letter of a tile that has changed, so that a native search finds it. */
const CHANGED = 128
export const LETTER = 127
export const EMPTY = 32
/** With more changes between two frames, the picture is made afresh. */
const MOST_STALE = 32
const CELLS_A_PAUSE = 4

const floor = Math.floor

/** The open map's letters, row by row. */
export let tiles: Buffer
/** `tiles` lies in flash, or a snapshot holds it too. So it is copied before the next change. */
let isShared: boolean
/** No more tiles than this differ from the map's file. */
export let changeCount = 0
export let columns = 0
export let rows = 0
export let tileWidth = 1
export let tileHeight = 1
export let solid: Buffer
/** The cells that have changed since `drawMap` last ran. Undefined if it must make its picture afresh. */
export let staleCells: number[]

export interface KeptTiles {
  tiles: Buffer
  changeCount: number
}

/** Opens `scene.map`, with these tiles or else its own. */
export function openMap(kept?: KeptTiles): void {
  const { map } = scene
  staleCells = undefined
  tiles = kept?.tiles ?? map?.tiles
  isShared = true
  changeCount = kept?.changeCount ?? 0
  columns = rows = 0
  if (!map) return
  tileWidth = map.tileSet.sheet.width
  tileHeight = map.tileSet.sheet.height
  solid = map.tileSet.solid
  columns = map.width / tileWidth
  rows = map.height / tileHeight
}

/** The tiles as they are now, for `openMap`. */
export function keepTiles(): KeptTiles {
  isShared = true
  return { tiles, changeCount }
}

/** Makes this the map that all else here works on, as it is in its file. */
export function loadMap(map: TileMap): void {
  if (!map) throw new Error("There is no such map. Is this past the end of your list of levels?")
  scene.map = map
  openMap()
}

/** Visits each cell whose tile has changed. A list of them might not fit the heap. */
export function forChangedCells(visit: (cell: number) => void): void {
  if (changeCount === 0) return
  const letters = `${scene.map.tileSet.letters} `
  let visits = 0
  for (let i = 0; i < letters.length; i++) {
    const code = letters.charCodeAt(i) + CHANGED
    for (let cell = tiles.indexOf(code); cell >= 0; cell = tiles.indexOf(code, cell + 1)) {
      visit(cell)
      if (++visits % CELLS_A_PAUSE === 0) keepPace()
    }
    keepPace()
  }
}

export function setCell(cell: number, code: number): void {
  const { map } = scene
  if (isShared) tiles = Buffer.from(tiles)
  isShared = false
  changeCount++
  code &= LETTER
  tiles[cell] = code === map.tiles[cell] ? code : code + CHANGED
  if (staleCells?.push(cell) > MOST_STALE) staleCells = undefined
  keepPace()
}

export function setStaleCells(cells: number[]): void {
  staleCells = cells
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
