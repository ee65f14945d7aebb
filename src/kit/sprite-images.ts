import { Image } from "@devicescript/graphics"
import type { Sprite } from "./assets"

// The runtime draws only its own Images. Making one of a sprite's frame takes as long as drawing it, so the first few
// small ones of a round are kept.

const MOST_KEPT = 24
const MOST_BYTES_KEPT = 32
const MOST_FRAMES_KEPT = 8

/** By a sprite's number, and then by the frame. */
export let keptImages: Image[][] = []
export let keptMirrored: Image[][] = []
let keptCount = 0

export function forgetImages(): void {
  keptImages = []
  keptMirrored = []
  keptCount = 0
}

export function bytesOfFrame({ width, height }: Sprite): number {
  return width * ((height + 7) >> 3)
}

export function imageOfFrame(sprite: Sprite, frame: number, flipX?: boolean, flipY?: boolean): Image {
  const { frames, number } = sprite
  const bytes = bytesOfFrame(sprite)
  frame = ((Math.floor(frame ?? 0) % frames) + frames) % frames
  const image = Image.alloc(sprite.width, sprite.height, 1, sprite.pixels, frame * bytes)
  if (flipX) image.flipX()
  if (flipY) image.flipY()
  else if (keptCount < MOST_KEPT && bytes <= MOST_BYTES_KEPT && frames <= MOST_FRAMES_KEPT) {
    const kept = flipX ? keptMirrored : keptImages
    if (!kept[number]) kept[number] = []
    if (!kept[number][frame]) keptCount++
    kept[number][frame] = image
  }
  return image
}
