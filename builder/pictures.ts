import { toHex } from "@exodus/bytes/hex.js"
import { HEIGHT } from "../sim/core/panel"
import { type Bitmap, packColumns, preview, readFrames, type Size } from "./bitmaps"
import { KIT } from "./compiler"
import type { GameFiles } from "./files"
import { type Problem, problemIn } from "./problems"

// Turns the PNG files in a game's pictures/ into its pictures.ts. Their pixels lie outside the 64 KB of code.

export const PICTURES_HEADING = "// The build writes this from the PNG files in pictures/. Change those, not this."
const FILE_NAME = /([^/]*?)(?:\.(\d+)x(\d+))?\.\w+$/
const TAKEN =
  /^(hex|Image|Sprite|TileMap|tileSet|await|break|case|catch|class|const|continue|debugger|default|delete|do|else|enum|export|extends|false|finally|for|function|if|import|in|instanceof|let|new|null|return|static|super|switch|this|throw|true|try|typeof|var|void|while|with|yield)$/

export interface Picture {
  name: string
  frames: Bitmap[]
  isSheet: boolean
}

/** What code calls a picture or a map: "big ship.8x8.png" is `bigShip`. */
export function nameOf(path: string): string {
  const [, stem = ""] = FILE_NAME.exec(path.normalize()) ?? []
  return stem.replace(/[^\p{L}\d]+([\p{L}\d]?)/gu, (gap, letter) =>
    gap === "_" && !letter ? gap : letter.toUpperCase(),
  )
}

export const isName = (name: string): boolean => /^\p{L}[\p{L}\d_]*$/u.test(name) && !TAKEN.test(name)

export const whyNoName = (name: string, kind: "picture" | "map"): string =>
  TAKEN.test(name)
    ? `The word ${name} is taken in code, so it cannot name a ${kind}. Rename the file.`
    : `"${name}" cannot name a ${kind}. Rename the file, and begin with a letter.`

/** Of a sheet's frames, as its name gives it. */
export function frameSizeOf(path: string): Size | undefined {
  const [, , width, height] = FILE_NAME.exec(path) ?? []
  return width ? { width: Number(width), height: Number(height) } : undefined
}

/** It adds what is wrong to `problems`, and then gives undefined. */
export function readPicture(path: string, bytes: Uint8Array, problems: Problem[]): Picture | undefined {
  const name = nameOf(path)
  const size = frameSizeOf(path)
  try {
    if (!isName(name)) throw new Error(whyNoName(name, "picture"))
    const { frames, hasColours } = readFrames(bytes, size)
    const [{ width, height }] = frames
    if (height > HEIGHT) {
      const advice = `Export it at its true size, or name a sheet of frames like ${name}.8x8.png`
      throw new Error(`It is ${width}x${height} px, and the screen is ${HEIGHT} px high. ${advice}.`)
    }
    const note = (message: string, excerpt?: string): unknown =>
      problems.push({ ...problemIn(path, message), excerpt, isWarning: true })
    if (!frames.some(({ pixels }) => pixels.includes(1))) note("Nothing in it is lit: it is all clear, or all black.")
    else if (hasColours)
      note("It has several colours, and the screen has one. Black is dark. It will look like this:", preview(frames))
    return { name, frames, isSheet: !!size }
  } catch (error) {
    problems.push(problemIn(path, (error as Error).message))
    return undefined
  }
}

export const hexOf = (bytes: Uint8Array): string => `hex\`${toHex(bytes)}\``
const pixelsOf = (frames: Bitmap[]): string => `hex\`${frames.map((frame) => toHex(packColumns(frame))).join("")}\``

export function spriteSource({ frames }: Picture): string {
  return `new Sprite(${frames[0].width}, ${frames[0].height}, ${frames.length}, ${pixelsOf(frames)})`
}

function sourceOf(picture: Picture, isKit: boolean): string {
  const { name, frames, isSheet } = picture
  const [{ width, height }] = frames
  const about = `/** ${width}x${height}${isSheet ? `, frames 0 to ${frames.length - 1}` : ""} */`
  if (isKit) return `${about}\nexport const ${name} = ${spriteSource(picture)}\n`
  const [parameter, offset] = isSheet ? ["frame: number", `, frame * ${width * Math.ceil(height / 8)}`] : ["", ""]
  const image = `Image.alloc(${width}, ${height}, 1, ${pixelsOf(frames)}${offset})`
  return `${about}\nexport function ${name}(${parameter}): Image {\n  return ${image}\n}\n`
}

/** Each name may be taken once. */
export function withoutTwins(paths: string[], problems: Problem[]): string[] {
  return paths.sort().filter((path) => {
    const first = paths.find((other) => nameOf(other) === nameOf(path))
    if (first !== path) problems.push(problemIn(path, `It has the same name as ${first}. Rename one of them.`))
    return first === path
  })
}

/** Undefined if the game has no pictures. */
export function picturesSource(files: GameFiles, isKit: boolean, problems: Problem[]): string | undefined {
  const paths = Object.keys(files).filter((path) => /^pictures\/[^/.][^/]*\.png$/i.test(path))
  if (!paths.length) return undefined
  const pictures = withoutTwins(paths, problems).flatMap((path) => readPicture(path, files[path], problems) ?? [])
  const imports = isKit ? `import { Sprite } from "${KIT}"` : 'import { Image } from "@devicescript/graphics"'
  return [`${PICTURES_HEADING}\n${imports}\n`, ...pictures.map((picture) => sourceOf(picture, isKit))].join("\n")
}
