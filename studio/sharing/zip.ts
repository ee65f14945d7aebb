import { Buffer } from "buffer/index.js"
import { buf as crc32 } from "crc-32"
import { unzipSync, zipSync } from "fflate"
import { type GameFiles, isSource } from "../../builder/files"
import { checkLimits, unpackFiles } from "../../builder/packed-files"
import { asProject, nameIn } from "../../builder/project"

/** A folder may have been zipped with its node_modules. */
const MOST_ZIP_BYTES = 200 << 20
/** Where a downloaded game expects the package: beside its own folder. */
const PACKAGE_PATH = "../snake-handheld"
const CLUTTER = /(^|\/)(\.|__MACOSX\/|node_modules\/)/
const DAMAGED = "It is no zip, or it is damaged or cut short."
const NO_GAME = "There is no game in it: a game's folder has an index.ts."

/** The build makes pictures.ts and maps.ts anew, and a download gets new settings for npm and the editor. */
const isKept = (path: string): boolean =>
  (isSource(path) && !/^(pictures|maps)\.ts$/.test(path)) || /^test\/.*\.ts$|^README\.md$/.test(path)

/** Of the files in a zip or a folder: which belong to its game, and by what path. It throws if that is over the limits. */
function chooseFiles(sizes: [name: string, bytes: number][]): Map<string, string> {
  // Windows may write backslashes, and macOS writes an accent apart from its letter.
  const all = sizes
    .map(([name, bytes]) => ({ name, bytes, path: name.replaceAll("\\", "/").replace(/^\.\//, "").normalize() }))
    .filter(({ path }) => !CLUTTER.test(path))
  const roots = all.flatMap(
    ({ path }) =>
      /^(.*\/)?index\.ts$/
        .exec(path)
        ?.slice(1)
        .map((root = "") => root) ?? [],
  )
  const [root, next] = roots.sort((a, b) => a.split("/").length - b.split("/").length)
  if (root === undefined) throw new Error(NO_GAME)
  if (next !== undefined && !next.startsWith(root))
    throw new Error(`It holds several games: ${root} and ${next}. Open one at a time.`)
  const inside = all.flatMap((file) =>
    file.path.startsWith(root) ? { ...file, path: file.path.slice(root.length) } : [],
  )
  const kept = inside.filter(({ path }) => isKept(path))
  checkLimits(kept.map(({ path, bytes }) => [path, bytes]))
  return new Map(kept.map(({ name, path }) => [name, path]))
}

/** fflate checks no sums, and does not give them. That of a whole file stands somewhere in its zip. */
function hasSumOf(zip: Uint8Array, file: Uint8Array): boolean {
  const sum = Buffer.alloc(4)
  sum.writeInt32LE(crc32(file), 0)
  return Buffer.from(zip.buffer as ArrayBuffer, zip.byteOffset, zip.length).lastIndexOf(sum) >= 0
}

export function unzipGame(zip: Uint8Array): GameFiles {
  const read = (filter: (name: string, bytes: number) => boolean): GameFiles => {
    try {
      return unzipSync(zip, { filter: ({ name, size, originalSize }) => filter(name, Math.max(size, originalSize)) })
    } catch {
      throw new Error(DAMAGED)
    }
  }
  const sizes: [string, number][] = []
  read((name, bytes) => !sizes.push([name, bytes]))
  const paths = chooseFiles(sizes)
  const files = Object.entries(read((name) => paths.has(name)))
  if (!files.every(([, bytes]) => hasSumOf(zip, bytes))) throw new Error(DAMAGED)
  return Object.fromEntries(files.map(([name, bytes]) => [paths.get(name), bytes]))
}

export const bytesIn = async (file: Blob): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer())

export async function readZip(file: File): Promise<GameFiles> {
  if (file.size > MOST_ZIP_BYTES)
    throw new Error(`It has over ${MOST_ZIP_BYTES >> 20} MB. Zip the folder without its node_modules.`)
  return unzipGame(await bytesIn(file))
}

export async function readFolder(all: File[]): Promise<GameFiles> {
  const paths = chooseFiles(all.map(({ webkitRelativePath, size }) => [webkitRelativePath, size]))
  const chosen = all.filter(({ webkitRelativePath }) => paths.has(webkitRelativePath))
  return Object.fromEntries(
    await Promise.all(chosen.map(async (file) => [paths.get(file.webkitRelativePath), await bytesIn(file)])),
  )
}

/** An ordinary folder, as the command line's `new` makes one. */
export function zipProject(files: GameFiles): { name: string; zip: Uint8Array } {
  const title = nameIn(files) ?? "Game"
  const name =
    title
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.join("-") ?? "game"
  return {
    name,
    zip: zipSync({ [name]: asProject({ ...files, ...unpackFiles(STUDIO_DATA.editorFiles) }, title, PACKAGE_PATH) }),
  }
}
