import type TS from "typescript-firmware"
import type { Code } from "./code"
import type { Problem } from "./problems"

// Finds what a game's rules depend on besides their state, by reading the code. So it also finds what a trial would
// never reach.

/** What running a piece of code does to the variables that lie outside all functions. */
interface Effects {
  /** Those that it may read before it has set them. */
  reads: Set<TS.Node>
  /** Those that it is sure to set. */
  sets: Set<TS.Node>
  /** Those that it may change, each with a place where it does. */
  changes: Map<TS.Node, TS.Node>
  chance?: TS.Node
}

const CHANGES_LIST = /^(push|pushRange|pop|shift|unshift|insert|splice|sort|reverse|rotate)$/
const FILLS = /^(fill|fillAt|set|setAt|blitAt)$/
const CHANCE = /^(Math\.random(Int)?|.*\.fillRandom)$/

const nothing = (): Effects => ({ reads: new Set(), sets: new Set(), changes: new Map() })

/** Adds what happens next. If it `mayNotRun`, what it sets is not sure to be set. */
function addTo(effects: Effects, next: Effects, mayNotRun = false): Effects {
  for (const variable of next.reads) if (!effects.sets.has(variable)) effects.reads.add(variable)
  for (const [variable, place] of next.changes) if (!effects.changes.has(variable)) effects.changes.set(variable, place)
  if (!mayNotRun) for (const variable of next.sets) effects.sets.add(variable)
  effects.chance ??= next.chance
  return effects
}

class Tracer {
  private readonly known = new Map<TS.Node, Effects>()

  constructor(private readonly code: Code) {}

  private isOutside(node: TS.Node): node is TS.VariableDeclaration {
    const { ts } = this.code
    return ts.isVariableDeclaration(node) && ts.isSourceFile(node.parent.parent.parent)
  }

  private useOf(name: TS.Node): "reads" | "sets" | "both" {
    const { ts } = this.code
    let whole = name
    while (
      (ts.isPropertyAccessExpression(whole.parent) || ts.isElementAccessExpression(whole.parent)) &&
      whole.parent.expression === whole
    )
      whole = whole.parent
    const { parent } = whole
    if (ts.isCallExpression(parent) && parent.expression === whole && ts.isPropertyAccessExpression(whole))
      return CHANGES_LIST.test(whole.name.text) ? "both" : FILLS.test(whole.name.text) ? "sets" : "reads"
    if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent))
      return [ts.SyntaxKind.PlusPlusToken, ts.SyntaxKind.MinusMinusToken].includes(parent.operator) ? "both" : "reads"
    if (!ts.isBinaryExpression(parent) || parent.left !== whole) return "reads"
    const { kind } = parent.operatorToken
    if (kind === ts.SyntaxKind.EqualsToken) return "sets"
    return kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment ? "both" : "reads"
  }

  /** As in `if (!table) table = makeTable()`, which comes out the same after a restart. */
  private fillsCache(name: TS.Node): boolean {
    const { ts } = this.code
    const guard = ts.findAncestor(name, ts.isIfStatement)?.expression.getText()
    const isObject = this.code.checker.getTypeAtLocation(name).flags & ts.TypeFlags.Object
    return !!isObject && (guard === `!${name.getText()}` || guard === `${name.getText()} === undefined`)
  }

  private ofName(name: TS.Node): Effects {
    const { ts } = this.code
    const effects = nothing()
    const declared = this.code.declarationOf(name)
    if (!declared || !this.code.isOwn(declared) || ts.getNameOfDeclaration(declared) === name) return effects
    if (this.isOutside(declared)) {
      const use = this.useOf(name)
      if (use !== "sets") effects.reads.add(declared)
      else effects.sets.add(declared)
      if (use !== "reads" && !this.fillsCache(name)) effects.changes.set(declared, name)
    }
    const isCalled = ts.isFunctionLike(declared) || ts.isClassDeclaration(declared)
    const value = isCalled ? declared : this.isOutside(declared) ? declared.initializer : undefined
    if (!value) return effects
    if (!this.known.has(value)) this.known.set(value, nothing()).set(value, this.of(value))
    const inside = this.known.get(value) as Effects
    // What made a variable's first value ran once, at the start. Only its chance matters.
    return isCalled || !ts.isCallExpression(value) ? addTo(effects, inside) : { ...effects, chance: inside.chance }
  }

  of(node: TS.Node | undefined): Effects {
    const { ts } = this.code
    const effects = nothing()
    if (!node || ts.isTypeNode(node)) return effects
    if (ts.isIdentifier(node)) return this.ofName(node)
    if (ts.isPropertyAccessExpression(node) && CHANCE.test(node.getText())) effects.chance = node
    if (ts.isIfStatement(node)) {
      const [yes, no] = [node.thenStatement, node.elseStatement].map((branch) => this.of(branch))
      addTo(addTo(addTo(effects, this.of(node.expression)), yes, true), no, true)
      for (const variable of yes.sets) if (no.sets.has(variable)) effects.sets.add(variable)
    } else if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken) {
      addTo(addTo(effects, this.of(node.right)), this.of(node.left))
    } else node.forEachChild((child) => void addTo(effects, this.of(child), ts.isCaseOrDefaultClause(child)))
    return effects
  }
}

