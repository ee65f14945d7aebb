import type TS from "typescript-firmware"
import { readNote } from "../src/kit/notes"
import type { Code } from "./code"
import { pathOf } from "./compiler"
import type { Problem } from "./problems"

// What the build refuses in a kit game, since the runtime would get it wrong and mends.ts cannot mend it.

/** The type as a text that changes whenever a saved value would no longer fit. It throws if no save can hold it. */
export function shapeOf(code: Code, type: TS.Type, path: string, seen: TS.Type[] = []): string {
  const { ts, checker } = code
  if (type.isUnion()) return [...new Set(type.types.map((each) => shapeOf(code, each, path, seen)))].sort().join("|")
  if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)))
    return type.flags & ts.TypeFlags.NumberLike
      ? "number"
      : checker.typeToString(checker.getBaseTypeOfLiteralType(type))
  if (seen.includes(type)) return `${seen.indexOf(type)}`
  if (type.getCallSignatures().length)
    throw new Error(`${path} is a function, which no save can hold. Keep a name or a number that says what to do.`)
  const made = type.symbol?.valueDeclaration
  if (made && pathOf(made.getSourceFile()) === "src/kit/assets.ts") return type.symbol.name
  if (made && ts.isClassDeclaration(made))
    throw new Error(
      `${path} is a ${type.symbol.name}, which no save can hold. Use plain objects such as { x: 0, y: 0 }, and lists.`,
    )
  const inner = (each: TS.Type, step: string): string => shapeOf(code, each, path + step, [...seen, type])
  const item = type.getNumberIndexType() ?? type.getStringIndexType()
  if (item) return `[${inner(item, "[0]")}]`
  const fields = type
    .getProperties()
    .map((field) => `${field.name}:${inner(checker.getTypeOfSymbolAtLocation(field, code.entry), `.${field.name}`)}`)
  return `{${fields.sort().join()}}`
}

function faultOfTune(code: Code, tune: TS.Node | undefined): Problem[] {
  const problems: Problem[] = []
  const check = (node: TS.Node): void => {
    const value = code.valueOf(node)
    if (code.ts.isConditionalExpression(value)) [value.whenTrue, value.whenFalse].forEach(check)
    if (code.ts.isArrowFunction(value)) check(value.body)
    try {
      if (code.ts.isStringLiteralLike(value)) for (const voice = { notes: value.text, at: 0 }; readNote(voice); );
    } catch (error) {
      problems.push(code.problemAt(value, `${(error as Error).message}.`))
    }
  }
  if (tune) check(tune)
  return problems
}

export function kitTraps(code: Code, manifest: TS.Node): Problem[] {
  const { ts, checker } = code
  const problems = faultOfTune(code, code.fieldOf(manifest, "music"))
  const isText = (node: TS.Node): boolean => !!(checker.getTypeAtLocation(node).flags & ts.TypeFlags.StringLike)
  code.visit((node) => {
    const trap = (message: string): unknown => problems.push(code.problemAt(node, message))
    if (code.callsKit(node, "sound")) problems.push(...faultOfTune(code, node.arguments[0]))
    if (node.kind === ts.SyntaxKind.AsyncKeyword) trap("A kit game does not wait. Count frames in the state instead.")
    if (ts.isCallExpression(node) && /\.reduce$/.test(node.expression.getText()) && node.arguments.length < 2)
      trap("Here reduce needs a first value: list.reduce((sum, each) => sum + each, 0).")
    if (ts.isBinaryExpression(node) && /^[<>]=?$/.test(node.operatorToken.getText()) && isText(node.left))
      trap("Here texts cannot be compared with < or >. Compare their charCodeAt(0).")
    const isSet = (whole: TS.Node): boolean =>
      ts.isBinaryExpression(whole)
        ? whole.left === node && /^[-+*/]?=$/.test(whole.operatorToken.getText())
        : /^(\+\+|--)|(\+\+|--)$/.test(whole.getText())
    if (ts.isPropertyAccessExpression(node) && node.name.text === "length" && isSet(node.parent))
      if (checker.getTypeAtLocation(node.expression).getNumberIndexType())
        trap("Here a list's length cannot be set. Write list = [] to empty it, or list.pop().")
  })
  return problems
}
