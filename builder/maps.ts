import { type Bitmap, packColumns } from "./bitmaps"
import { KIT } from "./compiler"
import { bytesOf, type GameFiles, textOf } from "./files"
import { hexOf, isName, nameOf, readPicture, spriteSource, whyNoName, withoutTwins } from "./pictures"
import { type Problem, problemIn, withCommas } from "./problems"

// Turns the text files in a game's maps/ into its maps.ts. Each map is drawn here as one picture, so that the
// handheld need not draw it tile by tile.

export const MAPS_HEADING = "// The build writes this from the files in maps/. Change those, not this."
export const LEGEND_FILE = "maps/tiles.txt"
export const SHEET_FILE = /^maps\/tiles\.\d+x\d+\.png$/i
export const MOST_CELLS = 4096
const MOST_MAPS = 60
/** The runtime takes no larger image. */
const MOST_PIXELS = 8 * 48 * 1024
const EMPTY = /[ .]/g

/** A line of tiles.txt, such as "# solid: brick". */
export interface Tile {
  letter: string
  /** A starting place has no picture, and is empty in the game. */
  kind: "" | "solid" | "start"
  name: string
}

export const isMapFile = (path: string): boolean => /^maps\/[^/.][^/]*\.txt$/i.test(path) && path !== LEGEND_FILE

export function readLegend(text: string, problems: Problem[] = []): Tile[] {
  const tiles: Tile[] = []
  for (const [index, line] of text.split("\n").entries()) {
    if (!line.trim()) continue
    const [, letter, kind = "", name = ""] =
      /^\s*([!-\-/-~])(?:\s+(solid|start))?\s*(?::\s*(.*?))?\s*$/.exec(line) ?? []
    const fault = !letter
      ? 'Write one letter or sign, then "solid" or "start" if it is either, then a colon and its name: "# solid: brick". A dot is no tile.'
      : tiles.some((tile) => tile.letter === letter) && `"${letter}" is there twice.`
    if (fault) problems.push({ ...problemIn(LEGEND_FILE, fault, index + 1), excerpt: line })
    else tiles.push({ letter, kind: kind as Tile["kind"], name })
  }
  return tiles
}

/** Rows of equal length, with a space where there is no tile. */
export function readRows(text: string): string[] {
  const lines = text.replace(/\n\s*$/, "").split("\n")
  const columns = lines.reduce((most, line) => Math.max(most, line.trimEnd().length), 0)
  if (columns * lines.length > MOST_CELLS)
    throw new Error(
      `It has ${columns}x${lines.length} tiles, and a map may have ${withCommas(MOST_CELLS)}. Split it in two.`,
    )
  return lines.map((line) => line.trimEnd().replace(EMPTY, " ").padEnd(columns))
}

function drawMap(rows: string[], letters: string, frames: Bitmap[]): Bitmap {
  const [tile] = frames
  const [width, height] = [rows[0].length * tile.width, rows.length * tile.height]
  if (!width) throw new Error("It is empty. Write a letter for each tile, and a dot where there is none.")
  if (width * height > MOST_PIXELS) throw new Error(`It is ${width}x${height} px, which is too large. Split it in two.`)
  const pixels = new Uint8Array(width * height)
  for (const [row, line] of rows.entries()) {
    for (const [column, letter] of [...line].entries()) {
      const frame = frames[letters.indexOf(letter)]
      for (let y = 0; frame && y < tile.height; y++) {
        const from = frame.pixels.subarray(y * tile.width, (y + 1) * tile.width)
        pixels.set(from, (row * tile.height + y) * width + column * tile.width)
      }
    }
  }
  return { width, height, pixels }
}

function mapSource(path: string, text: string, tiles: Tile[], frames: Bitmap[], problems: Problem[]): string {
  const lettersOf = (isStart: boolean): string =>
    tiles.flatMap(({ letter, kind }) => ((kind === "start") === isStart ? letter : [])).join("")
  try {
    const name = nameOf(path)
    if (!isName(name)) throw new Error(whyNoName(name, "map"))
    const rows = readRows(text)
    const isUnknown = (letter: string): boolean => letter !== " " && !tiles.some((tile) => tile.letter === letter)
    const row = rows.findIndex((line) => [...line].some(isUnknown))
    if (row >= 0) {
      const letter = [...rows[row]].find(isUnknown) ?? ""
      const message = `${letter === "\t" ? "A tab" : `"${letter}"`} is no tile. Add it to ${LEGEND_FILE}, or write a dot for an empty place.`
      problems.push({
        ...problemIn(path, message, row + 1, rows[row].indexOf(letter) + 1),
        excerpt: text.split("\n")[row],
      })
      return ""
    }
    const picture = drawMap(rows, lettersOf(false), frames)
    const written = rows.join("")
    const withoutStarts = [...written].map((letter) => (lettersOf(true).includes(letter) ? " " : letter)).join("")
    const parts = [
      picture.width,
      picture.height,
      hexOf(packColumns(picture)),
      "tileSet",
      hexOf(bytesOf(written)),
      hexOf(bytesOf(withoutStarts)),
    ]
    return `/** ${rows[0].length}x${rows.length} tiles */\nexport const ${name} = new TileMap(${parts.join(", ")})\n`
  } catch (error) {
    problems.push(problemIn(path, (error as Error).message))
    return ""
  }
}

/** Undefined if the game has no maps. */
export function mapsSource(files: GameFiles, problems: Problem[]): string | undefined {
  const paths = Object.keys(files).filter(isMapFile)
  const sheetPath = Object.keys(files).find((path) => SHEET_FILE.test(path))
  if (!paths.length) return undefined
  const fail = (path: string, message: string): undefined => void problems.push(problemIn(path, message))
  if (paths.length > MOST_MAPS) return fail(paths[MOST_MAPS], `A game may have ${MOST_MAPS} maps.`)
  if (!sheetPath) return fail(paths[0], "A map needs a sheet of tiles beside it, named like maps/tiles.8x8.png.")
  if (!files[LEGEND_FILE])
    return fail(paths[0], `A map needs ${LEGEND_FILE}, with a line for each tile, such as "# solid: brick".`)
  const tiles = readLegend(textOf(files[LEGEND_FILE]), problems)
  const sheet = readPicture(sheetPath, files[sheetPath], problems)
  if (!sheet) return undefined
  const letters = tiles.flatMap(({ letter, kind }) => (kind === "start" ? [] : letter)).join("")
  if (letters.length > sheet.frames.length)
    return fail(LEGEND_FILE, `It names ${letters.length} tiles, but ${sheetPath} has only ${sheet.frames.length}.`)
  // The kit adds 128 to the letter of a tile that has changed.
  const solid = Uint8Array.from({ length: 256 }, (_, code) =>
    Number(tiles.some(({ letter, kind }) => kind === "solid" && letter.charCodeAt(0) === code % 128)),
  )
  return [
    `${MAPS_HEADING}\nimport { Sprite, TileMap } from "${KIT}"\n`,
    `/** The sheet of tiles, for drawSprite. */\nexport const tiles = ${spriteSource(sheet)}\n`,
    `const tileSet = { sheet: tiles, letters: ${JSON.stringify(letters)}, solid: ${hexOf(solid)} }\n`,
    ...withoutTwins(paths, problems).map((path) => mapSource(path, textOf(files[path]), tiles, sheet.frames, problems)),
  ].join("\n")
}
