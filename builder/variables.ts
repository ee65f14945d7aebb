import type TS from "typescript-firmware"
import type { Code } from "./code"
import type { Problem } from "./problems"

// What a game's code does with the variables that lie outside all of its functions.

const CHANGES_LIST = /^(push|pushRange|pop|shift|unshift|insert|splice|sort|reverse|rotate)$/
const FILLS = /^(fill|fillAt|set|setAt|blitAt)$/

export type Variable = TS.VariableDeclaration | TS.BindingElement

export function isOutside({ ts }: Code, node: TS.Node): node is Variable {
  if (!ts.isVariableDeclaration(node) && !ts.isBindingElement(node)) return false
  const list = ts.findAncestor(node, ts.isVariableDeclaration)?.parent
  return !!list && ts.isSourceFile(list.parent.parent) && !ts.findAncestor(node, ts.isFunctionLike)
}

/** Of `enemies` in `enemies[0].x = 3`, that is `enemies[0].x`. */
export function pathFrom({ ts }: Code, name: TS.Node): TS.Node {
  let whole = name
  while (
    (ts.isPropertyAccessExpression(whole.parent) || ts.isElementAccessExpression(whole.parent)) &&
    whole.parent.expression === whole
  )
    whole = whole.parent
  return whole
}

/** What happens here to the thing of that name, or to a part of it. */
export function useOf(code: Code, name: TS.Node): "reads" | "sets" | "both" {
  const { ts } = code
  const whole = pathFrom(code, name)
  const { parent } = whole
  if (ts.isCallExpression(parent) && parent.expression === whole && ts.isPropertyAccessExpression(whole))
    return CHANGES_LIST.test(whole.name.text) ? "both" : FILLS.test(whole.name.text) ? "sets" : "reads"
  if (ts.isDeleteExpression(parent)) return "both"
  if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent))
    return [ts.SyntaxKind.PlusPlusToken, ts.SyntaxKind.MinusMinusToken].includes(parent.operator) ? "both" : "reads"
  if (!ts.isBinaryExpression(parent) || parent.left !== whole) return "reads"
  const { kind } = parent.operatorToken
  if (kind === ts.SyntaxKind.EqualsToken) return "sets"
  return kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment ? "both" : "reads"
}

/** As in `if (!table) table = makeTable()`, which comes out the same after a restart. */
export function fillsCache({ ts, checker }: Code, name: TS.Node): boolean {
  const guard = ts.findAncestor(name, ts.isIfStatement)?.expression.getText()
  const isObject = checker.getTypeAtLocation(name).flags & ts.TypeFlags.Object
  return !!isObject && (guard === `!${name.getText()}` || guard === `${name.getText()} === undefined`)
}

/** `place` is where it changes. */
export function blame(code: Code, variable: Variable, place: TS.Node): Problem {
  const name = variable.name.getText()
  const { file, line } = code.problemAt(place, "")
  const where = place.getSourceFile() === variable.getSourceFile() ? `line ${line}` : `line ${line} of ${file}`
  return code.problemAt(
    variable,
    `${name} changes in ${where}, but it lies outside the state, so a paused round would lose it. Put it into the state, and write state.${name}.`,
  )
}

/** What the shell has that differs from one handheld to the next, with why ranked rules cannot use it. */
export function unrankable(code: Code, node: TS.Node): Problem | undefined {
  if (!code.ts.isIdentifier(node)) return undefined
  const isLocal =
    code.nameInFirmware(node, "src/shell/best") === "records" || code.nameInFirmware(node, "src/hardware/") === "frame"
  if (!isLocal || code.ts.isImportSpecifier(node.parent)) return undefined
  return code.problemAt(node, `A server has no ${node.text}, so ranked rules cannot use it. Keep this in draw.`)
}
