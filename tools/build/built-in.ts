import { existsSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { ENTRY_FILE, LAYOUTS_FILE } from "../../builder/files"
import type { PreparedGame } from "../../builder/game"
import { LIST_FILE } from "../../builder/link"
import { prepare, type Toolchain } from "../../builder/prepare"
import { runTrial } from "../../builder/trial"
import { readGameFolder, writeBack } from "./folders"

/** The last of each, with all that it was made from. So a save in a checkout prepares only the game that it changed. */
const known = new Map<string, { inputs: string; game: PreparedGame }>()

/** Release 0.2.0 kept the layouts of all games in one file, by their ids. A paused round is unreadable without its own. */
function adoptLayouts(folder: string, entry: string): void {
  const [shared, own] = [join(folder, "..", LAYOUTS_FILE), join(folder, LAYOUTS_FILE)]
  if (!existsSync(shared) || existsSync(own)) return
  const [, id] = /\bid: *["']([\w-]+)/.exec(readFileSync(join(folder, entry), "utf8")) ?? []
  const layouts = JSON.parse(readFileSync(shared, "utf8"))[id]
  if (layouts) writeFileSync(own, `${JSON.stringify(layouts, undefined, 2)}\n`)
}

/** The games that a checkout's list names, in its order. */
export function prepareBuiltIn(tools: Toolchain, root: string): PreparedGame[] {
  const list = tools.sources[LIST_FILE]
  const imports = [...list.matchAll(/^import {\s*(\w+)\s*} from ["']\.\/([^"'/]+)\/?([^"']*)/gm)]
  const [, rows = ""] = /games\b[^=]*=\s*\[([^\]]*)]/.exec(list) ?? []
  const ofConsole = Object.entries(tools.sources).filter(([path]) => !path.startsWith("src/games/"))
  return (rows.match(/\w+/g) ?? []).map((binding) => {
    const [, , name, stem] = imports.find(([, imported]) => imported === binding) ?? []
    if (!name) throw new Error(`${LIST_FILE}(1,1): error: Import ${binding} from its own folder, as the others are.`)
    const folder = join(root, "src/games", name)
    const entry = stem ? `${stem}.ts` : ENTRY_FILE
    adoptLayouts(folder, entry)
    const files = readGameFolder(folder, entry)
    const inputs = JSON.stringify([
      ofConsole,
      binding,
      Object.entries(files).map(([path, bytes]) => [path, Buffer.from(bytes).toString("latin1")]),
    ])
    const last = known.get(folder)
    if (last?.inputs === inputs) return last.game
    const game = prepare(tools, files, {
      builtInFolder: name,
      shownAs: `src/games/${name}/`,
      entry,
      binding,
    })
    runTrial(tools.runtime, game)
    writeBack(folder, game.written)
    known.set(folder, { inputs, game })
    return game
  })
}

export function builtInGame<Game extends Pick<PreparedGame, "info">>(games: Game[], word: string): Game {
  const found = games.find(({ info }) => [info.id, info.folder].includes(word.toLowerCase()))
  if (found) return found
  const ids = games.map(({ info }) => info.id).join(", ")
  throw new Error(`There is no game "${word}". Built in are: ${ids}. A folder begins with a dot, as in ./${word}.`)
}
