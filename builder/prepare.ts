import type TS from "typescript-firmware"
import type { GameInfo } from "../sim/core/build"
import { Runner } from "../sim/core/runner"
import { CHOICE_BYTES } from "../src/console/saves/record-format"
import { HEAD_FIELDS } from "../src/kit/save-format"
import { Request } from "../src/scorer/requests"
import { Code, makesKitGame } from "./code"
import type { Compiler, Texts } from "./compiler"
import { explain, MOST_ERRORS, typeErrors } from "./diagnostics"
import { codeIn, ENTRY_FILE, type GameFiles, LAYOUTS_FILE, MIGRATIONS_FILE, oversized, textOf } from "./files"
import { fingerprintOfCode, hashOf } from "./fingerprint"
import { type Placed, type PreparedGame, problemAbout } from "./game"
import { forbiddenImports } from "./imports"
import { depthOf, kitTraps, shapeOf } from "./kit-checks"
import { faultsOfKitGame } from "./kit-state"
import { type Layouts, layoutOf, layoutSource, readLayouts, stampsOf, withLayout } from "./layouts"
import { filesOf, folderOf, LIST_FILE, listSource, programOf } from "./link"
import { faultOfManifest, lettersLacking, type Manifest, retiredFields } from "./manifest"
import { MAPS_HEADING, mapsSource } from "./maps"
import { mended } from "./mends"
import { faultsOfRules } from "./outside-state"
import { PICTURES_HEADING, picturesSource } from "./pictures"
import { BuildError, type Problem, problemIn } from "./problems"
import { faultOfSize } from "./size"
import { syntaxErrors } from "./syntax"
import { blameGame, shown } from "./trial"
import { silentNotes } from "./tunes"

export interface Toolchain {
  compiler: Compiler
  runtime: WebAssembly.Module
  /** The firmware's. */
  sources: Texts
}

export interface PrepareOptions extends Partial<Pick<Placed, "shownAs" | "builtInFolder" | "entry" | "binding">> {
  /** What its folder is called. */
  folder?: string
  /** A gallery gives each game an id of its own, and ranks them all. */
  id?: string
  isRanked?: boolean
}

const RUNNER = "src/scorer/main.ts"
const GENERATED = { "pictures.ts": PICTURES_HEADING, "maps.ts": MAPS_HEADING }

export const usesKit = (texts: Texts): boolean => Object.values(texts).some(makesKitGame)

/** The game's code with what the build makes of its pictures and maps, which is also given apart. */
export function withArt(files: GameFiles, problems: Problem[]): { texts: Texts; written: PreparedGame["written"] } {
  const texts = codeIn(files)
  const made = {
    "pictures.ts": picturesSource(files, usesKit(texts), problems),
    "maps.ts": mapsSource(files, problems),
  }
  const written: PreparedGame["written"] = {}
  for (const [name, heading] of Object.entries(GENERATED)) {
    const text = made[name as keyof typeof made]
    if (texts[name] === undefined || texts[name].startsWith(heading)) {
      written[name] = text
      if (text) texts[name] = text
      else delete texts[name]
    } else if (text)
      problems.push(
        problemIn(name, `The build needs this name for what is in ${name.replace(".ts", "/")}. Rename your file.`),
      )
  }
  return { texts, written }
}

/** Reads one game, step by step. Each step throws what is wrong with the game. */
class Preparation {
  private readonly warnings: Problem[] = []
  private readonly game: Placed
  private readonly written: PreparedGame["written"]
  private readonly code: Code
  private readonly manifestCode: TS.VariableDeclaration
  private readonly isKit: boolean

  constructor(
    private readonly tools: Toolchain,
    private readonly files: GameFiles,
    private readonly options: PrepareOptions,
  ) {
    const { shownAs = "", builtInFolder, entry = ENTRY_FILE } = options
    this.game = { shownAs, builtInFolder, entry, binding: "", texts: {}, compiled: {} }
    if (!files[entry]) this.refuse([problemIn(entry, "A game needs this file.")])
    const problems = oversized(files)
    const others = Object.entries(files).filter(([path]) => !problems.some(({ file }) => file === path))
    const { texts, written } = withArt(Object.fromEntries(others), problems)
    this.refuse(problems)
    this.written = written
    this.game.texts = texts
    this.game.compiled = { ...texts }
    this.isKit = usesKit(texts)
    this.code = new Code(
      tools.compiler,
      { ...tools.sources, ...filesOf([this.game], "texts") },
      folderOf(this.game, 0),
      entry,
    )
    this.refuse(syntaxErrors(this.code))
    if (!builtInFolder) this.refuse(forbiddenImports(this.code))
    // First, since the types' complaints about a timer, say, would only be about how it is called.
    if (this.isKit) this.refuse(kitTraps(this.code).slice(0, MOST_ERRORS))
    else this.refuse(retiredFields(this.code, options.binding))
    this.refuse(typeErrors(this.code, this.isKit))
    const example = this.isKit ? "export const game = makeGame({ ... })" : "export const game: Game<State> = { ... }"
    this.manifestCode =
      this.code.findManifest(options.binding) ?? this.fail(`This file must export the game: ${example}.`)
    this.game.binding = options.binding ?? this.exportedName()
  }

