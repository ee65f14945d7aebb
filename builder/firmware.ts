import type { Build } from "../sim/core/build"
import { Code } from "./code"
import { type Compiled, pathOf } from "./compiler"
import { type Costs, freeBytes, overflowMessage } from "./costs"
import { explain, typeErrors } from "./diagnostics"
import { type PreparedGame, problemAbout } from "./game"
import { costsOf, filesOf, LIST_FILE, listSource, programOf } from "./link"
import type { Toolchain } from "./prepare"
import { BuildError, problemIn, refuse } from "./problems"
import { faultOfSize } from "./size"
import { shown } from "./trial"

const MAIN = "src/main.ts"
const ONLINE_FILE = "src/console/screens/online.ts"
const NO_ONLINE_FILE = "src/console/screens/no-online.ts"
/** By how much a guess at the size of the code may be wrong. */
const GUESS_BYTES = 1500

export interface Firmware extends Build, Compiled {
  costs: Costs
}

export interface LinkOptions {
  /** False leaves online play out. It is left out anyway if no game has it. */
  online?: boolean
  /** These may be left out, from the last on, if there is no room. */
  spare?: PreparedGame[]
  /** Of the firmware with all built-in games. With it, no time is lost on spare games that clearly do not fit. */
  usualCosts?: Costs
  /** For a checkout: checks the console's own code too, and uses its own list of games, as the stock compiler would. */
  isStock?: boolean
}

function refuseTwins(games: PreparedGame[]): void {
  for (const game of games) {
    const twin = games.find(({ info }) => info.id === game.info.id) as PreparedGame
    if (twin === game) continue
    const [own, other] = game.builtInFolder ? [twin, game] : [game, twin]
    const where = other.builtInFolder || !other.shownAs ? "" : ` in ${other.shownAs}`
    refuse([
      shown(
        own,
        problemAbout(
          own,
          `id "${own.info.id}" is already that of ${other.info.name}${where}, whose saves it would destroy. Give it another.`,
        ),
      ),
    ])
  }
}

function compileWith(
  { compiler, runtime, sources }: Toolchain,
  games: PreparedGame[],
  { online = true, isStock }: LinkOptions,
): Firmware {
  const files = { ...sources, ...filesOf(games, "compiled") }
  if (!isStock || games.some(({ settings }) => Object.keys(settings).length)) files[LIST_FILE] = listSource(games)
  const hasOnline = online && games.some(({ info }) => info.playsOnline)
  if (!hasOnline) files[ONLINE_FILE] = sources[NO_ONLINE_FILE]
  const code = (): Code => new Code(compiler, files, "", MAIN)
  let checked: string[] = []
  if (isStock) {
    const all = code()
    const ofConsole = all.files.filter((file) => /^src\/(?!games\/.*\/)/.test(pathOf(file)))
    refuse(typeErrors(all, false, ofConsole))
    checked = ofConsole.map(pathOf)
  }
  const compiled = compiler.compile(MAIN, files, checked)
  if (Array.isArray(compiled)) throw new BuildError(compiled.map((each) => explain(code(), each)))
  const program = programOf(compiled, games)
  const costs = costsOf(program, games)
  return {
    ...program,
    runtime,
    games: games.map(({ info }) => info),
    costs: hasOnline ? costs : { ...costs, online: 0 },
  }
}

function clearlyOverflows(games: PreparedGame[], usual: Costs, online = true): boolean {
  const own = games.filter(({ builtInFolder }) => !builtInFolder).map((game) => costsOf(game.runner, [game]))
  const absent = usual.games.filter(
    ({ word }) => !games.some(({ info, builtInFolder }) => builtInFolder && info.id === word),
  )
  const sum = (parts: Costs["games"]): number => parts.reduce((all, { bytes }) => all + bytes, 0)
  const added = sum(own.flatMap((costs) => costs.games)) + Math.max(0, ...own.map(({ kit }) => kit))
  return freeBytes(usual) - added + sum(absent) + (online ? 0 : usual.online) < -GUESS_BYTES
}

/** Compiles the console with these games, and then the spare ones. It throws a `BuildError`. */
export function link(tools: Toolchain, games: PreparedGame[], options: LinkOptions = {}): Firmware {
  const spare = [...(options.spare ?? [])]
  const leftOut: string[] = []
  refuseTwins([...games, ...spare])
  while (
    spare.length &&
    options.usualCosts &&
    clearlyOverflows([...games, ...spare], options.usualCosts, options.online)
  )
    leftOut.unshift(spare.splice(-1)[0].info.name)
  for (;;) {
    const firmware = compileWith(tools, [...games, ...spare], options)
    const { costs, bytecode } = firmware
    const fault = freeBytes(costs) < 0 ? overflowMessage(costs) : faultOfSize(bytecode)
    if (!fault) return { ...firmware, costs: { ...costs, leftOut } }
    const dropped = spare.pop()
    if (dropped) {
      leftOut.unshift(dropped.info.name)
      continue
    }
    const blamed = games.findLast(({ builtInFolder }) => !builtInFolder) ?? games[0]
    throw new BuildError([shown(blamed, problemIn(blamed.entry, fault))], freeBytes(costs) < 0 ? costs : undefined)
  }
}
