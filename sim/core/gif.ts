import * as gifenc from "gifenc/dist/gifenc.js"
import type { Showing } from "./film"
import { HEIGHT, WIDTH } from "./panel"
import { indexed, type Look, PALETTES } from "./picture"

/** How often a GIF looks at the panel. */
const GIF_FRAME_MS = 50

// Node finds no named exports in this CommonJS file, and bundlers find no default one.
const { GIFEncoder } = { ...gifenc, ...(gifenc as { default?: object }).default }

/** An animation of a part of a run. Equal pictures become one longer frame. */
export function toGif(run: Showing, fromMs: number, toMs: number, { colours, scale }: Look): Uint8Array {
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
  for (let ms = fromMs; ms < toMs + GIF_FRAME_MS; ms += GIF_FRAME_MS) {
    run.runTo(Math.min(ms, toMs))
    const picture = run.pixels()
    if (held?.some((lit, at) => lit !== picture[at])) writeHeld()
    held = picture
    delay += GIF_FRAME_MS
  }
  writeHeld()
  encoder.finish()
  return encoder.bytes()
}
