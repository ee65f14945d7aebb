import pngjs from "pngjs/browser.js"
import { HEIGHT, WIDTH } from "./panel"
import { coloured, DEFAULT_LOOK, type Look } from "./picture"

const { PNG } = pngjs

export function toPng(pixels: Uint8Array, look: Look = DEFAULT_LOOK): Uint8Array {
  const png = new PNG({ width: WIDTH * look.scale, height: HEIGHT * look.scale })
  png.data.set(coloured(pixels, look))
  return PNG.sync.write(png, { colorType: 2, filterType: 2, deflateStrategy: 0 })
}
