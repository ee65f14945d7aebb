import { readFrames, writeFrames } from "../builder/bitmaps"
import { bytesOf, MOST_FILE_BYTES } from "../builder/files"
import { LEGEND_FILE, SHEET_FILE } from "../builder/maps"
import { frameSizeOf, isName, nameOf } from "../builder/pictures"
import { cellsOf } from "./art/cells"
import { sizeFields } from "./art/easel"
import { blankTile, LARGEST_MAP, mapFile } from "./art/map-editor"
import { LARGEST_PICTURE, pictureFile } from "./art/picture-editor"
import type { Desk } from "./desk"
import { ask, complain } from "./dialogs"
import { field, h, pickFiles } from "./dom"
import { bytesIn } from "./sharing/zip"

// The dialogs that add a file to a game, or rename one.

const TILE = { width: 8, height: 8 }
/** The build makes files and a sheet of these names. */
const TAKEN = ["pictures", "maps", "tiles", "index", "migrations"]

/** A field for a form, and the path without its ending that it holds. That throws unless code could use the name. */
function nameField({ files }: Desk, folder: string, usual: string): [HTMLElement, () => string] {
  const input = h("input", { value: usual, required: true, maxLength: 40, spellcheck: false, autocapitalize: "none" })
  const stem = (): string => {
    const name = nameOf(`${input.value.trim().replace(/\.(ts|png|txt)$/i, "")}.x`)
    const isTwin = (path: string): boolean =>
      path.replace(/[^/]*$/, "") === folder && nameOf(path).toLowerCase() === name.toLowerCase()
    if (!isName(name) || TAKEN.includes(name))
      throw new Error(`"${input.value}" cannot be used. Begin with a letter, and go on with letters or digits.`)
    if (Object.keys(files).some(isTwin)) throw new Error(`There is a "${name}" already.`)
    return folder + name
  }
  return [field("Its name, which the code uses", input), stem]
}

function add(desk: Desk, [path, bytes]: [string, Uint8Array]): void {
  desk.change({ [path]: bytes }, path)
}

export function newPicture(desk: Desk): void {
  const [name, stem] = nameField(desk, "pictures/", "")
  const [fields, size] = sizeFields(TILE, LARGEST_PICTURE, "pixels")
  ask("A new picture", [name, fields], "Draw it", () => add(desk, pictureFile(stem(), [cellsOf(size(), () => 0)])))
}

async function importFile(desk: Desk, file: File): Promise<void> {
  if (file.size > MOST_FILE_BYTES)
    throw new Error(`${file.name} has over 1 MB. Export it at its true size, 1 px for each pixel.`)
  const png = await bytesIn(file)
  const [whole] = readFrames(png).frames
  const [name, stem] = nameField(desk, "pictures/", nameOf(file.name))
  const [fields, size] = sizeFields(frameSizeOf(file.name) ?? whole, LARGEST_PICTURE, "pixels")
  const about = h(
    "p",
    {},
    `It is ${whole.width}x${whole.height} px. If it is a sheet of frames, give the size of one frame.`,
  )
  ask(`Import ${file.name}`, [name, about, fields], "Import it", () =>
    add(desk, pictureFile(stem(), readFrames(png, size()).frames)),
  )
}

export function importPicture(desk: Desk): void {
  pickFiles({ accept: ".png,image/png" }, ([file]) => file && importFile(desk, file).catch(complain))
}

export function newMap(desk: Desk): void {
  const [name, stem] = nameField(desk, "maps/", "")
  const [fields, size] = sizeFields({ width: 16, height: 6 }, LARGEST_MAP, "tiles")
  ask("A new map", [name, h("p", {}, "With tiles of 8x8 pixels, the screen shows 16x6."), fields], "Paint it", () => {
    const path = `${stem()}.txt`
    const hasSheet = Object.keys(desk.files).some((each) => SHEET_FILE.test(each))
    const changes = {
      [LEGEND_FILE]: desk.files[LEGEND_FILE] ?? bytesOf("# solid: wall\n"),
      ...(!hasSheet && { "maps/tiles.8x8.png": writeFrames([blankTile(TILE)]) }),
      [path]: mapFile(cellsOf(size(), () => 0)),
    }
    desk.change(changes, path)
  })
}

export function newCode(desk: Desk): void {
  const [name, stem] = nameField(desk, "", "")
  ask("A new file of code", [name], "Write it", () => add(desk, [`${stem()}.ts`, bytesOf("export {}\n")]))
}

export function renameFile(desk: Desk): void {
  const { path, files } = desk
  const [, folder, old, ending] = /^(.*\/|)(.*?)((?:\.\d+x\d+)?\.\w+)$/.exec(path) ?? []
  const [name, stem] = nameField(desk, folder, old)
  ask(`Rename ${old}`, [name, h("p", {}, "Then change the name in your code too.")], "Rename it", () =>
    desk.change({ [path]: undefined, [stem() + ending]: files[path] }, stem() + ending),
  )
}
