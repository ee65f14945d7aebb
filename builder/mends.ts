import type TS from "typescript-firmware"
import type { Code } from "./code"
import { callsGame, INEXACT, shapeOf } from "./kit-checks"

// Rewrites a kit game's code wherever the runtime would surprise somebody who has learnt JavaScript, and has its loops
// let the buttons be read. Each line keeps its number. src/kit/mends.ts has the functions that the new code calls.

const HELPERS = "isTrue remainder round steady now randomFraction keepPace addConstant endGame".split(" ")
const HEAD = `import { ${HELPERS.map((name) => `${name} as __${name}`).join(", ")} } from "snake-handheld/src/kit/mends"; let __turns = 0, __left: any;`
const PACE = "if (++__turns > 7) __turns = __keepPace();"
const TESTS_ITEMS = /\.(filter|some|every|find|findIndex|findLast|findLastIndex)$/

class Mender {
  private readonly ts: typeof TS

  constructor(
    private readonly code: Code,
    private readonly file: TS.SourceFile,
  ) {
    this.ts = code.ts
  }

  /** A node's text, with that of each child as `child` gives it. */
  private around(node: TS.Node, child: (node: TS.Node) => string = (each) => this.mend(each)): string {
    let at = node === this.file ? 0 : node.getStart()
    let text = ""
    node.forEachChild((each) => {
      text += this.file.text.slice(at, each.getStart()) + child(each)
      at = each.end
    })
    return text + this.file.text.slice(at, node.end)
  }

  private mayBeFraction(node: TS.Node, type = this.code.checker.getTypeAtLocation(node)): boolean {
    const { TypeFlags } = this.ts
    return (type.isUnion() ? type.types : [type]).some(
      ({ flags }) => flags & (TypeFlags.NumberLike | TypeFlags.Any | TypeFlags.Unknown | TypeFlags.Instantiable),
    )
  }

  private isLogical(node: TS.Node): node is TS.BinaryExpression {
    return this.ts.isBinaryExpression(node) && ["&&", "||"].includes(node.operatorToken.getText())
  }

  /** Of a value that only counts as true or false. */
  private test(node: TS.Node): string {
    if (this.ts.isParenthesizedExpression(node) || this.isLogical(node))
      return this.around(node, (each) =>
        this.ts.isToken(each) && /^[&|]{2}$/.test(each.getText()) ? each.getText() : this.test(each),
      )
    return this.mayBeFraction(node) ? `__isTrue(${this.mendItself(node)})` : this.mendItself(node)
  }

  private isTested(node: TS.Node): boolean {
    const { ts } = this
    const { parent } = node
    if (ts.isIfStatement(parent) || ts.isWhileStatement(parent)) return parent.expression === node
    if (ts.isForStatement(parent) || ts.isConditionalExpression(parent)) return parent.condition === node
    if (ts.isPrefixUnaryExpression(parent)) return parent.operator === ts.SyntaxKind.ExclamationToken
    const isResult =
      ts.isReturnStatement(parent) || (ts.isArrowFunction(parent) && parent.body === node && !ts.isBlock(node))
    const call = isResult && ts.findAncestor(parent, ts.isFunctionLike)?.parent
    return !!call && ts.isCallExpression(call) && TESTS_ITEMS.test(call.expression.getText())
  }

  private withOperator(node: TS.BinaryExpression, operator: string): string {
    return this.around(node, (each) => (each === node.operatorToken ? operator : this.mend(each)))
  }

