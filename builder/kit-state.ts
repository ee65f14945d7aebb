import type TS from "typescript-firmware"
import type { Code } from "./code"
import type { Problem } from "./problems"
import { blame, fillsCache, isOutside, pathFrom, unrankable, useOf, type Variable } from "./variables"

// Checks that a kit game keeps all of a round in its state, changes it only in `update`, and draws only in `draw`. It
// reads the code, and so also finds what a trial would never reach.

export const DRAW_CHANGES =
  "Drawing changes the state here. Frames may be skipped, and a server draws none, so move this into update."
const DRAWS = /^(draw|fill)[A-Z]/
const CHANGES_ROUND = /^(win|lose|say|loadMap|setTile|takeTile)$/
const MOVES_BOX = /^move[XY]$/
const GIVES_ITEM = /^(at|find|findLast)$/

type Change = [changed: TS.Node, place: TS.Node]

/**
 * The names in a piece of code, and in the functions that it names. With `throughTables` also those in any object
 * that it names, of whose functions it may call only some.
 */
function namesFrom(code: Code, root: TS.Node | undefined, throughTables: boolean): TS.Identifier[] {
  const { ts } = code
  const names: TS.Identifier[] = []
  const reached = new Set(root ? [root] : [])
  for (const each of reached) {
    const see = (node: TS.Node): void => {
      const declared = ts.isIdentifier(node) && code.declarationOf(node)
      if (!declared || ts.getNameOfDeclaration(declared) === node || ts.findAncestor(node, ts.isTypeNode)) return
      names.push(node)
      const value = code.isOwn(declared) && code.valueOf(declared)
      const isTable =
        value && (ts.isClassDeclaration(value) || (isOutside(code, declared) && !ts.isCallExpression(value)))
      if (value && (ts.isFunctionLike(value) || (throughTables && isTable))) reached.add(value)
    }
    code.visit(see, [each])
  }
  return names
}

/** The variable or parameter in which an object lies, through any other names for it, such as a loop's. */
function ownerOf(code: Code, node: TS.Node, depth = 0): TS.Node | undefined {
  const { ts } = code
  const inside = (next: TS.Node | undefined): TS.Node | undefined =>
    next && depth < 20 ? ownerOf(code, next, depth + 1) : undefined
  if (ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node)) return inside(node.expression)
  const listOf = (call: TS.Node): TS.PropertyAccessExpression | undefined =>
    ts.isCallExpression(call) && ts.isPropertyAccessExpression(call.expression) ? call.expression : undefined
  if (GIVES_ITEM.test(listOf(node)?.name.text ?? "")) return inside(listOf(node))
  const declared = ts.isIdentifier(node) ? code.declarationOf(node) : undefined
  if (declared && ts.isParameter(declared)) {
    const list = declared.parent.parameters[0] === declared && listOf(declared.parent.parent)
    return list && list.name.text !== "reduce" ? inside(list) : declared
  }
  if (!declared || isOutside(code, declared)) return declared
  if (!ts.isVariableDeclaration(declared)) return undefined
  if (ts.isForOfStatement(declared.parent.parent)) return inside(declared.parent.parent.expression)
  return ts.getCombinedNodeFlags(declared) & ts.NodeFlags.Const ? inside(declared.initializer) : undefined
}

const replaces = (code: Code, name: TS.Node): boolean => pathFrom(code, name) === name && useOf(code, name) !== "reads"

/** What the code with these names changes, also by handing it to a function that does. */
function changesAmong(code: Code, names: TS.Identifier[]): Map<TS.Node, TS.Node> {
  const { ts } = code
  const changes = new Map<TS.Node, TS.Node>()
  const add = (object: TS.Node | undefined, place: TS.Node): void => {
    const owner = object && ownerOf(code, object)
    // Replacing a whole variable is the graver change.
    if (owner && (!changes.has(owner) || replaces(code, place))) changes.set(owner, place)
  }
  const callBy = (name: TS.Node): TS.CallExpression | undefined =>
    ts.isCallExpression(name.parent) && name.parent.expression === name ? name.parent : undefined
  for (const name of names) {
    const reachesOut = pathFrom(code, name) !== name || isOutside(code, code.declarationOf(name) as TS.Node)
    if (reachesOut && useOf(code, name) !== "reads" && !fillsCache(code, name)) add(name, name)
    if (MOVES_BOX.test(code.nameInFirmware(name, "src/kit/") ?? "")) add(callBy(name)?.arguments[0], name)
  }
  // A Map's loop also meets what is added meanwhile.
  for (const [changed] of changes) {
    if (!ts.isParameter(changed)) continue
    const place = changed.parent.parameters.indexOf(changed)
    for (const name of names)
      if (callBy(name) && code.valueOf(name) === changed.parent) add(callBy(name)?.arguments[place], name)
  }
  return changes
}

