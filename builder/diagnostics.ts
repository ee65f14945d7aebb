import type TS from "typescript-firmware"
import type { Code } from "./code"
import { KIT } from "./compiler"
import type { Problem } from "./problems"
import { INSTEAD, inPlainWords } from "./wording"

// Turns the compiler's errors into advice for somebody who writes a first game.

export const MOST_ERRORS = 5
/** Those that ask for types to be written out, or for a style. A kit game runs as well without. */
export const PEDANTIC = [4111, 7005, 7006, 7008, 7010, 7018, 7019, 7022, 7023, 7024, 7029, 7030, 7031, 7034, 7053]
const WRONG_COUNT = [2554, 2555]
const OF_INFO = /^(score|lives)$/

function adviceForName(code: Code, file: TS.SourceFile, name: string): string | undefined {
  const exports = (path: string): boolean =>
    new RegExp(`export (?:const |function |(?:type )?{[^}]*\\b)${name}\\b`).test(code.all[path] ?? "")
  const sources = [
    ...["pictures", "maps"].map((made) => [`${code.folder}${made}.ts`, `./${made}`]),
    ...(code.isKit ? [["src/kit/index.ts", KIT]] : []),
  ]
  const [, from] = sources.find(([path]) => exports(path)) ?? []
  const isInState = new RegExp(`state\\.${name}\\b`).test(file.text)
  const ofState = `Write state.${name} if you mean the field of the state.`
  if (from)
    return `${name} is not imported yet. Add it to the import from "${from}" at the top of the file.${isInState ? ` ${ofState}` : ""}`
  if (isInState) return ofState
  if (!code.isKit) return undefined
  if (OF_INFO.test(name)) return `Write info.${name}.`
  return /^(print|alert)$/.test(name) ? "Write say(text), or drawText(text, x, y) in draw." : undefined
}

/** Says what the function takes. Too few values are marked at the call, and too many at the first that is left over. */
function adviceForCall(code: Code, file: TS.SourceFile, start: number, end: number): string | undefined {
  const { checker, ts } = code
  let advice: string | undefined
  const see = (node: TS.Node): void => {
    if (!ts.isCallExpression(node)) return
    const parameters: readonly TS.ParameterDeclaration[] =
      checker.getTypeAtLocation(node.expression).getCallSignatures()[0]?.getDeclaration()?.parameters ?? []
    const isTooMany = node.arguments[parameters.length]?.getStart() === start
    if (!isTooMany && !(node.end === end && node.getStart() <= start && start < node.expression.end)) return
    const [needed, optional] = [false, true].map((isOptional) =>
      parameters
        .filter((each) => checker.isOptionalParameter(each) === isOptional)
        .map(({ name }) => name.getText())
        .join(", "),
    )
    advice ??= `Write ${node.expression.getText()}(${needed}).${optional && ` After these it may take ${optional}.`}`
  }
  code.visit(see, [file])
  return advice
}

function adviceFor(code: Code, file: TS.SourceFile, start: number, message: string): string | undefined {
  const [, name] =
    /^(?:Cannot find name|No value exists in scope for the shorthand property) '(\w+)'/.exec(message) ?? []
  const [, field, owner] = /^Property '(\w+)' does not exist on type '(.*?)'\./.exec(message) ?? []
  if (name) return adviceForName(code, file, name)
  if (!field) return undefined
  if (Object.hasOwn(INSTEAD, field) && !owner.endsWith("}")) return `There is no ${field} here. ${INSTEAD[field]}`
  return code.isKit && OF_INFO.test(field) && file.text.endsWith("state.", start) ? `Write info.${field}.` : undefined
}

export function explain(code: Code, diagnostic: TS.Diagnostic): Problem {
  const { file = code.entry, start = 0, length = 0, messageText } = diagnostic
  // Each line gives the reason for the one before, so the last is the most exact.
  const reasons = code.ts
    .flattenDiagnosticMessageText(messageText, "\n")
    .replaceAll(`/${code.folder}`, "./")
    .replace(/(?<=["'])\/src\/kit\/\w+/g, KIT)
    .replace(/(?<=["'])\/src\//g, "snake-handheld/src/")
    .replace(/ Do you need to .*/g, "")
    .split(/\n\s*/)
  const message =
    (WRONG_COUNT.includes(diagnostic.code) ? adviceForCall(code, file, start, start + length) : undefined) ??
    adviceFor(code, file, start, reasons[0]) ??
    reasons.map(inPlainWords).findLast(Boolean) ??
    reasons[0]
  return code.problemAtPlace(file, Math.min(start, file.text.length), message)
}

export function typeErrors(code: Code, isKit: boolean, files = code.files): Problem[] {
  const errors = files.flatMap((file) => code.program.getSemanticDiagnostics(file))
  const problems = errors.filter((each) => !(isKit && PEDANTIC.includes(each.code))).map((each) => explain(code, each))
  return problems
    .filter(({ message }, at) => problems.findIndex((each) => each.message === message) === at)
    .slice(0, MOST_ERRORS)
}
