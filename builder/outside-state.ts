import type TS from "typescript-firmware"
import type { Code } from "./code"
import type { Problem } from "./problems"
import { blame, fillsCache, isOutside, pathFrom, unrankable, useOf, type Variable } from "./variables"

// Finds what rules in the shell's way depend on besides their state, by reading the code. So it also finds what a
// trial would never reach. They may have scratch variables, which they set before they read them.

/** What running a piece of code does to the variables outside all functions. Each field of an object counts apart. */
interface Effects {
  /** Those that it may read before it has set them. */
  reads: Set<TS.Node>
  /** Those that it is sure to set. */
  sets: Set<TS.Node>
  /** Those that it may change, each with a place where it does. */
  changes: Map<TS.Node, TS.Node>
  /** The first thing that it uses which would be different on a server. */
  unrankable?: Problem
}

const CHANCE = /^(Math\.random(Int)?|.*\.fillRandom)$/
const BY_CHANCE =
  "A server must get the same round from the same keys, so ranked rules cannot use this. Write randomBelow(state, limit)."

const nothing = (): Effects => ({ reads: new Set(), sets: new Set(), changes: new Map() })

/** Adds what happens next. If it `mayNotRun`, what it sets is not sure to be set. */
function addTo(effects: Effects, next: Effects, mayNotRun = false): Effects {
  for (const variable of next.reads) if (!effects.sets.has(variable)) effects.reads.add(variable)
  for (const [variable, place] of next.changes) if (!effects.changes.has(variable)) effects.changes.set(variable, place)
  if (!mayNotRun) for (const variable of next.sets) effects.sets.add(variable)
  effects.unrankable ??= next.unrankable
  return effects
}

class Tracer {
  private readonly known = new Map<TS.Node, Effects>()

  /** With `isWary`, setting one item does not count as setting a whole list. */
  constructor(
    private readonly code: Code,
    private readonly isWary: boolean,
  ) {}

  /** Of an object that is written out, the field that is named here, or else all. */
  private partsOf(variable: Variable, name: TS.Node): readonly TS.Node[] {
    const { ts } = this.code
    if (!variable.initializer || !ts.isObjectLiteralExpression(variable.initializer)) return [variable]
    const { properties } = variable.initializer
    const field = ts.isPropertyAccessExpression(name.parent) && name.parent.name.text
    const named = properties.filter((each) => each.name?.getText() === field)
    return named.length ? named : [variable, ...properties]
  }

  /** Not where a list is being filled: by a loop's counter, at fixed places, or as in `queue[end++]`. */
  private setsOneItem(name: TS.Node): boolean {
    const { code } = this
    const whole = pathFrom(code, name)
    if (!code.ts.isElementAccessExpression(whole) || /^\d+$|\+\+$/.test(whole.argumentExpression.getText()))
      return false
    return !code.contains(whole.argumentExpression, (each) => {
      const around = code.declarationOf(each)?.parent.parent
      return !!around && code.ts.isForStatement(around)
    })
  }

  private ofName(name: TS.Node): Effects {
    const { code } = this
    const { ts } = code
    const effects = { ...nothing(), unrankable: unrankable(code, name) }
    const declared = code.declarationOf(name)
    if (!declared || !code.isOwn(declared) || ts.getNameOfDeclaration(declared) === name) return effects
    const variable = isOutside(code, declared) ? declared : undefined
    const use = useOf(code, name)
    for (const part of variable ? this.partsOf(variable, name) : []) {
      if (use !== "sets") effects.reads.add(part)
      else if (!(this.isWary && this.setsOneItem(name))) effects.sets.add(part)
      if (use !== "reads" && !fillsCache(code, name)) effects.changes.set(part, name)
    }
    const isCalled = ts.isFunctionLike(declared) || ts.isClassDeclaration(declared)
    const value = isCalled ? declared : variable?.initializer
    if (!value) return effects
    if (!this.known.has(value)) this.known.set(value, nothing()).set(value, this.of(value))
    const inside = this.known.get(value) as Effects
    // What made a variable's first value ran once, at the start. Only its chance matters.
    return isCalled || !ts.isCallExpression(value)
      ? addTo(effects, inside)
      : { ...effects, unrankable: inside.unrankable }
  }

  private mayNotRun(node: TS.Node): boolean {
    const { ts } = this.code
    const { parent } = node
    if (ts.isBinaryExpression(parent))
      return parent.right === node && /^(&&|\|\||\?\?)$/.test(parent.operatorToken.getText())
    return ts.isCaseOrDefaultClause(node)
  }

  private ofBranches(condition: TS.Node, ...branches: (TS.Node | undefined)[]): Effects {
    const [yes, no] = branches.map((branch) => this.of(branch))
    const effects = addTo(addTo(addTo(nothing(), this.of(condition)), yes, true), no, true)
    for (const variable of yes.sets) if (no.sets.has(variable)) effects.sets.add(variable)
    return effects
  }

  of(node: TS.Node | undefined): Effects {
    const { ts } = this.code
    const effects = nothing()
    if (!node || ts.isTypeNode(node)) return effects
    if (ts.isIdentifier(node)) return this.ofName(node)
    if (ts.isIfStatement(node)) return this.ofBranches(node.expression, node.thenStatement, node.elseStatement)
    if (ts.isConditionalExpression(node)) return this.ofBranches(node.condition, node.whenTrue, node.whenFalse)
    if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken)
      return addTo(addTo(effects, this.of(node.right)), this.of(node.left))
    if (ts.isPropertyAccessExpression(node) && CHANCE.test(node.getText()))
      effects.unrankable = this.code.problemAt(node, BY_CHANCE)
    node.forEachChild((child) => void addTo(effects, this.of(child), this.mayNotRun(child)))
    return effects
  }
}

function faultsFoundBy(tracer: Tracer, code: Code, manifest: TS.Node, isRanked: boolean): Problem[] {
  const rules = code.fieldOf(manifest, "rules")
  const [create, key, tick, rebuild] = ["create", "key", "tick", "rebuild"].map((name) =>
    tracer.of(code.fieldOf(rules, name)),
  )
  const view = ["draw", "hint"].map((name) => tracer.of(code.fieldOf(manifest, name)))
  const { changes } = [tick, key, create, ...view].reduce((all, each) => addTo(all, each), nothing())
  const isRebuilt = (part: TS.Node): boolean => rebuild.changes.has(part) && rebuild !== tick
  // A server knows nothing of the rounds before, so there `create` must not look at them either.
  const readers = isRanked ? [tick, key, create] : [tick, key]
  const lost = [...changes].filter(([part]) => readers.some(({ reads }) => reads.has(part)) && !isRebuilt(part))
  const variableOf = (part: TS.Node): Variable =>
    code.ts.findAncestor(part, (each) => isOutside(code, each)) as Variable
  const variables = new Map(lost.reverse().map(([part, place]) => [variableOf(part), place]))
  const foreign = isRanked && (create.unrankable ?? key.unrankable ?? tick.unrankable)
  return [...[...variables].map(([variable, place]) => blame(code, variable, place)), ...(foreign ? [foreign] : [])]
}

/** A list of which the rules set one item and then read some may be mere scratch, so that is only a warning. */
export function faultsOfRules(code: Code, manifest: TS.Node, isRanked: boolean): Problem[] {
  const [sure, likely] = [false, true].map((isWary) =>
    faultsFoundBy(new Tracer(code, isWary), code, manifest, isRanked),
  )
  return sure.length ? sure : likely.map((problem) => ({ ...problem, isWarning: true }))
}
