import type { Bitmap, Size } from "../../builder/bitmaps"

// A picture and a map are both a grid of numbers: 1 for a lit pixel, or the code of a tile's letter. 0 is empty.

export type Cells = Bitmap
export type Point = [x: number, y: number]

export function cellsOf({ width, height }: Size, valueAt: (x: number, y: number) => number): Cells {
  return {
    width,
    height,
    pixels: Uint8Array.from({ length: width * height }, (_, at) => valueAt(at % width, Math.floor(at / width))),
  }
}

export const isInside = ({ width, height }: Size, [x, y]: Point): boolean => x >= 0 && x < width && y >= 0 && y < height

export const valueAt = (cells: Cells, [x, y]: Point): number =>
  isInside(cells, [x, y]) ? cells.pixels[y * cells.width + x] : 0

/** Its top left corner stays. */
export const resized = (cells: Cells, size: Size): Cells => cellsOf(size, (x, y) => valueAt(cells, [x, y]))
export const mirrored = (cells: Cells): Cells => cellsOf(cells, (x, y) => valueAt(cells, [cells.width - 1 - x, y]))
export const upsideDown = (cells: Cells): Cells => cellsOf(cells, (x, y) => valueAt(cells, [x, cells.height - 1 - y]))

/** A quick hand skips cells between two of its events. */
export function withLine(cells: Cells, from: Point, to: Point, value: number): Cells {
  const pixels = cells.pixels.slice()
  const steps = Math.max(1, Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]))
  for (let step = 0; step <= steps; step++) {
    const [x, y] = from.map((start, axis) => Math.round(start + ((to[axis] - start) * step) / steps))
    if (isInside(cells, [x, y])) pixels[y * cells.width + x] = value
  }
  return { ...cells, pixels }
}

export function filled(cells: Cells, start: Point, value: number): Cells {
  const result = { ...cells, pixels: cells.pixels.slice() }
  const old = valueAt(cells, start)
  const open = old === value ? [] : [start]
  for (let point = open.pop(); point; point = open.pop()) {
    if (!isInside(cells, point) || valueAt(result, point) !== old) continue
    const [x, y] = point
    result.pixels[y * cells.width + x] = value
    open.push([x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1])
  }
  return result
}