  private binary(node: TS.BinaryExpression): string {
    const operator = node.operatorToken.getText()
    // A second copy must not add lines.
    const left = (): string => this.mend(node.left).replace(/(\/\/.*)?\n/g, " ")
    if (operator === "%") return `__remainder(${this.withOperator(node, ",")})`
    if (operator === "%=") return `${this.withOperator(node, `= __remainder(${left()},`)})`
    if (operator === "**") return `__steady(${this.around(node)})`
    if (operator === "**=") return `${this.withOperator(node, `= __steady(__now(${left()}) ** (`)}))`
    if (this.isLogical(node) && this.mayBeFraction(node.left))
      return `__now(__isTrue(__left = ${this.withOperator(node, operator === "||" ? ") ? __left : (" : ") ? (")})${operator === "&&" ? " : __left" : ""})`
    if (!callsGame(this.code, node.right)) return this.around(node)
    if (/^[-+*/|&^]=$/.test(operator)) return `${this.withOperator(node, `= __now(${left()}) ${operator[0]} (`)})`
    if (!/^([-+*/<>]|[<>]=|[=!]==?)$/.test(operator)) return this.around(node)
    return this.around(node, (each) => (each === node.left ? `__now(${this.mend(each)})` : this.mend(each)))
  }

  /** As in `list.filter(speedOf)`, where the function's own `return` is not known to be a test. */
  private isNamedTest(node: TS.Node): boolean {
    const { ts, checker } = this.code
    const { parent } = node
    if (!ts.isCallExpression(parent) || parent.arguments[0] !== node || ts.isFunctionLike(node)) return false
    if (!TESTS_ITEMS.test(parent.expression.getText())) return false
    const [signature] = checker.getTypeAtLocation(node).getCallSignatures()
    return !signature || this.mayBeFraction(node, signature.getReturnType())
  }

  private call(node: TS.CallExpression): string {
    const name = node.expression.getText()
    const calling = (other: string): string =>
      this.around(node, (each) => (each === node.expression ? other : this.mend(each)))
    if (name === "Math.round") return calling("__round")
    if (name === "Math.random") return calling("__randomFraction")
    if (name === "Math.randomInt") return `${calling("Math.floor(__randomFraction() * (1 + ")}))`
    // The runtime's own take two values, and ignore any more.
    if (
      /^Math\.(min|max)$/.test(name) &&
      (node.arguments.length !== 2 || node.arguments.some(this.ts.isSpreadElement))
    ) {
      const list = this.around(node, (each) => (each === node.expression ? "" : this.mend(each))).replace(
        /^([^(]*)\((.*)\)$/s,
        "[$1$2]",
      )
      return `__now(${list}).reduce((a: number, b: number) => ${name}(a, b), ${name === "Math.min" ? "" : "-"}Infinity)`
    }
    return INEXACT.test(name) ? `__steady(${this.around(node)})` : this.around(node)
  }

  /** Objects outside the functions are numbered, so that a saved state can point at them. */
  private constantsOf(statement: TS.VariableStatement): string {
    let text = ""
    this.code.visit(
      (node) => {
        if (
          !(this.ts.isVariableDeclaration(node) || this.ts.isBindingElement(node)) ||
          !this.ts.isIdentifier(node.name)
        )
          return
        if (this.ts.findAncestor(node, this.ts.isFunctionLike)) return
        try {
          if (/^[[{A-Z]/.test(shapeOf(this.code, this.code.checker.getTypeAtLocation(node), "")))
            text += `; __addConstant(${node.name.text});`
        } catch {
          // No state can hold it.
        }
      },
      [statement],
    )
    return text
  }

  /** As in `for (const { x, y } of enemies)`, which the compiler takes only inside the loop. */
  private patternOfLoop(node: TS.Node | undefined): TS.Node | undefined {
    const { ts } = this
    if (!node || !ts.isForOfStatement(node) || !ts.isVariableDeclarationList(node.initializer)) return undefined
    const { name } = node.initializer.declarations[0]
    return ts.isIdentifier(name) ? undefined : name
  }

  private mendItself(node: TS.Node): string {
    const { ts } = this
    if (ts.isBinaryExpression(node)) return this.binary(node)
    if (ts.isCallExpression(node)) return this.call(node)
    // The compiler takes neither of these two for an import or a method.
    if (ts.isShorthandPropertyAssignment(node)) return `${node.name.text}: ${node.name.text}`
    if (ts.isMethodDeclaration(node) && ts.isObjectLiteralExpression(node.parent))
      return this.around(node, (each) => (each === node.name ? `${each.getText()}: function ` : this.mend(each)))
    if (ts.isVariableStatement(node) && node.parent === this.file) return this.around(node) + this.constantsOf(node)
    if (this.patternOfLoop(node.parent?.parent?.parent) === node) return `__each${node.getText().replace(/[^\n]/g, "")}`
    if (ts.isIterationStatement(node.parent, false) && node.parent.statement === node) {
      const pattern = this.patternOfLoop(node.parent)
      const parts = pattern ? `let ${this.around(pattern).replace(/(\/\/.*)?\n/g, " ")} = __each; ` : ""
      return `{ ${PACE} ${parts}${this.around(node)} }`
    }
    if (ts.isBlock(node) && ts.isArrowFunction(node.parent)) return `{ ${PACE}${this.around(node).slice(1)}`
    return this.around(node)
  }

  mend(node: TS.Node): string {
    if (node === this.file) return this.around(node)
    if (this.isNamedTest(node))
      return `(__item: any, __place: any, __list: any) => __isTrue(${this.mendItself(node)}(__item, __place, __list))`
    return this.isTested(node) ? this.test(node) : this.mendItself(node)
  }
}

export function mended(code: Code, file: TS.SourceFile): string {
  return `${HEAD} ${new Mender(code, file).mend(file)}${file === code.entry ? "\n;__endGame()" : ""}`
}
