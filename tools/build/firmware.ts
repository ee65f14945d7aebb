import { basename, posix } from "node:path"
import { codeEnd, type Symbols, sourceAt } from "../../sim/core/build"
import type { DebugInfo } from "../devicescript"
import { checkGame } from "./check-games"
import { type Choice, foldersOf } from "./choice"
import { runCompiler } from "./compiler"
import { type Costs, freeBytes, overflowError } from "./costs"
import { shownPath } from "./game-error"
import { builtInGame, LIST_FILE, type ListedGame, type Listing, listGames } from "./game-list"
import { fieldsOf, type Layouts, layoutSource, recordLayout, stampsOf } from "./saved-layouts"
import { Tree } from "./tree"

const ONLINE_FILE = "src/console/screens/online.ts"
const NO_ONLINE_FILE = "src/console/screens/no-online.ts"
const ONLINE_SOURCES = /^src\/(console\/(link\/|screens\/online)|hardware\/socket)/
/** Each function also has an entry of this size before the code. */
const FUNCTION_BYTES = 16

export interface Program {
  bytecode: Uint8Array
  symbols: Symbols
  debugInfo: DebugInfo
}

function sourceLines({ srcmap, sources }: DebugInfo): Symbols["lines"] {
  const starts: number[] = []
  const labels: string[] = []
  let start = 0
  for (const { path, text } of sources) {
    text.split("\n").forEach((line, index) => {
      starts.push(start)
      labels.push(`${path.replaceAll("\\", "/")}:${index + 1}: ${line.trim()}`)
      start += line.length + 1
    })
    start--
  }
  const lineAt = new Int32Array(start + 1)
  for (const [line, from] of starts.entries()) lineAt.fill(line, from, starts[line + 1])

  const lines: Symbols["lines"] = []
  for (let i = 0, position = 0, pc = 0; i < srcmap.length; i += 3) {
    position += srcmap[i]
    pc += srcmap[i + 2]
    const label = labels[lineAt[position]]
    if (label !== lines.at(-1)?.[1]) lines.push([pc, label])
  }
  return lines
}

/** Compiles a tree's src/main.ts. */
export function compile(tree: Tree, replaced?: Record<string, string>): Program {
  const { binary, dbg } = runCompiler(tree, replaced)
  return {
    bytecode: binary,
    debugInfo: dbg,
    symbols: {
      functions: dbg.functions.map(({ name, startpc }) => ({ name, start: startpc })),
      globals: dbg.globals.map(({ name }) => name),
      lines: sourceLines(dbg),
    },
  }
}

/** The bytes of code whose source lies in certain files. */
function bytesFrom({ bytecode, symbols }: Program, isOurs: (source: string) => boolean): number {
  const { lines, functions } = symbols
  const code = lines.reduce(
    (sum, [pc, source], at) => sum + (isOurs(source) ? (lines[at + 1]?.[0] ?? codeEnd(bytecode)) - pc : 0),
    0,
  )
  return code + FUNCTION_BYTES * functions.filter(({ start }) => isOurs(sourceAt(symbols, start + 1))).length
}

type CheckedGame = ListedGame & { layouts: Layouts; stamps?: Record<string, number> }

/** What stands in for the list of games. */
function listSource(games: (ListedGame & Partial<CheckedGame>)[]): string {
  const lines = games.flatMap(({ file, binding, manifest, layouts, stamps }, place) => [
    `import { ${binding} as game${place} } from "./${posix.relative("src/games", file).replace(/\.ts$/, "")}"`,
    ...(layouts && !("saved" in manifest)
      ? [`;(game${place} as any).saved = ${layoutSource(layouts[manifest.version], fieldsOf(games[place]))}`]
      : []),
    ...(stamps ? [`;(game${place} as any).version = ${stamps[manifest.version]}`] : []),
  ])
  return `${lines.join("\n")}\nexport const games: any[] = [${games.map((_, place) => `game${place}`).join(", ")}]\n`
}

function compileGames(
  tree: Tree,
  games: CheckedGame[],
  online: boolean,
  leftOut: string[],
  isStockList: boolean,
): Program & { costs: Costs } {
  const playsOnline = online && games.some(({ manifest }) => manifest.online || manifest.ranked)
  const program = compile(tree, {
    ...(!isStockList && { [LIST_FILE]: listSource(games) }),
    ...(!playsOnline && { [ONLINE_FILE]: tree.read(NO_ONLINE_FILE) }),
  })
  const costOf = ({ manifest, folder, isBuiltIn }: ListedGame): Costs["games"][0] => ({
    name: manifest.name,
    word: isBuiltIn
      ? manifest.id
      : shownPath(folder)
          .replace(/^(?!\.)/, "./")
          .replace(/\/$/, ""),
    bytes: bytesFrom(program, (source) => source.startsWith(`${tree.inner(folder)}/`)),
  })
  const onlineBytes = playsOnline ? bytesFrom(program, (source) => ONLINE_SOURCES.test(source)) : 0
  return {
    ...program,
    costs: { games: games.map(costOf), online: onlineBytes, total: codeEnd(program.bytecode), leftOut },
  }
}

