import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs"
import { join } from "node:path"
import { PNG } from "pngjs"
import { HEIGHT, WIDTH } from "../../sim/core/panel"
import { writing } from "../../sim/terminal/files"
import { writeIfChanged } from "./compiler"
import { shownPath } from "./game-error"

// Turns the PNG files in a game's pictures/ into its pictures.ts. Their pixels lie outside the 64 KB of code.

const HEADING = "// The build writes this from the PNG files in pictures/. Change those, not this."
const FILE_NAME = /^(.*?)(?:\.(\d+)x(\d+))?\.png$/i
const MAX_FILE_BYTES = 1 << 20
/** Of a whole sheet. The runtime's store must hold it. */
const MAX_PIXELS = 16 * WIDTH * HEIGHT
const SIZE_AT = 16
const SIGNATURE = "89504e470d0a1a0a"
const HALF = 128
const TAKEN = /^(hex|Image|break|case|catch|class|const|continue|debugger|default|delete|do|else|enum|export|extends|false|finally|for|function|if|import|in|instanceof|new|null|return|super|switch|this|throw|true|try|typeof|var|void|while|with)$/

export interface Bitmap {
  width: number
  height: number
  isLit(x: number, y: number): boolean
}

/** As the runtime stores an image: column by column, with a byte for every eight pixels from the top down. */
export function packColumns({ width, height, isLit }: Bitmap): Buffer {
  const stride = Math.ceil(height / 8)
  const bytes = Buffer.alloc(width * stride)
  for (let x = 0; x < width; x++) for (let y = 0; y < height; y++) if (isLit(x, y)) bytes[x * stride + (y >> 3)] |= 1 << (y % 8)
  return bytes
}

function decode(path: string): PNG {
  if (statSync(path).size > MAX_FILE_BYTES) throw new Error("it has over 1 MB. Export it at its true size, 1 px for each pixel")
  const bytes = readFileSync(path)
  if (bytes.toString("hex", 0, 8) !== SIGNATURE || bytes.length < SIZE_AT + 8) throw new Error("it is no PNG, whatever its name says. Export it as one")
  const [width, height] = [bytes.readUInt32BE(SIZE_AT), bytes.readUInt32BE(SIZE_AT + 4)]
  if (width * height > MAX_PIXELS) throw new Error(`it is ${width}x${height} px, far more than the screen. Export it at its true size`)
  try {
    return PNG.sync.read(bytes)
  } catch {
    throw new Error("it is damaged or cut short. Export it again")
  }
}

/** The brighter of its colours are lit. A drawing in one colour on a clear background is lit, even in black. */
function bitmapOf({ width, height, data }: PNG): Bitmap {
  const levels = Array.from({ length: width * height }, (_, at) => {
    const [red, green, blue, alpha] = data.subarray(4 * at, 4 * at + 4)
    return alpha < HALF ? undefined : 0.3 * red + 0.59 * green + 0.11 * blue
  })
  const drawn = [...new Set(levels)].filter((level) => level !== undefined)
  const [darkest, brightest] = [Math.min(...drawn), Math.max(...drawn)]
  if (!drawn.length || (!brightest && !levels.includes(undefined))) throw new Error("nothing in it would be lit: it is all clear, or all black")
  return { width, height, isLit: (x, y) => (levels[y * width + x] ?? -1) >= (darkest + brightest) / 2 }
}

function functionOf(path: string, file: string, taken: Set<string>): string {
  const [, stem, across, down] = FILE_NAME.exec(file) ?? []
  const name = stem.replace(/[\s_.-]+(\w)/g, (_, letter) => letter.toUpperCase())
  if (!/^[a-z]\w*$/i.test(name) || TAKEN.test(name) || taken.has(name)) throw new Error(`"${name}" cannot name its sprite. Rename it, with letters from a to z`)
  taken.add(name)
  const sheet = bitmapOf(decode(path))
  const [width, height] = across ? [Number(across), Number(down)] : [sheet.width, sheet.height]
  if (width > WIDTH || height > HEIGHT) {
    throw new Error(`it is ${width}x${height} px, and the screen has ${WIDTH}x${HEIGHT}. Export it at its true size, or name a sheet like ${stem}.8x8.png`)
  }
  if (sheet.width % width !== 0 || sheet.height % height !== 0) throw new Error(`it is ${sheet.width}x${sheet.height} px, which frames of ${width}x${height} do not fill`)
  const frames: Buffer[] = []
  for (let top = 0; top < sheet.height; top += height) {
    for (let left = 0; left < sheet.width; left += width) frames.push(packColumns({ width, height, isLit: (x, y) => sheet.isLit(left + x, top + y) }))
  }
  const pixels = `hex\`${Buffer.concat(frames).toString("hex")}\``
  const [about, parameter, offset] = across ? [`, frames 0 to ${frames.length - 1}`, "frame: number", `, frame * ${frames[0].length}`] : ["", "", ""]
  return `/** ${width}x${height}${about} */\nexport function ${name}(${parameter}): Image {\n  return Image.alloc(${width}, ${height}, 1, ${pixels}${offset})\n}\n`
}

export function writePictures(game: string): void {
  const [folder, output] = [join(game, "pictures"), join(game, "pictures.ts")]
  const files = existsSync(folder) ? readdirSync(folder).filter((file) => FILE_NAME.test(file) && !file.startsWith(".")) : []
  const isOurs = !existsSync(output) || readFileSync(output, "utf8").startsWith(HEADING)
  if (!files.length) return void (isOurs && rmSync(output, { force: true }))
  if (!isOurs) throw new Error(`${shownPath(output)}(1,1): error: the build needs this name for the sprites in pictures/. Rename your file.`)
  const taken = new Set<string>()
  const functions = files.sort().map((file) => {
    try {
      return functionOf(join(folder, file), file, taken)
    } catch (error) {
      throw new Error(`${shownPath(join(folder, file))}(1,1): error: ${(error as Error).message}.`)
    }
  })
  writing(output, () => writeIfChanged(output, [`${HEADING}\nimport { Image } from "@devicescript/graphics"\n`, ...functions].join("\n")))
}
