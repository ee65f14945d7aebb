import { WIDTH } from "../core/panel"
import { coloured, type Look } from "../core/picture"

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T
}

/** Shows a text in an element, or hides the element if there is none. */
export function showText(id: string, text: string | undefined): void {
  const box = element(id)
  if (box.textContent !== (text ?? "")) Object.assign(box, { textContent: text ?? "", hidden: !text })
}

export function download(name: string, content: Uint8Array | Blob | string, type: string): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type }))
  Object.assign(document.createElement("a"), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

export function canvasOf(pixels: Uint8Array, look: Look): HTMLCanvasElement {
  const image = new ImageData(coloured(pixels, look), WIDTH * look.scale)
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height })
  canvas.getContext("2d")?.putImageData(image, 0, 0)
  return canvas
}
