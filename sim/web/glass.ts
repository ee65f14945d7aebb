import { HEIGHT, type Panel, WIDTH } from "../core/panel"
import { type Colours, indexed, PALETTES } from "../core/picture"
import { element } from "./page"

const DIMMEST = 0.35
const USUAL_CONTRAST = 0x80

/** The panel on the page. */
export class Glass {
  colours: Colours = "yellow-blue"
  private readonly canvas = element<HTMLCanvasElement>("panel")
  private readonly context = this.canvas.getContext("2d") as CanvasRenderingContext2D
  private readonly image = new ImageData(WIDTH, HEIGHT)
  private shown = ""

  constructor() {
    // A whole number of the display's pixels to each of the panel's keeps them all the same size.
    const bezel = this.canvas.parentElement as HTMLElement
    new ResizeObserver(([{ contentRect }]) => {
      const scale = Math.max(1, Math.floor((contentRect.width * devicePixelRatio) / WIDTH))
      this.canvas.style.width = `${(WIDTH * scale) / devicePixelRatio}px`
    }).observe(bezel)
  }

  show(panel: Panel): void {
    const wanted = `${panel.revision} ${this.colours}`
    if (wanted === this.shown) return
    this.shown = wanted
    const palette = PALETTES[this.colours].map((colour) => Uint8Array.of(...colour, 255))
    indexed(panel.pixels(), 1).forEach((index, at) => {
      this.image.data.set(palette[index], 4 * at)
    })
    this.context.putImageData(this.image, 0, 0)
    this.canvas.style.filter = `brightness(${Math.min(1, DIMMEST + ((1 - DIMMEST) * panel.contrast) / USUAL_CONTRAST)})`
  }
}