const inState = (name: string): string => `Put it into the state, and write state.${name}.`

function blame(code: Code, variable: TS.Node, place: TS.Node): Problem {
  const name = (variable as TS.VariableDeclaration).name.getText()
  const { file, line } = code.problemAt(place, "")
  const where = place.getSourceFile() === variable.getSourceFile() ? `line ${line}` : `line ${line} of ${file}`
  return code.problemAt(
    variable,
    `${name} changes in ${where}, but it lies outside the state, so a paused round would lose it. ${inState(name)}`,
  )
}

/** For a game in the shell's way. Its rules may have scratch variables, which they set before they read them. */
export function faultsOfRules(code: Code, manifest: TS.Node, isRanked: boolean): Problem[] {
  const tracer = new Tracer(code)
  const rules = code.fieldOf(manifest, "rules")
  const [create, key, tick, rebuild] = ["create", "key", "tick", "rebuild"].map((name) =>
    tracer.of(code.fieldOf(rules, name)),
  )
  const view = ["draw", "hint"].map((name) => tracer.of(code.fieldOf(manifest, name)))
  const { changes } = [tick, key, create, ...view].reduce((all, each) => addTo(all, each), nothing())
  const isRebuilt = (variable: TS.Node): boolean => rebuild.changes.has(variable) && rebuild !== tick
  const lost = [...changes].filter(
    ([variable]) => (tick.reads.has(variable) || key.reads.has(variable)) && !isRebuilt(variable),
  )
  const chance = isRanked && (create.chance ?? key.chance ?? tick.chance)
  const byChance =
    "A server must get the same round from the same keys, so ranked rules cannot use this. Write randomBelow(state, limit)."
  return [
    ...lost.map(([variable, place]) => blame(code, variable, place)),
    ...(chance ? [code.problemAt(chance, byChance)] : []),
  ]
}

/** For a kit game. Only its `draw` may have variables of its own. */
export function faultsOfKitGame(code: Code, manifest: TS.Node): Problem[] {
  const tracer = new Tracer(code)
  const [start, update, draw] = ["start", "update", "draw"].map((name) => tracer.of(code.fieldOf(manifest, name)))
  const stateValue = code.valueOf(code.fieldOf(manifest, "state") ?? manifest)
  const isState = (variable: TS.Node): boolean => {
    const first = (variable as TS.VariableDeclaration).initializer
    const isConst = code.ts.getCombinedNodeFlags(variable) & code.ts.NodeFlags.Const
    let root: TS.Node | undefined = first
    while (root && code.ts.isPropertyAccessExpression(root)) root = root.expression
    return !!isConst && !!root && code.valueOf(root) === stateValue
  }
  const fromDraw = [...draw.changes].filter(([variable]) => update.reads.has(variable) || update.sets.has(variable))
  const changed = new Map([...fromDraw, ...start.changes, ...update.changes])
  return [
    ...[...changed].filter(([variable]) => !isState(variable)).map(([variable, place]) => blame(code, variable, place)),
    ...[...draw.changes]
      .filter(([variable]) => isState(variable))
      .map(([, place]) => code.problemAt(place, DRAW_CHANGES)),
  ]
}

export const DRAW_CHANGES =
  "Drawing changes the state here. Frames may be skipped, and a server draws none, so move this into update."
