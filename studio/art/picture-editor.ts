import { type Bitmap, MOST_PIXELS, readFrames, type Size, writeFrames } from "../../builder/bitmaps"
import { frameSizeOf, nameOf } from "../../builder/pictures"
import { HEIGHT, WIDTH } from "../../sim/core/panel"
import type { Desk } from "../desk"
import { complain } from "../dialogs"
import { button, h } from "../dom"
import { canvasOf } from "./canvases"
import { cellsOf, mirrored, resized, upsideDown } from "./cells"
import { type Easel, sizeButton } from "./easel"

export const LARGEST_PICTURE: Size = { width: 4 * WIDTH, height: HEIGHT }
const FRAME_MS = 200

/** The name of a sheet gives the size of its frames. It throws if they are too many. */
export function pictureFile(
  stem: string,
  frames: Bitmap[],
  isSheet = frames.length > 1,
): [path: string, png: Uint8Array] {
  const [{ width, height }] = frames
  if (width * height * frames.length > MOST_PIXELS)
    throw new Error("That is more than one picture can hold. Begin another.")
  return [`${stem}${isSheet ? `.${width}x${height}` : ""}.png`, writeFrames(frames)]
}

/** As large as on a handheld, whose panel is 22 mm wide. Its frames take turns. */
function preview(frames: Bitmap[]): HTMLElement {
  const [{ width, height }] = frames
  const reel = h("div", {}, frames.map(canvasOf))
  const timing = {
    duration: FRAME_MS * frames.length,
    iterations: Number.POSITIVE_INFINITY,
    easing: `steps(${frames.length})`,
  }
  reel.animate({ translate: ["0", `-${width * frames.length}px`] }, timing)
  const box = h("div", { className: "reel" }, reel)
  box.style.cssText = `width:${width}px;height:${height}px`
  return h("figure", { className: "preview" }, box, h("figcaption", {}, "True size"))
}

/** Draws the frames of one PNG. */
export class PictureEditor {
  private frame = 0
  private name = ""

  constructor(
    private readonly desk: Desk,
    private readonly easel: Easel,
  ) {}

  private store(frames: Bitmap[], frame = this.frame): void {
    const { path } = this.desk
    const [next, png] = pictureFile(
      path.replace(/(\.\d+x\d+)?\.png$/i, ""),
      frames,
      frames.length > 1 || !!frameSizeOf(path),
    )
    this.frame = frame
    this.desk.change({ [path]: undefined, [next]: png }, next)
  }

  /** It throws if the file is no whole picture. */
  show(extraTools: HTMLElement[]): void {
    const { path, files } = this.desk
    const { frames } = readFrames(files[path], frameSizeOf(path))
    this.frame = nameOf(path) === this.name ? Math.min(this.frame, frames.length - 1) : 0
    this.name = nameOf(path)
    const { frame } = this
    const cells = frames[frame]
    const done = (changed: Bitmap): void => this.store(frames.with(frame, changed))
    const pick = (at: number): void => {
      this.frame = at
      this.desk.show(path)
    }
    const addFrame = (): void => {
      try {
        this.store(frames.toSpliced(frame + 1, 0, cells), frame + 1)
      } catch (error) {
        complain(error)
      }
    }
    const dot = canvasOf(cellsOf({ width: 1, height: 1 }, () => 1))
    const tools = [
      button("Mirror", () => done(mirrored(cells))),
      button("Flip", () => done(upsideDown(cells))),
      sizeButton(cells, LARGEST_PICTURE, "pixels", (size) => this.store(frames.map((each) => resized(each, size)))),
    ]
    const choices = [
      preview(frames),
      ...frames.map((each, at) =>
        button([canvasOf(each), `${at}`], () => pick(at), {
          className: "choice",
          ariaLabel: `Frame ${at}`,
          ariaPressed: `${at === frame}`,
        }),
      ),
      button("Add a frame", addFrame),
      button("Remove this frame", () => this.store(frames.toSpliced(frame, 1)), { disabled: frames.length < 2 }),
    ]
    this.easel.show(
      { cells, cell: { width: 1, height: 1 }, ink: 1, lookOf: () => dot, done },
      [...tools, ...extraTools],
      choices,
    )
  }
}
