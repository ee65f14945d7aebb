import * as gifenc from "gifenc/dist/gifenc.js"
import { HEIGHT, WIDTH } from "./panel"
import { indexed, type Look, PALETTES } from "./picture"

/** How often a GIF looks at the panel. */
export const GIF_FRAME_MS = 50

// Node finds no named exports in this CommonJS file, and bundlers find no default one.
const { GIFEncoder } = { ...gifenc, ...(gifenc as { default?: object }).default }

/** An animation from pictures taken GIF_FRAME_MS apart. Equal ones become one longer frame. */
export function toGif(pictures: Iterable<Uint8Array>, { colours, scale }: Look): Uint8Array {
  const encoder = GIFEncoder()
  let palette: number[][] | undefined = PALETTES[colours]
  let held: Uint8Array | undefined
  let delay = 0
  const writeHeld = (): void => {
    if (!held) return
    encoder.writeFrame(indexed(held, scale), WIDTH * scale, HEIGHT * scale, { palette, delay, colorDepth: 2 })
    palette = undefined
    delay = 0
  }
  for (const picture of pictures) {
    if (held?.some((lit, at) => lit !== picture[at])) writeHeld()
    held = picture
    delay += GIF_FRAME_MS
  }
  writeHeld()
  encoder.finish()
  return encoder.bytes()
}
