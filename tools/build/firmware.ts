import { existsSync } from "node:fs"
import { basename, join, resolve } from "node:path"
import { build } from "esbuild"
import { MIGRATIONS_FILE } from "../../builder/files"
import { type Firmware, link } from "../../builder/firmware"
import type { PreparedGame } from "../../builder/game"
import { prepare, withArt } from "../../builder/prepare"
import type { Problem } from "../../builder/problems"
import { rehearse } from "../../builder/rehearsal"
import { runTrial } from "../../builder/trial"
import { loadBuiltIn } from "../load-build"
import { ROOT } from "../paths"
import { builtInGame, prepareBuiltIn } from "./built-in"
import { type Choice, foldersOf } from "./choice"
import { readGameFolder, shownAs, writeBack } from "./folders"
import { loadToolchain } from "./toolchain"

export interface Linked extends Firmware {
  /** In the order of the menu. */
  prepared: PreparedGame[]
  /** A CommonJS module that exports `migrations` by the id of the game. Only simulators and flashers run it. */
  migrationsModule: string
  /** Tries the games of one's own, which takes longer than linking them. It throws, or gives their warnings. */
  tryOut(): Problem[]
}

async function bundleMigrations(root: string, folders: [id: string, folder: string][]): Promise<string> {
  const rows = folders
    .map(([id, folder]) => [id, join(folder, MIGRATIONS_FILE)])
    .filter(([, file]) => existsSync(file))
    .map(([id, file]) => `${JSON.stringify(id)}: require(${JSON.stringify(file)}).migrations`)
  const { outputFiles } = await build({
    stdin: { contents: `exports.migrations = { ${rows.join()} }`, resolveDir: root },
    absWorkingDir: root,
    alias: { "snake-handheld": root },
    bundle: true,
    write: false,
    format: "cjs",
    logLevel: "silent",
    tsconfigRaw: "{}",
  })
  return outputFiles[0].text
}

/** Builds the chosen games into the firmware whose sources lie in `root`. With `isStock` it reads the built-in games afresh. */
export async function linkFirmware(choice: Choice, isStock = false, root = ROOT): Promise<Linked> {
  const tools = loadToolchain(root)
  const { games: builtIn, costs: usualCosts } = isStock
    ? { games: prepareBuiltIn(tools, root), costs: undefined }
    : loadBuiltIn()
  const own = new Map<string, PreparedGame>()
  for (const folder of foldersOf(choice)) {
    const files = readGameFolder(folder)
    try {
      own.set(folder, prepare(tools, files, { shownAs: shownAs(folder), folder: basename(folder) }))
    } finally {
      // An editor needs pictures.ts even while the code has errors.
      writeBack(folder, own.get(folder)?.written ?? withArt(files, []).written)
    }
  }
  const wanted = choice.wanted.map((each) =>
    "id" in each ? builtInGame(builtIn, each.id) : (own.get(each.folder) as PreparedGame),
  )
  const games = choice.builtIn === "all" ? builtIn : [...new Set(wanted)]
  const spare = choice.builtIn === "those that fit" ? builtIn : []
  const firmware = link(tools, games, {
    online: choice.online,
    spare,
    usualCosts,
    isStock: isStock && choice.builtIn === "all",
  })
  const prepared = [...games, ...spare].filter(({ info }) => firmware.games.includes(info))
  const folderOf = (game: PreparedGame): string =>
    game.builtInFolder ? join(root, game.shownAs) : resolve(game.shownAs)
  // The debugger must find a game's files from anywhere.
  const sources = firmware.debugInfo.sources.map((source) =>
    firmware.symbols.ownFiles.includes(source.path) ? { ...source, path: resolve(source.path) } : source,
  )
  return {
    ...firmware,
    debugInfo: { ...firmware.debugInfo, sources },
    prepared,
    migrationsModule: await bundleMigrations(
      root,
      prepared.map((game) => [game.info.id, folderOf(game)]),
    ),
    tryOut: () =>
      [...own.values()].flatMap((game) => {
        runTrial(tools.runtime, game)
        return [...game.warnings, ...rehearse(firmware, game).warnings]
      }),
  }
}
