import { codeEnd, type Program, type Symbols, sourceAt } from "../sim/core/build"
import type { Compiled, DebugInfo, Texts } from "./compiler"
import type { Costs } from "./costs"
import type { Placed, PreparedGame } from "./game"

// Lays games among the firmware's sources, and names what the compiler made of them as their makers know it.

export const LIST_FILE = "src/games/index.ts"
const ONLINE_SOURCES = /^src\/(console\/(link\/|screens\/online)|hardware\/socket)/
/** Each function also has an entry of this size before the code. */
const FUNCTION_BYTES = 16
/** So many pictures and maps fit where start-up usually puts its objects, with room for a game's others. */
const USUAL_MOST_ART = 24

/** All games share one shell, whichever copy of this package their folders depend on. */
export const folderOf = ({ builtInFolder }: Pick<Placed, "builtInFolder">, place: number): string =>
  `src/games/${builtInFolder ?? `own-${place}`}/`

export function filesOf(games: Placed[], which: "texts" | "compiled"): Texts {
  const inPlace = (game: Placed, place: number): [string, string][] =>
    Object.entries(game[which]).map(([path, text]) => [folderOf(game, place) + path, text])
  return Object.fromEntries(games.flatMap(inPlace))
}

/** In a kit game, each picture and each map is an object that lives for ever. */
function needsMoreHeap(games: (Placed & Partial<PreparedGame>)[]): boolean {
  const art = games.flatMap(({ info, texts }) => (info?.kind === "kit" ? [texts["pictures.ts"], texts["maps.ts"]] : []))
  return (art.join("\n").match(/^export const /gm)?.length ?? 0) > USUAL_MOST_ART
}

/** What stands in for the list of games. */
export function listSource(games: (Placed & Partial<PreparedGame>)[]): string {
  const lines = games.flatMap((game, place) => [
    `import { ${game.binding} as game${place} } from "../../${folderOf(game, place)}${game.entry.replace(/\.ts$/, "")}"`,
    ...Object.entries(game.settings ?? {}).map(([name, value]) => `;(game${place} as any).${name} = ${value}`),
    ...(game.info?.kind === "shell" ? [`guardStatusRow(game${place})`] : []),
  ])
  if (needsMoreHeap(games)) lines.unshift('import "../hardware/more-heap"')
  const list = games.map((_, place) => `game${place}`).join(", ")
  return `import { guardStatusRow } from "../shell/status-guard"\n${lines.join("\n")}\nexport const games: any[] = [${list}]\n`
}

function sourceLines({ srcmap, sources }: DebugInfo, shown: Texts[]): Symbols["lines"] {
  const starts: number[] = []
  const labels: string[] = []
  let start = 0
  for (const [index, { text }] of sources.entries()) {
    const written = shown[index].text.split("\n")
    text.split("\n").forEach((line, at) => {
      starts.push(start)
      labels.push(`${shown[index].path}:${at + 1}: ${(written[at] ?? "").trim().slice(0, 200)}`)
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

export function programOf({ bytecode, debugInfo }: Compiled, games: Placed[]): Program & Compiled {
  const ownFiles: string[] = []
  const shown = debugInfo.sources.map(({ path, text }) => {
    const place = games.findIndex((game, at) => !game.builtInFolder && path.startsWith(folderOf(game, at)))
    if (place < 0) return { path, text }
    const name = path.slice(folderOf(games[place], place).length)
    ownFiles.push(games[place].shownAs + name)
    return { path: games[place].shownAs + name, text: games[place].texts[name] }
  })
  const symbols = {
    functions: debugInfo.functions.map(({ name, startpc }) => ({ name, start: startpc })),
    globals: debugInfo.globals.map(({ name }) => name),
    lines: sourceLines(debugInfo, shown),
    ownFiles,
  }
  const sources = debugInfo.sources.map((source, index) => ({ ...source, path: shown[index].path }))
  return { bytecode, symbols, debugInfo: { ...debugInfo, sources } }
}

export function costsOf({ bytecode, symbols }: Program, games: PreparedGame[]): Costs {
  const { lines, functions } = symbols
  const total = codeEnd(bytecode)
  const sizes = new Map<string, number>()
  const add = (source: string, bytes: number): void => {
    const file = source.replace(/:\d+: .*/s, "")
    sizes.set(file, (sizes.get(file) ?? 0) + bytes)
  }
  for (const [at, [pc, source]] of lines.entries()) add(source, (lines[at + 1]?.[0] ?? total) - pc)
  for (const { start } of functions) add(sourceAt(symbols, start + 1), FUNCTION_BYTES)
  const bytesIn = (counts: (file: string) => boolean): number =>
    [...sizes].reduce((sum, [file, bytes]) => sum + (counts(file) ? bytes : 0), 0)
  return {
    games: games.map(({ info, builtInFolder, shownAs, texts }) => ({
      name: info.name,
      word: builtInFolder ? info.id : shownAs.replace(/^(?!\.)/, "./").replace(/\/$/, ""),
      bytes: bytesIn(
        (file) => file.startsWith(shownAs) && (!!builtInFolder || Object.hasOwn(texts, file.slice(shownAs.length))),
      ),
    })),
    kit: bytesIn((file) => file.startsWith("src/kit/")),
    online: bytesIn((file) => ONLINE_SOURCES.test(file)),
    total,
    leftOut: [],
  }
}
