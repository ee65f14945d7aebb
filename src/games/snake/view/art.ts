import { Image } from "@devicescript/graphics"
import { Key, OPPOSITE } from "../../../hardware/keys"
import { TILES } from "./drawings"

export const CELL_SIZE = 4

/**
 * The first 16 tiles are indexed by the sides on which the body goes on: 1 up, 2 right, 4 down,
 * 8 left. One side makes a tail; all four, a crossing.
 */
export enum Tile {
  Empty = 0,
  Crossing = 15,
  /** Plus the direction that it faces. */
  Head = 16,
  Food = 20,
  Bonus = 21,
  Wall = 22,
  Crash = 23,
}

/** When the tail goes straight on, so many columns at both edges of its two cells stay as they are. */
export const TAIL_INSET = 1

export function neckTile(entering: Key, leaving: Key): Tile {
  return (1 << (entering ^ OPPOSITE)) | (1 << leaving)
}

export function cutTiles(): Image[] {
  const tiles: Image[] = []
  for (let at = 0; at < TILES.length; at += CELL_SIZE) tiles.push(Image.alloc(CELL_SIZE, CELL_SIZE, 1, TILES, at))
  return tiles
}

/** One sprite for the cell that an end of the snake has left and the one that it has entered, less `inset` columns. */
export function joinTiles(behind: Image, ahead: Image, direction: Key, inset: number): Image {
  const across = direction & 1 ? CELL_SIZE : 0
  const down = CELL_SIZE - across
  const aheadLeads = direction === Key.Up || direction === Key.Left
  const pair = Image.alloc(CELL_SIZE + across - 2 * inset, CELL_SIZE + down, 1)
  pair.drawImage(aheadLeads ? ahead : behind, -inset, 0)
  pair.drawImage(aheadLeads ? behind : ahead, across - inset, down)
  return pair
}
