import type { GameInfo, Program } from "../sim/core/build"
import type { Texts } from "./compiler"
import { type Problem, problemIn } from "./problems"

/** A game's code, and where it belongs. */
export interface Placed {
  /** The name of a built-in game's folder. Others get one when they are linked. */
  builtInFolder?: string
  /** What comes before its files' names in messages: nothing, or a path that ends with a slash. */
  shownAs: string
  /** The file that exports its manifest, and under which name. */
  entry: string
  binding: string
  /** By their paths in its folder: its files as their maker sees them, and as they are compiled. */
  texts: Texts
  compiled: Texts
}

/** A game that has been read and checked, and can be linked into any firmware. It is plain data. */
export interface PreparedGame extends Placed {
  info: GameInfo
  /** As source: what the list of games sets in its manifest. */
  settings: Record<string, string>
  /** The game alone with the scorer. */
  runner: Program
  /** Files of its folder that the build makes. An undefined one is to be removed. */
  written: Record<string, string | undefined>
  warnings: Problem[]
}

const STATE_FILES = ["rules.ts", "rules/state.ts", "rules/index.ts"]

/**
 * A fault begins with the field that it is about, such as "id" or "state.lives". This points at the first line of the
 * game's files that has that field.
 */
export function problemAbout({ texts, entry }: Placed, fault: string): Problem {
  const [, owner, field] = /^(?:[Ii]ts |The )?(?:(state|rules)\b\.?)?(\w*)/.exec(fault) ?? []
  // A state as a whole is made by `create`, or in a kit game by `const state =`. Many other lines take it as a parameter.
  const mention = field ? new RegExp(`\\b${field}\\b\\s*[:,(=]`) : /\bcreate\s*[:(=]|\b(const|let) state\b/
  for (const file of owner ? [...STATE_FILES, entry] : [entry, ...STATE_FILES]) {
    const lines = texts[file]?.split("\n") ?? []
    // The manifest comes last, and an enemy above it may have a name or an id too.
    const at = lines[/^(name|id)$/.test(field) && !owner ? "findLastIndex" : "findIndex"]((line) => mention.test(line))
    if (at >= 0) return { ...problemIn(file, fault, at + 1), excerpt: lines[at].trim() }
  }
  return problemIn(entry, fault)
}