/** A CommonJS module of `GameInfo`s, for the simulators, the flashers and the server. */
function describeGames({ games: all, code }: Listing, games: CheckedGame[]): string {
  const rows = games.map(
    ({ manifest: { id, name, version, lowest, options, ranked }, file, binding, folder, layouts, stamps }) => {
      const facts = JSON.stringify({
        id,
        name,
        version,
        lowest: Boolean(lowest),
        scoreName: lowest ?? "Score",
        options,
        ranked,
        folder: basename(folder),
        layouts,
        stamps,
      })
      const found = `exports.found[${all.findIndex((game) => game.file === file)}]`
      return `{ ...${facts}, migrations: ${found}.migrations, rules: ${found}.module.${binding}.rules }`
    },
  )
  return `${code}\nexports.games = [${rows.join()}]\n`
}

/** Of a mistake in the code, the compiler has more to say than loading it in Node has. */
async function listOrExplain(tree: Tree): Promise<Listing> {
  try {
    return await listGames(tree)
  } catch (error) {
    const imports = tree.folders.map((folder) => `import "./${basename(tree.inner(folder))}/index"\n`)
    const hasFiles = !/holds no game/.test((error as Error).message)
    if (hasFiles) compile(tree, { [LIST_FILE]: imports.join("") + tree.read(LIST_FILE) })
    throw error
  }
}

function check(tree: Tree, games: ListedGame[]): CheckedGame[] {
  try {
    return games.map((game, place) => {
      const layouts = recordLayout(game, checkGame(game, games.slice(0, place)))
      return { ...game, layouts, stamps: game.isBuiltIn ? undefined : stampsOf(layouts) }
    })
  } catch (error) {
    compile(tree, { [LIST_FILE]: listSource(games) })
    throw error
  }
}

/** The built-in games that have had no room in this process, so that a later save is compiled only once. */
const crowdedOut = new Set<string>()

export interface Firmware extends Program {
  gamesModule: string
  costs: Costs
}

/** Checks the chosen games, and compiles the firmware in `root` with them. */
export async function compileFirmware(root: string, choice: Choice): Promise<Firmware> {
  const tree = new Tree(root, foldersOf(choice))
  const listing = await listOrExplain(tree)
  const wanted = choice.wanted.map((each) =>
    "id" in each
      ? builtInGame(listing.games, each.id)
      : (listing.games.find(({ folder }) => folder === each.folder) as ListedGame),
  )
  const builtIn = choice.builtIn === "none" ? [] : listing.games.filter(({ isBuiltIn }) => isBuiltIn)
  const checked = check(tree, [...new Set([...wanted, ...builtIn])])
  const isSpare = (game: ListedGame): boolean => choice.builtIn === "those that fit" && game.isBuiltIn
  while (true) {
    const out = checked.filter((game) => isSpare(game) && crowdedOut.has(game.file))
    const games = checked.filter((game) => !out.includes(game))
    const { costs, ...program } = compileGames(
      tree,
      games,
      choice.online,
      out.map(({ manifest }) => manifest.name),
      // Then the code is the very same that the stock compiler makes.
      choice.builtIn === "all" && games.every(({ isBuiltIn, manifest }) => isBuiltIn && manifest.saved),
    )
    if (freeBytes(costs) >= 0)
      return { ...withRealPaths(tree, program), costs, gamesModule: describeGames(listing, games) }
    const last = games.findLast(isSpare)
    if (!last) throw overflowError(costs, tree.shown((games.findLast(({ isBuiltIn }) => !isBuiltIn) ?? games[0]).file))
    crowdedOut.add(last.file)
  }
}

/** For panics, and for the debugger, which must find each file. */
function withRealPaths(tree: Tree, { bytecode, symbols, debugInfo }: Program): Program {
  const lines = symbols.lines.map(([pc, source]): Symbols["lines"][0] => [pc, tree.reword(source)])
  // A build may be moved or packed, so only a game's own folder is named in full.
  const fromRoot = (inner: string): string => (tree.shown(inner) === inner ? inner : tree.real(inner))
  const sources = debugInfo.sources.map((source) => ({ ...source, path: fromRoot(source.path) }))
  return { bytecode, symbols: { ...symbols, lines }, debugInfo: { ...debugInfo, sources } }
}
