import { pictureHeight } from "./canvas"
import { WIDTH } from "./drawing"
import { columns, EMPTY, LETTER, rows, setCell, solid, tileHeight, tiles, tileWidth } from "./maps"
import type { Box } from "./maths"
import { keepPace } from "./pace"
import { camera } from "./world"

// Boxes on the open map.

/** A box whose edge lies exactly on a tile's does not reach into that tile. */
const HAIR = 0.001

const { floor, min, max } = Math

/** The first cell under a box that has this letter; -1 if there is none. */
function cellUnder(box: Box, letter: string): number {
  const code = letter.charCodeAt(0)
  const first = max(0, floor((box.x + HAIR) / tileWidth))
  const end = min((box.x + box.width - HAIR) / tileWidth, columns)
  const endRow = min((box.y + box.height - HAIR) / tileHeight, rows)
  for (let row = max(0, floor((box.y + HAIR) / tileHeight)); row < endRow; row += 1) {
    for (let column = first; column < end; column += 1)
      if ((tiles[row * columns + column] & LETTER) === code) return row * columns + column
  }
  return -1
}

/** True if a box overlaps a tile with this letter. */
export function touchingTile(box: Box, letter: string): boolean {
  return cellUnder(box, letter) >= 0
}

/** Removes one tile with this letter that a box overlaps, such as a coin. True if there was one. */
export function takeTile(box: Box, letter: string): boolean {
  const cell = cellUnder(box, letter)
  if (cell < 0) return false
  setCell(cell, EMPTY)
  return true
}

/**
 * An edge of a box goes from one line of tiles to another: columns, or else rows. The edge reaches from `start` to `end`,
 * in tiles. This is the first line that it enters with a solid tile in its way, or -1.
 */
function firstWall(from: number, to: number, start: number, end: number, isColumn: boolean): number {
  const lines = isColumn ? columns : rows
  const way = to > from ? 1 : -1
  const last = way * max(0, min(to, lines - 1))
  start = max(0, floor(start))
  end = min(end, isColumn ? rows : columns)
  if (way > 0 ? to < 0 : to >= lines) return -1
  for (let line = max(-1, min(from, lines)) + way; way * line <= last; line += way) {
    for (let at = start; at < end; at += 1)
      if (solid[tiles[isColumn ? at * columns + line : line * columns + at]]) return line
    if (line !== to) keepPace()
  }
  return -1
}

/** Moves a box to the right, or to the left if `by` is below 0. True if a solid tile stopped it. */
export function moveX(box: Box, by: number): boolean {
  const edge = by > 0 ? box.x + box.width - HAIR : box.x + HAIR
  const from = floor(edge / tileWidth)
  const to = floor((edge + by) / tileWidth)
  box.x += by
  if (from === to) return false
  const wall = firstWall(from, to, (box.y + HAIR) / tileHeight, (box.y + box.height - HAIR) / tileHeight, true)
  if (wall < 0) return false
  box.x = by > 0 ? wall * tileWidth - box.width : (wall + 1) * tileWidth
  return true
}

/** Moves a box down, or up if `by` is below 0. True if a solid tile stopped it. */
export function moveY(box: Box, by: number): boolean {
  const edge = by > 0 ? box.y + box.height - HAIR : box.y + HAIR
  const from = floor(edge / tileHeight)
  const to = floor((edge + by) / tileHeight)
  box.y += by
  if (from === to) return false
  const wall = firstWall(from, to, (box.x + HAIR) / tileWidth, (box.x + box.width - HAIR) / tileWidth, false)
  if (wall < 0) return false
  box.y = by > 0 ? wall * tileHeight - box.height : (wall + 1) * tileHeight
  return true
}

/** `spare` is how much larger the map is than the screen. */
function withinMap(place: number, spare: number): number {
  return !tiles ? place : spare < 0 ? spare / 2 : max(0, min(place, spare))
}

/**
 * Moves the camera so that a box is in the middle of the screen, but never past the edge of the map. A map that is
 * smaller than the screen shows in its middle.
 */
export function follow(box: Box): void {
  camera.x = withinMap(box.x + (box.width >> 1) - WIDTH / 2, columns * tileWidth - WIDTH)
  camera.y = withinMap(box.y + (box.height >> 1) - pictureHeight / 2, rows * tileHeight - pictureHeight)
}
