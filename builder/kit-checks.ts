import type TS from "typescript-firmware"
import type { Code } from "./code"
import { pathOf } from "./compiler"
import type { Problem } from "./problems"
import { faultOfTune } from "./tunes"
import { useOf } from "./variables"

// What the build refuses in a kit game, since the runtime would get it wrong and mends.ts cannot mend it.

export const INEXACT = /^Math\.(sqrt|cbrt|pow|exp|log|log2|log10)$/
const MENDED_MATH = /^Math\.(round|random|randomInt|min|max)$/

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

/** How deeply the objects of a shape are nested. Undefined if its type holds itself, or leaves that open. */
export function depthOf(shape: string): number | undefined {
  if (/\b(any|unknown|object|\d+)\b(?!:)|\{\}/.test(shape)) return undefined
  let [depth, deepest] = [0, 0]
  for (const sign of shape) {
    if ("[{".includes(sign)) deepest = Math.max(deepest, ++depth)
    if ("]}".includes(sign)) depth--
  }
  return deepest
}

export function callsGame(code: Code, node: TS.Node): boolean {
  return code.contains(node, (each) => {
    const called = code.ts.isCallExpression(each) && code.declarationOf(each.expression)
    return !!called && code.isOwn(called)
  })
}

/** Each gives what is wrong with a node, if anything is. */
type Trap = (node: TS.Node, code: Code) => string | false | undefined

const typeIs = ({ checker }: Code, node: TS.Node, flags: TS.TypeFlags): boolean =>
  !!(checker.getTypeAtLocation(node).flags & flags)
const isText = (code: Code, node: TS.Node): boolean => typeIs(code, node, code.ts.TypeFlags.StringLike)
const isList = (code: Code, node: TS.Node): boolean =>
  !isText(code, node) && !!code.checker.getTypeAtLocation(node).getNumberIndexType()
const operatorOf = ({ ts }: Code, node: TS.Node): string =>
  ts.isBinaryExpression(node) ? node.operatorToken.getText() : ""

const waiting: Trap = (node, code) => {
  const isTimer = /^set(Timeout|Interval)$/.test(code.ts.isIdentifier(node) ? node.text : "")
  if (node.kind !== code.ts.SyntaxKind.AsyncKeyword && node.kind !== code.ts.SyntaxKind.AwaitExpression && !isTimer)
    return false
  return "A kit game does not wait. Count frames in the state instead."
}

const ofLists: Trap = (node, code) => {
  const { ts } = code
  if (ts.isForInStatement(node) && isList(code, node.expression))
    return "Write of instead of in, as in for (const enemy of enemies). It gives the items themselves."
  if (!ts.isPropertyAccessExpression(node) || !/^(length|reduce|sort)$/.test(node.name.text)) return false
  if (!isList(code, node.expression)) return false
  const given = ts.isCallExpression(node.parent) && node.parent.expression === node && node.parent.arguments.length
  if (node.name.text === "reduce")
    return given === 1 && "Here reduce needs a first value: list.reduce((sum, each) => sum + each, 0)."
  if (node.name.text === "sort") return given === 0 && "Here sort needs to be told how: list.sort((a, b) => a - b)."
  return (
    useOf(code, node) !== "reads" && "Here a list's length cannot be set. Write list = [] to empty it, or list.pop()."
  )
}

const ofTexts: Trap = (node, code) => {
  if (code.ts.isSpreadElement(node) && isText(code, node.expression)) return 'Write text.split("") to get its letters.'
  return (
    /^[<>]=?$/.test(operatorOf(code, node)) &&
    isText(code, (node as TS.BinaryExpression).left) &&
    "Here texts cannot be compared with < or >. Compare their charCodeAt(0)."
  )
}

/** Only a call that is written out can be mended. */
const ofMath: Trap = (node, { ts }) => {
  if (!ts.isIdentifier(node) || node.text !== "Math") return false
  const { parent } = node
  const isCalled = ts.isCallExpression(parent.parent) && parent.parent.expression === parent
  const isMended = MENDED_MATH.test(parent.getText()) || INEXACT.test(parent.getText())
  if (ts.isPropertyAccessExpression(parent) && (isCalled || !isMended)) return false
  return "Call Math's functions by their full names, as in (x) => Math.round(x)."
}

/** Mending such an assignment writes its left side twice. */
const ofAssignments: Trap = (node, code) => {
  const { ts } = code
  const operator = operatorOf(code, node)
  if (!/^([-+*/%|&^]|\*\*)=$/.test(operator)) return false
  const { left, right } = node as TS.BinaryExpression
  if (!/^(%|\*\*)=/.test(operator) && !callsGame(code, right)) return false
  const hasEffect = (each: TS.Node): boolean =>
    ts.isCallExpression(each) ? !/^Math\.(?!random)/.test(each.getText()) : /^(\+\+|--)|(\+\+|--)$/.test(each.getText())
  return code.contains(left, hasEffect) && `Work out the place before the ${operator} first, and keep it in a const.`
}

const uncalled = (name: TS.Node): string => `This does not call it. Write ${name.getText()}().`

/** JavaScript takes these too, but nobody means them. */
const ofSlips: Trap = (node, code) => {
  const { ts } = code
  if (ts.isExpressionStatement(node)) {
    const { expression } = node
    const isName = ts.isIdentifier(expression) || ts.isPropertyAccessExpression(expression)
    if (isName && code.checker.getTypeAtLocation(expression).getCallSignatures().length) return uncalled(expression)
    const isIdle = isName || /^([-+*/]|===?)$/.test(operatorOf(code, expression))
    return isIdle && "This line changes nothing. To set something, write x = 3 or x += 3."
  }
  const isAsked =
    (ts.isIfStatement(node.parent) && node.parent.expression === node) ||
    /^(&&|\|\|)$/.test(operatorOf(code, node.parent))
  if (!isAsked) return false
  if (operatorOf(code, node) === "=") return "One = sets a value. To compare, write ===."
  if (!ts.isIdentifier(node)) return false
  const declared = code.declarationOf(node)
  if (declared && ts.isFunctionDeclaration(declared) && ts.isIfStatement(node.parent)) return uncalled(node)
  const keys = code.nameInFirmware(node, "src/kit/keys")
  return keys && `${keys} is always true. Write ${keys}.any, or name a key, as in ${keys}.left.`
}

const TRAPS = [waiting, ofLists, ofTexts, ofMath, ofAssignments, ofSlips]

export function kitTraps(code: Code): Problem[] {
  const problems: Problem[] = []
  code.visit((node) => {
    if (code.callsKit(node, "sound")) problems.push(...faultOfTune(code, node.arguments[0]))
    if (code.callsKit(node, "makeGame")) problems.push(...faultOfTune(code, code.fieldOf(node, "music")))
    for (const message of node.parent ? TRAPS.map((trap) => trap(node, code)) : [])
      if (message) problems.push(code.problemAt(node, message))
  })
  return problems
}
