import type { Bitmap } from "../../builder/bitmaps"
import { PALETTES } from "../../sim/core/picture"
import { h } from "../dom"

const [, , LIT] = PALETTES.blue

/** At its true size. Dark pixels are clear. */
export function canvasOf({ width, height, pixels }: Bitmap): HTMLCanvasElement {
  const canvas = h("canvas", { width, height })
  const image = new ImageData(width, height)
  for (const [at, lit] of pixels.entries()) if (lit) image.data.set([...LIT, 255], 4 * at)
  canvas.getContext("2d")?.putImageData(image, 0, 0)
  return canvas
}
