import { DEFAULT_LOOK } from "../sim/core/picture"
import { toPng } from "../sim/core/png"

/** A PNG of the panel at its true size, for a list of games. */
export const thumbnail = (pixels: Uint8Array): Uint8Array => toPng(pixels, { ...DEFAULT_LOOK, scale: 1 })
