import type TypeScript from "typescript-firmware"
import { version } from "../package.json"
import { compilerOptions } from "../src/tsconfig.json"

/** Files of source code, by their paths from the package's root on. */
export type Texts = Record<string, string>

export interface DebugInfo {
  functions: { name: string; startpc: number }[]
  globals: { name: string }[]
  /** Triples: change of position in the joined sources, length, change of pc. */
  srcmap: number[]
  sources: { path: string; text: string }[]
}

/** DeviceScript's compiler, as the package's own build cuts it out of the CLI. */
export interface DeviceScript {
  ts: typeof TypeScript
  resolveBuildConfig(local: object): object
  preludeFiles(config: object): Texts
  compileWithHost(entry: string, host: object): { binary?: Uint8Array; dbg?: DebugInfo }
}

export interface Compiled {
  bytecode: Uint8Array
  debugInfo: DebugInfo
}

/** Those that the stock compiler adds to the firmware's own. */
const STOCK_OPTIONS = {
  noFallthroughCasesInSwitch: true,
  noImplicitReturns: true,
  noImplicitOverride: true,
  noPropertyAccessFromIndexSignature: true,
  allowUnreachableCode: true,
  isolatedModules: false,
}
const CORE = "node_modules/@devicescript/core/src/"
const LIST_METHODS = /\.(some|every|filter|find\w*|map|forEach|sort|reduce)$/
const PACKAGE = "snake-handheld/"
export const KIT = `${PACKAGE}kit`

/** TypeScript wants full paths, so the package's root is its "/". */
export const pathOf = (file: TypeScript.SourceFile): string => file.fileName.slice(1)

/** The compiler asks the same questions many times over, which is a quarter of its time. */
function rememberAnswers(checker: Record<string, (question: object) => unknown>): void {
  for (const name of ["getFullyQualifiedName", "getTypeAtLocation", "getSymbolAtLocation"]) {
    const ask = checker[name]
    const answers = new Map<object, unknown>()
    checker[name] = (question) => (answers.has(question) ? answers : answers.set(question, ask(question))).get(question)
  }
}

/** Parses and compiles programs that lie in memory. It keeps the files that it has parsed, so later runs are quicker. */
export class Compiler {
  readonly ts: typeof TypeScript
  /** DeviceScript's own packages. */
  readonly library: Texts
  private readonly config: object
  /** The files that declare what needs no import, such as `Math`. */
  private readonly globals: Texts
  private readonly options: TypeScript.CompilerOptions
  private readonly parsed = new Map<string, TypeScript.SourceFile>()

  constructor(private readonly devicescript: DeviceScript) {
    this.ts = devicescript.ts
    this.config = devicescript.resolveBuildConfig({ hwInfo: { "@name": "snake-handheld", "@version": version } })
    this.library = devicescript.preludeFiles(this.config)
    const declarations = Object.entries(this.library).filter(
      ([path]) => path.startsWith(CORE) && path.endsWith(".d.ts"),
    )
    this.globals = Object.fromEntries(declarations.map(([path, text]) => [`/${path}`, text]))
    this.options = this.ts.convertCompilerOptionsFromJson({ ...compilerOptions, ...STOCK_OPTIONS }, "/").options
  }

  /** The file that an import means, if there is one. */
  resolve(name: string, importer: string, files: Texts): string | undefined {
    let stem = `node_modules/${name}`
    if (name === KIT) stem = "src/kit"
    else if (name.startsWith(PACKAGE)) stem = name.slice(PACKAGE.length)
    else if (name.startsWith(".")) stem = importer.replace(/[^/]*$/, name)
    const steps: string[] = []
    for (const step of stem.replace(/\.js$/, "").split("/")) {
      if (step === "..") steps.pop()
      else if (step && step !== ".") steps.push(step)
    }
    const candidates = [".ts", ".d.ts", "/index.ts", "/src/index.ts"].map((ending) => steps.join("/") + ending)
    return candidates.find((path) => Object.hasOwn(files, path) || Object.hasOwn(this.library, path))
  }

