import type TS from "typescript-firmware"
import { type Compiler, KIT, pathOf, type Texts } from "./compiler"
import type { Problem } from "./problems"

export const makesKitGame = (text: string): boolean => text.includes(KIT) && /\bmakeGame\b/.test(text)

/** A game's code, parsed with all that it imports. */
export class Code {
  readonly ts: typeof TS
  readonly program: TS.Program
  readonly checker: TS.TypeChecker
  /** Those of the game itself. */
  readonly files: TS.SourceFile[]
  readonly entry: TS.SourceFile

  /** `folder` is where the game lies among `all` the sources, and ends with a slash. */
  constructor(
    readonly compiler: Compiler,
    readonly all: Texts,
    readonly folder: string,
    entry: string,
  ) {
    this.ts = compiler.ts
    this.program = compiler.parse(folder + entry, all)
    this.checker = this.program.getTypeChecker()
    this.files = this.program.getSourceFiles().filter((file) => this.isOwn(file))
    this.entry = this.files.find((file) => this.nameOf(file) === entry) as TS.SourceFile
  }

  get isKit(): boolean {
    return this.files.some(({ text }) => makesKitGame(text))
  }

  isOwn(node: TS.Node): boolean {
    return pathOf(node.getSourceFile()).startsWith(this.folder)
  }

  /** A file's path in the game's folder. */
  nameOf(file: TS.SourceFile): string {
    return pathOf(file).replace(this.folder, "")
  }

  problemAtPlace(file: TS.SourceFile, position: number, message: string): Problem {
    const { line, character } = file.getLineAndCharacterOfPosition(position)
    const excerpt = file.text.split("\n")[line].trim().slice(0, 200)
    return { file: this.nameOf(file), line: line + 1, column: character + 1, message, excerpt }
  }

  problemAt(node: TS.Node, message: string): Problem {
    return this.problemAtPlace(node.getSourceFile(), node.getStart(), message)
  }

  /** Visits a node and all inside it, or else all of the game's files. */
  visit(see: (node: TS.Node) => void, roots: readonly TS.Node[] = this.files): void {
    const walk = (node: TS.Node): void => {
      see(node)
      node.forEachChild(walk)
    }
    roots.forEach(walk)
  }

  contains(root: TS.Node, fits: (node: TS.Node) => boolean): boolean {
    return fits(root) || !!root.forEachChild((child) => this.contains(child, fits))
  }

  /** What a name stands for, through any imports. */
  declarationOf(name: TS.Node): TS.Declaration | undefined {
    const { checker, ts } = this
    const symbol = ts.isShorthandPropertyAssignment(name.parent)
      ? checker.getShorthandAssignmentValueSymbol(name.parent)
      : checker.getSymbolAtLocation(name)
    return (symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)?.valueDeclaration
  }

  /** What the firmware's code in that folder calls the thing that a name stands for. Undefined if it lies elsewhere. */
  nameInFirmware(name: TS.Node, folder: string): string | undefined {
    const declared = this.declarationOf(name)
    if (!declared || !pathOf(declared.getSourceFile()).startsWith(folder)) return undefined
    return this.ts.getNameOfDeclaration(declared)?.getText()
  }

  /** True if this calls the kit's function of that name. */
  callsKit(node: TS.Node, name: string): node is TS.CallExpression {
    return this.ts.isCallExpression(node) && this.nameInFirmware(node.expression, "src/kit/") === name
  }

  /** The expression behind names, casts and `makeGame`. */
  valueOf(node: TS.Node, depth = 0): TS.Node {
    const { ts } = this
    let next: TS.Node | undefined
    if (ts.isAsExpression(node) || ts.isParenthesizedExpression(node)) next = node.expression
    else if (ts.isVariableDeclaration(node)) next = node.initializer
    else if (ts.isIdentifier(node)) next = this.declarationOf(node)
    else if (this.callsKit(node, "makeGame")) next = node.arguments[0]
    return next && depth < 20 && this.isOwn(next) ? this.valueOf(next, depth + 1) : node
  }

  /** What an object that is written out has in this field. Of any other object, all that makes it. */
  fieldOf(object: TS.Node | undefined, name: string): TS.Node | undefined {
    const { ts } = this
    const value = object && this.valueOf(object)
    if (!value || !ts.isObjectLiteralExpression(value)) return value
    const field = value.properties.findLast((each) => each.name?.getText() === name || ts.isSpreadAssignment(each))
    if (field && ts.isSpreadAssignment(field)) return this.fieldOf(field.expression, name) ?? value
    if (field && ts.isPropertyAssignment(field)) return field.initializer
    return field && ts.isShorthandPropertyAssignment(field) ? field.name : field
  }

  /** The variable that the entry exports as the game. */
  findManifest(binding?: string): TS.VariableDeclaration | undefined {
    const { checker, ts } = this
    const module = checker.getSymbolAtLocation(this.entry)
    const exported = (module ? checker.getExportsOfModule(module) : []).filter(
      ({ name }) => !binding || name === binding,
    )
    return exported
      .map(
        (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol).valueDeclaration,
      )
      .find((each): each is TS.VariableDeclaration => {
        if (!each || !ts.isVariableDeclaration(each) || !each.initializer || !this.isOwn(each)) return false
        return this.callsKit(each.initializer, "makeGame") || !!checker.getTypeAtLocation(each).getProperty("rules")
      })
  }

  /** A file of the game, and those of the game that it imports. */
  withImports(file: TS.SourceFile, found = new Set<TS.SourceFile>()): TS.SourceFile[] {
    found.add(file)
    for (const name of this.importsOf(file)) {
      const path = this.compiler.resolve(name.text, pathOf(file), this.all)
      const imported = this.files.find((each) => pathOf(each) === path)
      if (imported && !found.has(imported)) this.withImports(imported, found)
    }
    return [...found]
  }

  importsOf(file: TS.SourceFile): TS.StringLiteral[] {
    return (file as unknown as { imports: TS.StringLiteral[] }).imports
  }
}