/** The variables that are the state, lie in it, or name a part of it. */
function variablesOfState(code: Code, state: TS.Node): Set<TS.Node> {
  const { ts } = code
  const found = new Set<TS.Node>()
  const include = (value: TS.Node): void => {
    const declared = ts.isIdentifier(value) && code.declarationOf(value)
    if (declared && ts.isVariableDeclaration(declared) && !found.has(declared)) {
      found.add(declared)
      if (declared.initializer) include(declared.initializer)
    } else if (ts.isAsExpression(value) || ts.isParenthesizedExpression(value)) include(value.expression)
    else if (ts.isArrayLiteralExpression(value)) value.elements.forEach(include)
    else if (ts.isObjectLiteralExpression(value)) {
      for (const field of value.properties) {
        if (ts.isPropertyAssignment(field)) include(field.initializer)
        else if (ts.isShorthandPropertyAssignment(field)) include(field.name)
      }
    }
  }
  include(state)
  code.visit((node) => {
    const first = isOutside(code, node) && ts.findAncestor(node, ts.isVariableDeclaration)?.initializer
    if (first && found.has(ownerOf(code, first) ?? node)) found.add(node)
  })
  return found
}

export function faultsOfKitGame(code: Code, manifest: TS.Node, isRanked: boolean): Problem[] {
  const { ts } = code
  const namesOf = (fields: string[], throughTables: boolean): TS.Identifier[] =>
    fields.flatMap((field) => namesFrom(code, code.fieldOf(manifest, field), throughTables))
  const [ofRules, ofDraw] = [namesOf(["start", "update"], false), namesOf(["draw"], false)]
  // Where the parts are not written out, all of them would be taken for each.
  const areApart = code.fieldOf(manifest, "update") !== code.fieldOf(manifest, "draw")
  const inKit = (name: TS.Node): string => code.nameInFirmware(name, "src/kit/") ?? ""
  const stateField = code.fieldOf(manifest, "state") ?? manifest
  const ofState = variablesOfState(code, stateField)
  // Replacing a variable leaves the state with what it had before.
  const isInState = ([variable, place]: Change): boolean => ofState.has(variable) && !replaces(code, place)
  const isOwnOutside = ([variable]: Change): boolean => code.isOwn(variable) && isOutside(code, variable)
  const byDraw = [...changesAmong(code, ofDraw)]
  const drawnForRules = byDraw.filter(([variable]) => ofRules.some((name) => code.declarationOf(name) === variable))
  const byRules = [...changesAmong(code, namesOf(["start", "update"], true))]
  const lost = [...new Map([...drawnForRules, ...byRules])].filter((each) => isOwnOutside(each) && !isInState(each))
  const isInfo = ([variable]: Change): boolean => !code.isOwn(variable) && inKit((variable as Variable).name) === "info"
  const misplaced = [
    ...[
      ...byDraw.filter((each) => isInState(each) || isInfo(each)).map(([, place]) => place),
      ...ofDraw.filter((name) => CHANGES_ROUND.test(inKit(name))),
    ].map((place) => code.problemAt(place, DRAW_CHANGES)),
    ...ofRules
      .filter((name) => DRAWS.test(inKit(name)))
      .map((name) => code.problemAt(name, "Only draw can draw. Move this line into draw.")),
    ...(isRanked ? ofRules.flatMap((name) => unrankable(code, name) ?? []) : []),
  ]
  return [
    ...lost.map(([variable, place]) =>
      ts.isIdentifier(stateField) && variable === code.declarationOf(stateField)
        ? code.problemAt(place, "The state must stay the same object. Set its fields one by one.")
        : blame(code, variable as Variable, place),
    ),
    ...(areApart ? misplaced : []),
  ]
}