  private exportedName(): string {
    const { checker, entry, ts } = this.code
    const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(entry) as TS.Symbol)
    const target = (symbol: TS.Symbol): TS.Symbol =>
      symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol
    return exported.find((symbol) => target(symbol).valueDeclaration === this.manifestCode)?.name ?? ""
  }

  private refuse(problems: Problem[]): void {
    // A file of the firmware itself has its full path already.
    const all = problems.map((problem) =>
      problem.file.startsWith("src/") && !this.files[problem.file] ? problem : shown(this.game, problem),
    )
    this.warnings.push(...all.filter(({ isWarning }) => isWarning))
    if (all.some(({ isWarning }) => !isWarning)) throw new BuildError(all.filter(({ isWarning }) => !isWarning))
  }

  private fail(fault: string): never {
    throw new BuildError([shown(this.game, problemAbout(this.game, fault))])
  }

  /** Returns a number that changes with the shape of the state, and the state's depth. */
  private mendKitGame(fingerprint: string): { shape?: number; depth?: number } {
    const { code, manifestCode, game } = this
    const isRanked = this.options.isRanked || code.fieldOf(manifestCode, "ranked")?.getText() === "true"
    this.refuse(faultsOfKitGame(code, manifestCode, isRanked).slice(0, MOST_ERRORS))
    const state = code.fieldOf(manifestCode, "state") ?? manifestCode
    let shape: string
    try {
      shape = shapeOf(code, code.checker.getTypeAtLocation(code.valueOf(state).parent ?? state), "state")
    } catch (error) {
      this.fail((error as Error).message)
    }
    for (const file of code.files) game.compiled[code.nameOf(file)] = mended(code, file)
    // Where the types do not say what a list holds, any change to the code may have changed that.
    const maps = game.texts["maps.ts"]?.replace(/(new \w+\([^`]*`)\w+/g, "$1")
    const pictures = game.texts["pictures.ts"]?.match(/const \S+/g)
    const hash = hashOf([shape, maps, pictures, /\b(any|unknown|object)\b(?!:)/.test(shape) && fingerprint])
    return { shape: Number.parseInt(hash.slice(0, 7), 16), depth: depthOf(shape) }
  }

  private compileRunner(): PreparedGame["runner"] {
    const { game, code } = this
    const own = filesOf([game], "compiled")
    const compiled = this.tools.compiler.compile(
      RUNNER,
      { ...this.tools.sources, ...own, [LIST_FILE]: listSource([game]) },
      Object.keys(own),
    )
    if (!Array.isArray(compiled)) {
      const { bytecode, symbols } = programOf(compiled, [game])
      // The runtime would not even start it.
      const tooLarge = faultOfSize(bytecode)
      if (tooLarge) this.refuse([problemIn(game.entry, tooLarge)])
      return { bytecode, symbols }
    }
    // The mended text has the same lines as the maker's.
    const asWritten = (problem: Problem): Problem => {
      const line = game.texts[problem.file]?.split("\n")[problem.line - 1]
      return this.isKit && line ? { ...problem, column: 1, excerpt: line.trim() } : problem
    }
    // Errors of other kinds may only follow from the first.
    const alike = compiled.filter(({ messageText }) => messageText === compiled[0].messageText)
    this.refuse(alike.slice(0, MOST_ERRORS).map((each) => asWritten(explain(code, each))))
    return this.fail("It cannot be compiled.")
  }

  private recordLayout({ version, rules }: Manifest, state: object): Layouts {
    const text = this.files[LAYOUTS_FILE] && textOf(this.files[LAYOUTS_FILE])
    const recorded = readLayouts(text)
    if (!recorded)
      this.refuse([problemIn(LAYOUTS_FILE, "It is damaged. Restore it, or delete it if nobody has a paused round.")])
    try {
      const layouts = withLayout(
        recorded ?? {},
        version,
        layoutOf(state, rules.derived),
        this.game.texts[MIGRATIONS_FILE],
      )
      if (!recorded?.[version]) this.written[LAYOUTS_FILE] = `${JSON.stringify(layouts, undefined, 2)}\n`
      return layouts
    } catch (error) {
      return this.fail((error as Error).message)
    }
  }

  /** The stock compiler has no builder beside it, so a built-in game keeps these two in a file. */
  private writeSaved(saved: string, fingerprint?: string): void {
    const lines = [
      "// The build writes this: the fields of a paused round in their order, and the fingerprint of ranked rules.",
      `export const SAVED_FIELDS = ${saved}`,
      ...(fingerprint ? [`export const FINGERPRINT = "${fingerprint}"`] : []),
    ]
    this.written["saved.ts"] = this.game.texts["saved.ts"] = this.game.compiled["saved.ts"] = `${lines.join("\n")}\n`
  }

  private readOnRuntime(runner: PreparedGame["runner"]): { manifest: Manifest; state: object } {
    try {
      const running = new Runner(this.tools.runtime, runner)
      running.run()
      const manifest = running.inspector.read<Manifest>("hostedGame")
      const fault = faultOfManifest(manifest, this.options.isRanked || !!manifest.ranked)
      if (fault) this.fail(fault)
      running.ask(Request.Begin, 1, new Uint8Array(CHOICE_BYTES)).run()
      return { manifest, state: running.inspector.read("hostedState") }
    } catch (error) {
      throw blameGame(this.game, error)
    }
  }

  finish(): PreparedGame {
    const { game, code, manifestCode, isKit, options } = this
    const ofCode = fingerprintOfCode(code, manifestCode, isKit)
    const { shape, depth } = isKit ? this.mendKitGame(ofCode) : {}
    const runner = this.compileRunner()
    const { manifest, state } = this.readOnRuntime(runner)
    const { name, version, lowest, ranked } = manifest
    const isRanked = options.isRanked || !!ranked
    const kind = game.builtInFolder ? "built-in" : isKit ? "kit" : "shell"
    if (kind === "shell") this.refuse([...faultsOfRules(code, manifestCode, isRanked), ...silentNotes(code)])
    const unshown = lettersLacking(name)
    if (unshown) this.refuse([{ ...problemAbout(game, `name has ${unshown}`), isWarning: true }])
    const head = Object.fromEntries(HEAD_FIELDS.split(" ").map((field) => [field, "number" as const]))
    const layouts = isKit ? { 1: head } : this.recordLayout(manifest, state)
    const stamps = kind === "built-in" && !isKit ? undefined : stampsOf(layouts, `${shape ?? ""}`)
    const fingerprint = isRanked
      ? hashOf([ofCode, manifest.options, !!lowest, ranked?.daily, ranked?.version])
      : undefined
    const saved = isKit ? undefined : layoutSource(layouts[version], Object.keys(state))
    const id = options.id ?? manifest.id
    const settings = {
      id: `"${id}"`,
      saved,
      shape,
      depth,
      version: stamps?.[version],
      fingerprint: fingerprint && `"${fingerprint}"`,
    }
    const keepsItsOwn = kind === "built-in" && !!saved && !!manifest.saved && (!fingerprint || !!manifest.fingerprint)
    if (keepsItsOwn) this.writeSaved(saved, fingerprint)
    const info: GameInfo = {
      ...{ id, name, version, kind, layouts, stamps, options: manifest.options },
      folder: game.builtInFolder ?? options.folder ?? id,
      lowest: !!lowest,
      scoreName: lowest ?? "Score",
      ranked: fingerprint ? { fingerprint, daily: ranked?.daily } : undefined,
      playsOnline: isRanked || (kind === "built-in" && !!manifest.online),
    }
    const given = Object.entries(keepsItsOwn ? {} : settings).filter(([, value]) => value !== undefined)
    const { written, warnings } = this
    return {
      ...game,
      info,
      runner,
      written,
      warnings,
      settings: Object.fromEntries(given.map(([key, value]) => [key, `${value}`])),
    }
  }
}

/** Reads and checks a game's code, and runs it as far as its first state. It throws a `BuildError`. */
export const prepare = (tools: Toolchain, files: GameFiles, options: PrepareOptions = {}): PreparedGame =>
  new Preparation(tools, files, options).finish()
