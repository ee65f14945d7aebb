import { type Bitmap, readFrames, type Size, writeFrames } from "../../builder/bitmaps"
import { bytesOf, type GameFiles, textOf } from "../../builder/files"
import { LEGEND_FILE, MOST_CELLS, readLegend, readRows, SHEET_FILE, type Tile } from "../../builder/maps"
import { frameSizeOf } from "../../builder/pictures"
import { withCommas } from "../../builder/problems"
import type { Desk } from "../desk"
import { ask } from "../dialogs"
import { button, field, h } from "../dom"
import { canvasOf } from "./canvases"
import { type Cells, cellsOf, resized } from "./cells"
import { type Easel, sizeButton } from "./easel"

export const LARGEST_MAP: Size = { width: 512, height: 512 }
const KINDS = {
  solid: "Solid: it stops what moves",
  "": "Not solid, such as a coin",
  start: "A starting place, with no picture",
}
const LETTER_PX = 32

export function mapFile(cells: Cells): Uint8Array {
  if (cells.pixels.length > MOST_CELLS) throw new Error(`A map may have ${withCommas(MOST_CELLS)} tiles.`)
  const letters = Array.from(cells.pixels, (code) => (code ? String.fromCharCode(code) : "."))
  return bytesOf(letters.map((letter, at) => ((at + 1) % cells.width ? letter : `${letter}\n`)).join(""))
}

/** A square with an edge, to draw on. */
export const blankTile = (size: Size): Bitmap =>
  cellsOf(size, (x, y) => Number(!(x % (size.width - 1)) || !(y % (size.height - 1))))

function readTileSet(files: GameFiles): { sheet: string; frames: Bitmap[]; tiles: Tile[] } {
  const sheet = Object.keys(files).find((path) => SHEET_FILE.test(path))
  if (!sheet || !files[LEGEND_FILE])
    throw new Error(`A map needs ${LEGEND_FILE} and a sheet of tiles. "New map" makes them.`)
  return {
    sheet,
    frames: readFrames(files[sheet], frameSizeOf(sheet)).frames,
    tiles: readLegend(textOf(files[LEGEND_FILE])),
  }
}

/** For a starting place, and for a letter that names no tile. */
function letterCanvas(letter: string): HTMLCanvasElement {
  const canvas = h("canvas", { width: LETTER_PX, height: LETTER_PX })
  const look = { font: "bold 26px monospace", fillStyle: "#ffd640", textAlign: "center", textBaseline: "middle" }
  Object.assign(canvas.getContext("2d") as CanvasRenderingContext2D, look).fillText(
    letter,
    LETTER_PX / 2,
    LETTER_PX / 2 + 2,
  )
  return canvas
}

/** Paints a map with the game's tiles. */
export class MapEditor {
  private letter = ""

  constructor(
    private readonly desk: Desk,
    private readonly easel: Easel,
  ) {}

  private askForTile(): void {
    const { desk } = this
    const name = h("input", { required: true, maxLength: 30, placeholder: "lava" })
    const letter = h("input", { required: true, maxLength: 1, placeholder: "~" })
    const kind = h(
      "select",
      {},
      Object.entries(KINDS).map(([value, label]) => h("option", { value }, label)),
    )
    ask(
      "A new tile",
      [field("Its name", name), field("Its letter, which the code uses", letter), field("Its kind", kind)],
      "Add it",
      () => {
        const { sheet, frames, tiles } = readTileSet(desk.files)
        const line = `${`${letter.value} ${kind.value}`.trim()}: ${name.value}\n`
        const legend = `${textOf(desk.files[LEGEND_FILE]).trimEnd()}\n${line}`.trimStart()
        if (readLegend(legend).length === tiles.length)
          throw new Error("Choose a letter or a sign that no other tile has, but no dot.")
        const hasPicture = kind.value !== "start"
        const isShort = hasPicture && tiles.filter((tile) => tile.kind !== "start").length >= frames.length
        this.letter = letter.value
        desk.change({
          [LEGEND_FILE]: bytesOf(legend),
          ...(isShort && { [sheet]: writeFrames([...frames, blankTile(frames[0])]) }),
        })
      },
    )
  }

  /** It throws if the map cannot be shown as tiles. */
  show(extraTools: HTMLElement[]): void {
    const { desk, easel } = this
    const { path, files } = desk
    const { sheet, frames, tiles } = readTileSet(files)
    const rows = readRows(textOf(files[path]))
    if (/[^ -~]/.test(rows.join(""))) throw new Error("It has a sign that no tile can have.")
    const size = { width: rows[0].length || 1, height: rows.length }
    const cells = cellsOf(size, (x, y) => rows[y].charAt(x).trim().charCodeAt(0) || 0)
    const drawn = tiles.filter(({ kind }) => kind !== "start").map(({ letter }) => letter)
    const lookOf = (letter: string): HTMLCanvasElement => {
      const frame = frames[drawn.indexOf(letter)]
      return frame ? canvasOf(frame) : letterCanvas(letter)
    }
    if (!tiles.some(({ letter }) => letter === this.letter)) this.letter = tiles[0]?.letter ?? ""
    const pick = (letter: string): void => {
      this.letter = letter
      if (easel.tool !== "fill") easel.tool = "pen"
      desk.show(path)
    }
    const choices = tiles.map(({ letter, name, kind }) =>
      button([lookOf(letter), `${letter} ${name}`], () => pick(letter), {
        className: "choice",
        title: KINDS[kind],
        ariaPressed: `${letter === this.letter}`,
      }),
    )
    const done = (changed: Cells): void => desk.change({ [path]: mapFile(changed) })
    const looks: HTMLCanvasElement[] = []
    easel.show(
      {
        cells,
        cell: frames[0],
        ink: this.letter.charCodeAt(0) || 0,
        lookOf: (code) => (looks[code] ??= lookOf(String.fromCharCode(code))),
        done,
      },
      [sizeButton(cells, LARGEST_MAP, "tiles", (next) => done(resized(cells, next))), ...extraTools],
      [...choices, button("Add a tile", () => this.askForTile()), button("Draw the tiles", () => desk.show(sheet))],
    )
  }
}