  private parseFile(path: string, text: string): TypeScript.SourceFile {
    const known = this.parsed.get(path)
    if (known?.text === text) return known
    const file = this.ts.createSourceFile(`/${path}`, text, this.ts.ScriptTarget.ES2022, true)
    this.parsed.set(path, file)
    return file
  }

  /** What TypeScript asks of a disk. */
  private diskOf(files: () => Texts) {
    const read = (name: string): string | undefined => files()[name.slice(1)] ?? this.library[name.slice(1)]
    return {
      resolveModuleNames: (names: string[], importer: string) =>
        names.map((name) => {
          const path = this.resolve(name, importer.slice(1), files())
          return path ? { resolvedFileName: `/${path}` } : undefined
        }),
      readFile: read,
      fileExists: (name: string) => read(name) !== undefined,
      getDefaultLibFileName: () => `/${CORE}corelib.d.ts`,
      getCurrentDirectory: () => "/",
      useCaseSensitiveFileNames: () => true,
    }
  }

  /** For an editor's hints. It follows the changes of `files`, and knows `entries` and all that they import. */
  languageService(entries: () => string[], files: () => Texts): TypeScript.LanguageService {
    const disk = this.diskOf(files)
    return this.ts.createLanguageService({
      ...disk,
      getCompilationSettings: () => this.options,
      getScriptFileNames: () => [...Object.keys(this.globals), ...entries().map((path) => `/${path}`)],
      getScriptVersion: (name) => disk.readFile(name) ?? "",
      getScriptSnapshot: (name) => this.ts.ScriptSnapshot.fromString(disk.readFile(name) ?? ""),
    })
  }

  /** The entry, and all that it imports. */
  parse(entry: string, files: Texts): TypeScript.Program {
    // A server's worker meets any number of games.
    for (const path of this.parsed.keys())
      if (path.startsWith("src/games/own-") && !Object.hasOwn(files, path)) this.parsed.delete(path)
    const disk = this.diskOf(() => files)
    return this.ts.createProgram([...Object.keys(this.globals), `/${entry}`], this.options, {
      ...disk,
      getSourceFile: (name) =>
        disk.fileExists(name) ? this.parseFile(name.slice(1), disk.readFile(name) ?? "") : undefined,
      writeFile: () => {},
      getCanonicalFileName: (name) => name,
      getNewLine: () => "\n",
    })
  }

  /** A callback of a list's own method cannot outlive its turn of a loop, so it may use that loop's variables. */
  private runsAtOnce(use: TypeScript.Node): boolean {
    const { ts } = this
    const call = ts.findAncestor(use, ts.isFunctionLike)?.parent
    return !!call && ts.isCallExpression(call) && LIST_METHODS.test(call.expression.getText())
  }

  /** Gives what the compiler refused, if it did. It checks no types, and looks for a missing `await` only in `checked`. */
  compile(entry: string, files: Texts, checked: string[] = []): Compiled | TypeScript.Diagnostic[] {
    const refused: TypeScript.Diagnostic[] = []
    const { binary, dbg } = this.devicescript.compileWithHost(entry, {
      parse: () => {
        const program = this.parse(entry, files)
        rememberAnswers(program.getTypeChecker() as never)
        return { program, usedFiles: () => [] }
      },
      globals: this.globals,
      checks: (node: TypeScript.Node) => checked.length > 0 && checked.includes(pathOf(node.getSourceFile())),
      runsAtOnce: (use: TypeScript.Node) => this.runsAtOnce(use),
      // It looks for files of settings, and a throw says that there are none.
      read: () => {
        throw new Error("There is no disk")
      },
      relativePath: (name: string) => name.replace(/^\//, ""),
      error: (diagnostic: TypeScript.Diagnostic) => refused.push(diagnostic),
      getConfig: () => this.config,
      getFlags: () => ({}),
      isBasicOutput: () => true,
      write: () => {},
      log: () => {},
      verifyBytecode: () => {},
    })
    return binary && dbg && !refused.length ? { bytecode: binary, debugInfo: dbg } : refused
  }
}
