import { readFileSync } from "node:fs"
import { join } from "node:path"
import { bytesOf, type GameFiles, textOf } from "../../../builder/files"
import { type Firmware, link } from "../../../builder/firmware"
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
  return { ...Object.fromEntries(art), ...readGameFolder(join(ROOT, HERE, "games", name)) }
}

function edited(files: GameFiles, from: string, to: string): GameFiles {
  const code = textOf(files["index.ts"])
  if (!code.includes(from)) throw new Error(`The game lacks "${from}"`)
  return { ...files, "index.ts": bytesOf(code.replace(from, to)) }
}

export const withFullScreen = (files: GameFiles): GameFiles => edited(files, "makeGame({", "$& fullScreen: true,")
export const withPhysics = (files: GameFiles): GameFiles => edited(files, "HAS_PHYSICS = false", "HAS_PHYSICS = true")

/** The kit game is the last of its games. */
export function besideBuiltIn(tools: Toolchain, files: GameFiles): Firmware {
  const neighbours = loadBuiltIn().games.filter(({ info }) => NEIGHBOURS.includes(info.id))
  return link(tools, [...neighbours, prepare(tools, files)])
}

/** The scroller on the stock driver. */
export function onStockDriver(tools: Toolchain, files: GameFiles): Build {
  const own = Object.entries(prepare(tools, files).compiled).map(([path, text]) => [
    `${HERE}/games/scroller/${path}`,
    text,
  ])
  const sources = { ...tools.sources, ...Object.fromEntries(own), [STOCK]: readFileSync(join(ROOT, STOCK), "utf8") }
  const compiled = tools.compiler.compile(STOCK, sources)
  if (Array.isArray(compiled)) throw new Error(`${STOCK} does not compile: ${compiled[0].messageText}`)
  return { ...programOf(compiled, []), runtime: tools.runtime, games: [] }
}
