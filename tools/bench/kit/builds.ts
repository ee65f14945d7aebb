import { readFileSync } from "node:fs"
import { join } from "node:path"
import { bytesOf, type GameFiles, textOf } from "../../../builder/files"
import { link } from "../../../builder/firmware"
import { programOf } from "../../../builder/link"
import { prepare, type Toolchain } from "../../../builder/prepare"
import type { Build } from "../../../sim/core/build"
import { readGameFolder } from "../../build/folders"
import { loadBuiltIn } from "../../load-build"
import { ROOT } from "../../paths"

const HERE = "tools/bench/kit"
const STOCK = `${HERE}/stock.ts`
/** The most that a kit game shares a board with, and so the fullest heap. */
const NEIGHBOURS = ["snake", "blocks", "goose"]

export const starterFiles = (name: string): GameFiles => readGameFolder(join(ROOT, "starters", name))

/** The benchmark's games borrow the platformer's art. */
export function benchFiles(name: string): GameFiles {
  const art = Object.entries(starterFiles("platformer")).filter(([path]) => /\.png$|tiles\.txt$/.test(path))
  return { ...Object.fromEntries(art), ...readGameFolder(join(ROOT, HERE, name)) }
}

export function withFullScreen(files: GameFiles): GameFiles {
  return { ...files, "index.ts": bytesOf(textOf(files["index.ts"]).replace("makeGame({", "$& fullScreen: true,")) }
}

/** The kit game is the first of its games. */
export function besideBuiltIn(tools: Toolchain, files: GameFiles): Build {
  const neighbours = loadBuiltIn().games.filter(({ info }) => NEIGHBOURS.includes(info.id))
  return link(tools, [prepare(tools, files), ...neighbours])
}

/** The scroller on the stock driver. */
export function onStockDriver(tools: Toolchain, files: GameFiles): Build {
  const own = Object.entries(prepare(tools, files).compiled).map(([path, text]) => [`${HERE}/scroller/${path}`, text])
  const sources = { ...tools.sources, ...Object.fromEntries(own), [STOCK]: readFileSync(join(ROOT, STOCK), "utf8") }
  const compiled = tools.compiler.compile(STOCK, sources)
  if (Array.isArray(compiled)) throw new Error(`${STOCK} does not compile: ${compiled[0].messageText}`)
  return { ...programOf(compiled, []), runtime: tools.runtime, games: [] }
}
