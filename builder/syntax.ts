import type TS from "typescript-firmware"
import type { Code } from "./code"
import { explain } from "./diagnostics"
import type { Problem } from "./problems"

// Finds the cause of a file that cannot be parsed. The errors that follow from it would mislead.

const UNCLOSED = [1002, 1160, 1010]
const BRACE_MISSING = /^'}' expected/
const BRACE_TOO_MANY = /^Declaration or statement expected/

/** As other languages spell them. */
const FOREIGN_WORDS: Record<string, string> = {
  and: "&&",
  or: "||",
  not: "!",
  elif: "else if",
  def: "function",
  If: "if",
  Else: "else",
  For: "for",
  While: "while",
  Let: "let",
  Const: "const",
  Function: "function",
}

const lineStart = (text: string, at: number): number => text.lastIndexOf("\n", at - 1) + 1
const lineUpTo = (text: string, at: number): string => text.slice(lineStart(text, at), at)
const indentAt = (text: string, at: number): number => text.slice(lineStart(text, at)).search(/\S/)

/** The parser only misses a brace at the end of the file. The indentation shows where its writer went wrong. */
function strayBrace(code: Code, file: TS.SourceFile, isMissing: boolean): Problem | undefined {
  const { text } = file
  const blocks: TS.Block[] = []
  code.visit((node) => code.ts.isBlock(node) && blocks.push(node), [file])
  for (const block of blocks.sort((a, b) => a.end - b.end)) {
    const closesAt = block.end - 1
    const isClosed = text[closesAt] === "}" && block.statements.end < block.end
    const opened = indentAt(text, block.parent.getStart())
    const shift = isClosed && !lineUpTo(text, closesAt).trim() ? indentAt(text, closesAt) - opened : 0
    if (isMissing && (shift < 0 || !isClosed))
      return code.problemAt(block, "The { in this line has no closing }. Add one where its lines end.")
    if (!isMissing && shift > 0)
      return code.problemAtPlace(file, closesAt, "This } is one too many, or a { is missing above it.")
  }
  return undefined
}

function foreignWord(code: Code, file: TS.SourceFile, errorAt: number): Problem | undefined {
  const from = lineStart(file.text, errorAt)
  const upToError = lineUpTo(file.text, errorAt) + /^\w*/.exec(file.text.slice(errorAt))?.[0]
  const words = upToError.matchAll(/"[^"]*"|'[^']*'|`[^`]*`|\w+/g)
  const found = [...words].find(([word]) => Object.hasOwn(FOREIGN_WORDS, word))
  return found && code.problemAtPlace(file, from + found.index, `Write ${FOREIGN_WORDS[found[0]]} instead of ${found}.`)
}

function causeIn(code: Code, file: TS.SourceFile): Problem | undefined {
  const errors = code.program.getSyntacticDiagnostics(file)
  const unclosed = errors.find((each) => UNCLOSED.includes(each.code))
  if (unclosed) return explain(code, unclosed)
  const [first] = errors
  if (!first) return undefined
  const [isMissing, isTooMany] = [BRACE_MISSING, BRACE_TOO_MANY].map((words) => words.test(`${first.messageText}`))
  if (isMissing || isTooMany) return strayBrace(code, file, isMissing) ?? explain(code, first)
  if (file.text[first.start] === ";" && `${first.messageText}`.startsWith("','"))
    return code.problemAtPlace(file, first.start, "Write a comma instead of this ;, or close the bracket before it.")
  return foreignWord(code, file, first.start) ?? explain(code, first)
}

export const syntaxErrors = (code: Code): Problem[] =>
  code.program.getSourceFiles().flatMap((file) => causeIn(code, file) ?? [])
