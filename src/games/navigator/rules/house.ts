import { Key, OPPOSITE } from "../../../hardware/keys"

// A house is a row of wings from north to south, each with an exit and up to four players.
// Rooms are numbered row by row. Side `4 * room + way` faces that way, with up as north.
export const COLUMNS = 9
export const ROWS = 6
/** In one wing, like the next two. */
export const ROOMS = COLUMNS * ROWS
export const SEATS = 4
export const TRADERS = 4

/** The low bits of a side. */
export enum Thing {
  Wall,
  Door,
  Chest,
  Mirror,
  Painting,
  Trader,
}

export const THING_BITS = 7
export const LOCKED = 8
/** Above it lies the key that fits a door or chest, the key that is hidden, or the number of a trader. */
export const KEY_SHIFT = 4
/** A side, masked with this, equals Thing.Door only if it can be walked through. */
export const PASSAGE_BITS = THING_BITS | LOCKED

export enum Light {
  Dark = 1,
  Switch = 2,
  /** The room is an exit. */
  Daylight = 4,
}

export function isOuterWall(side: number): boolean {
  const room = (side >> 2) % ROOMS
  const way = side & 3
  if (way === Key.Up) return room < COLUMNS
  if (way === Key.Down) return room >= ROOMS - COLUMNS
  return room % COLUMNS === (way === Key.Left ? 0 : COLUMNS - 1)
}

/** For each way, what a step adds to a room's number. */
const ROOM_STRIDES = [-COLUMNS, 1, COLUMNS, -1]

/** The room on the other side of a door or an inner wall. */
export function roomBeyond(side: number): number {
  return (side >> 2) + ROOM_STRIDES[side & 3]
}

/** The other face of a side that lies between two rooms. */
export function backOf(side: number): number {
  return (roomBeyond(side) << 2) | ((side & 3) ^ OPPOSITE)
}

/** The side of the same room that lies some quarter turns to the right. */
export function turned(side: number, quarters: number): number {
  return (side & ~3) | ((side + quarters) & 3)
}

/** Doors are only ever written here, so that their two faces always agree. */
export function setSide(sides: Buffer, side: number, content: number): void {
  sides[side] = content
  if ((content & THING_BITS) === Thing.Door) sides[backOf(side)] = content
}
