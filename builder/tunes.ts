import type TS from "typescript-firmware"
import { readNote } from "../src/kit/notes"
import type { Code } from "./code"
import type { Problem } from "./problems"

// Checks the tunes that a game's code spells out.

/** The texts that an expression may give, as far as the code shows them. */
function textsOf(code: Code, node: TS.Node | undefined, seen: TS.Node[] = []): TS.StringLiteralLike[] {
  const { ts } = code
  const value = node && code.valueOf(node)
  if (!value || seen.includes(value)) return []
  if (ts.isStringLiteralLike(value)) return [value]
  let parts: readonly TS.Node[] = []
  if (ts.isConditionalExpression(value)) parts = [value.whenTrue, value.whenFalse]
  else if (ts.isArrowFunction(value)) parts = [value.body]
  else if (ts.isElementAccessExpression(value))
    parts = [value.expression].filter((list) => !ts.isStringLiteralLike(code.valueOf(list)))
  else if (ts.isArrayLiteralExpression(value)) parts = value.elements
  return parts.flatMap((part) => textsOf(code, part, [...seen, value]))
}

/** Of a kit game's music or sound. */
export function faultOfTune(code: Code, tune: TS.Node | undefined): Problem[] {
  return textsOf(code, tune).flatMap((literal) => {
    try {
      for (const voice = { notes: literal.text, at: 0 }; readNote(voice); );
      return []
    } catch (error) {
      return code.problemAt(literal, `${(error as Error).message}.`)
    }
  })
}

/** The shell's `playTune` takes a sign that it does not know for a rest. */
export function silentNotes(code: Code): Problem[] {
  const warnings: Problem[] = []
  code.visit((node) => {
    if (!code.ts.isCallExpression(node) || code.nameInFirmware(node.expression, "src/shell/") !== "playTune") return
    for (const literal of textsOf(code, node.arguments[0])) {
      const [sign] = /[^a-zA-G .-]/u.exec(literal.text) ?? []
      const message = `"${sign}" is no note to playTune. Write A to G, or a to z for semitones, "-" to hold a note and "." for a rest.`
      if (sign) warnings.push({ ...code.problemAt(literal, message), isWarning: true })
    }
  })
  return warnings
}
