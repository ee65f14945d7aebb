import type TS from "typescript-firmware"
import { KIT, type Texts } from "../../builder/compiler"
import type { GameFiles } from "../../builder/files"
import { folderOf } from "../../builder/link"
import { type Toolchain, withArt } from "../../builder/prepare"

export interface Help {
  /** Such as "function say(text: string): void". */
  signature: string
  about: string
}

export interface Suggestion extends Help {
  name: string
  kind: string
  /** The module that it must first be imported from. */
  from?: string
  /** It is the game's own, or the kit's. */
  isNear: boolean
}

const FOLDER = folderOf({}, 0)
/** What a beginner imports from, with the file of each. */
const MODULES = { [KIT]: "src/kit/index.ts", "./pictures": `${FOLDER}pictures.ts`, "./maps": `${FOLDER}maps.ts` }
/** The runtime declares many more, for hardware that a game cannot reach. */
const USEFUL_GLOBALS = /^(Math|console|Array|Object|JSON|Infinity|undefined|parseInt|parseFloat)$/

/** Completion and help on hover, from TypeScript's own knowledge of the game and the kit. */
export class Hints {
  private texts: Texts = {}
  private readonly service: TS.LanguageService
  private readonly ts: typeof TS

  constructor(private readonly tools: Toolchain) {
    this.ts = tools.compiler.ts
    const entries = (): string[] =>
      Object.keys(this.texts).filter((path) => path.startsWith(FOLDER) || path === MODULES[KIT])
    this.service = tools.compiler.languageService(entries, () => this.texts)
  }

  private read(files: GameFiles): TS.Program {
    const own = Object.entries(withArt(files, []).texts).map(([path, text]) => [FOLDER + path, text])
    this.texts = { ...this.tools.sources, ...Object.fromEntries(own) }
    return this.service.getProgram() as TS.Program
  }

  private describe(checker: TS.TypeChecker, alias: TS.Symbol): Help & { kind: string; isNear: boolean } {
    const { ts } = this
    const symbol = alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias
    const declaration = symbol.valueDeclaration
    const type = declaration && checker.getTypeOfSymbolAtLocation(symbol, declaration)
    const [call] = type?.getCallSignatures() ?? []
    return {
      signature: call ? checker.signatureToString(call) : type ? `: ${checker.typeToString(type)}` : "",
      about: ts.displayPartsToString(symbol.getDocumentationComment(checker)),
      kind: call ? "function" : type ? "variable" : "type",
      isNear: !!symbol.declarations?.[0]?.getSourceFile().fileName.startsWith("/src/"),
    }
  }

  importable(files: GameFiles): Suggestion[] {
    const program = this.read(files)
    const checker = program.getTypeChecker()
    return Object.entries(MODULES).flatMap(([from, path]) => {
      const file = program.getSourceFile(`/${path}`)
      const module = file && checker.getSymbolAtLocation(file)
      const exported = module ? checker.getExportsOfModule(module) : []
      return exported.map((symbol) => ({ name: symbol.name, from, ...this.describe(checker, symbol) }))
    })
  }

  completions(files: GameFiles, path: string, at: number): Suggestion[] {
    const checker = this.read(files).getTypeChecker()
    const found = this.service.getCompletionsAtPosition(`/${FOLDER}${path}`, at, {})
    const known = (found?.entries ?? []).flatMap(({ name, kind }): Suggestion[] => {
      if (kind === "keyword") return [{ name, kind, signature: "", about: "", isNear: false }]
      const symbol = this.service.getCompletionEntrySymbol(`/${FOLDER}${path}`, at, name, undefined)
      if (!symbol || name.startsWith("_") || symbol.getJsDocTags().some((tag) => tag.name === "internal")) return []
      const described = this.describe(checker, symbol)
      return found?.isGlobalCompletion && !described.isNear && !USEFUL_GLOBALS.test(name)
        ? []
        : [{ name, ...described }]
    })
    const missing = found?.isGlobalCompletion ? this.importable(files) : []
    return [...known, ...missing.filter(({ name }) => !known.some((each) => each.name === name))]
  }

  helpAt(files: GameFiles, path: string, at: number): Help | undefined {
    this.read(files)
    const info = this.service.getQuickInfoAtPosition(`/${FOLDER}${path}`, at)
    const [signature, about] = [info?.displayParts, info?.documentation].map(this.ts.displayPartsToString)
    return info && { signature: signature.replace(/^\(alias\) |\nimport \w+$/g, ""), about }
  }
}
