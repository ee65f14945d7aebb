import type TS from "typescript-firmware"
import type { Code } from "./code"
import { KIT } from "./compiler"
import type { Problem } from "./problems"

// Puts the compiler's errors into words for somebody who writes a first game.

const MOST_ERRORS = 5
const UNCLOSED = [1002, 1160, 1010]
/** Those that ask for types to be written out, or for a style. A kit game runs as well without. */
export const PEDANTIC = [4111, 7005, 7006, 7008, 7010, 7018, 7019, 7022, 7023, 7024, 7029, 7030, 7031, 7034, 7053]

const MISSING_METHODS: Record<string, string> = {
  sin: `Write sin(degrees), and import it from "${KIT}".`,
  cos: `Write cos(degrees), and import it from "${KIT}".`,
  substring: "Write slice.",
  substr: "Write slice.",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is what the reader is to type
  toString: "Write `${value}`, between backticks.",
  toFixed: "Write Math.round(value * 10) / 10.",
  trunc: "Write Math.floor, or value | 0.",
  hypot: "Write Math.sqrt(x * x + y * y).",
}

/** The compiler's words, and what to say instead. */
const REWORDED: [RegExp, string][] = [
  [/^Unterminated string literal/, "A text has no closing quote. Each text begins and ends with a quote, on one line."],
  [/^Unterminated template literal/, "A text has no closing backtick (`)."],
  [/^'\*\/' expected/, "A comment begins with /* but never ends. Close it with */."],
  [/^'([)\]}])' expected/, "A closing $1 is missing, here or further up."],
  [/^',' expected/, "A comma or a closing bracket is missing before this."],
  [/^Declaration or statement expected/, "There is a closing bracket too many, here or further up."],
  [/^Expression expected/, "Something is missing here, such as a number or a name."],
  [
    /^Cannot assign to '(\w+)' because it is a constant/,
    "$1 is a const, so it cannot change. If it changes during a round, put it into the state.",
  ],
  [/^Parameter '(\w+)' implicitly has an 'any' type/, "Say what $1 is, such as $1: number."],
  [
    /^Cannot find name '(setTimeout|setInterval|Date)'/,
    "A game has no clock but its own. Count frames or ticks in the state.",
  ],
  [/^Cannot find name '(Map|Set)'/, "There is no $1 here. Use a list, or an object."],
  [/^Module '"\.\/pictures"' has no exported member '(\w+)'/, "There is no picture $1. Add pictures/$1.png."],
  [/^Module '"\.\/maps"' has no exported member '(\w+)'/, "There is no map $1. Add maps/$1.txt."],
  [/^Cannot find module '\.\/(pictures|maps)'/, "This game has no $1 yet. Put some into the folder $1."],
  [/^Cannot find module '(.*?)'/, "There is no file $1."],
  [/^'var' not allowed/, "Write let or const instead of var."],
  [
    /^closure references to loop variables/,
    "A function inside a loop cannot use the loop's variables. Move the loop's body into a function of its own.",
  ],
  [
    /^unhandled stmt type: DoStatement/,
    "There is no do...while here. Write while (true) { ... }, and leave it with break.",
  ],
  [/^only for \(let\/const x in\/of/, "Give the loop one name, as in for (const enemy of enemies)."],
  [/^\.\.\.args has a length limit/, "Write list.pushRange(others) instead of list.push(...others)."],
  [/^'await' missing/, "Write await before this call."],
  [
    /^unsupported (?:destructuring|binding)|^only simple identifiers/,
    "DeviceScript cannot unpack this. Give it one name, and take the parts from that.",
  ],
  [
    /^(unhandled|unsupported|invalid) .*|.* not supported.*/,
    "DeviceScript cannot compile this ($&). Write it in a plainer way.",
  ],
]

function adviceFor(code: Code, file: TS.SourceFile, message: string): string | undefined {
  const [, missing] =
    /^(?:Cannot find name|No value exists in scope for the shorthand property) '(\w+)'/.exec(message) ?? []
  const exports = (path: string): boolean =>
    new RegExp(`export (?:const|function|(?:type )?{[^}]*) ?\\b${missing}\\b`).test(code.all[path] ?? "")
  if (missing) {
    const from = [
      ["src/kit/index.ts", KIT],
      ...["pictures", "maps"].map((name) => [`${code.folder}${name}.ts`, `./${name}`]),
    ].find(([path]) => exports(path))
    if (from) return `${missing} is not imported yet. Add it to the import from "${from[1]}" at the top of the file.`
    if (new RegExp(`state\\.${missing}\\b`).test(file.text))
      return `Write state.${missing}: it is a field of the state.`
  }
  const [, field, owner] = /^Property '(\w+)' does not exist on type '(.*)'\.$/.exec(message) ?? []
  if (field && Object.hasOwn(MISSING_METHODS, field)) return `There is no ${field} here. ${MISSING_METHODS[field]}`
  if (owner?.startsWith("{"))
    return `This object has no field ${field}. Add it where the object is made, with a first value.`
  const [pattern, words] = REWORDED.find(([each]) => each.test(message)) ?? []
  return pattern && message.replace(new RegExp(`(?:${pattern.source}).*`, "s"), words as string)
}

export function explain(code: Code, { file = code.entry, start = 0, messageText }: TS.Diagnostic): Problem {
  const [message] = code.ts
    .flattenDiagnosticMessageText(messageText, "\n")
    .replaceAll(`/${code.folder}`, "./")
    .replace(/(?<=["'])\/src\/kit\/\w+/g, KIT)
    .replace(/(?<=["'])\/src\//g, "snake-handheld/src/")
    .split("\n")
  return code.problemAtPlace(file, Math.min(start, file.text.length), adviceFor(code, file, message) ?? message)
}

/** Of a file that cannot be parsed, only the cause: the errors that follow from it would mislead. */
export function syntaxErrors(code: Code): Problem[] {
  return code.program.getSourceFiles().flatMap((file) => {
    const errors = code.program.getSyntacticDiagnostics(file)
    const cause = errors.find((each) => UNCLOSED.includes(each.code)) ?? errors[0]
    return cause ? explain(code, cause) : []
  })
}

export function typeErrors(code: Code, isKit: boolean, files = code.files): Problem[] {
  const errors = files.flatMap((file) => code.program.getSemanticDiagnostics(file))
  const problems = errors.filter((each) => !(isKit && PEDANTIC.includes(each.code))).map((each) => explain(code, each))
  return problems
    .filter(({ message }, at) => problems.findIndex((each) => each.message === message) === at)
    .slice(0, MOST_ERRORS)
}
