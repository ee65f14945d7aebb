import type { Costs } from "./costs"

export { withCommas } from "./costs"

/** Something that is wrong with a game, or that its maker should know. */
export interface Problem {
  /** As its maker knows it. */
  file: string
  line: number
  column: number
  message: string
  /** What is shown below the message: the line of code, or what became of a picture. */
  excerpt?: string
  /** The game builds all the same. */
  isWarning?: boolean
}

export const problemIn = (file: string, message: string, line = 1, column = 1): Problem => ({
  file,
  line,
  column,
  message,
})

/** `source` is "file:line: text", as a program's symbols have it. */
export function problemAtSource(source: string, message: string): Problem {
  const [, file, line, excerpt] = /^(.*?):(\d+): (.*)/s.exec(source) ?? []
  return { file, line: Number(line), column: 1, message, excerpt }
}

/** Its first line has the form of a compiler's, so that editors list it. */
export function formatProblem({ file, line, column, message, excerpt, isWarning }: Problem): string {
  const below = excerpt ? `\n${excerpt.replace(/^/gm, "    ")}` : ""
  return `${file}(${line},${column}): ${isWarning ? "warning" : "error"}: ${message}${below}`
}

export class BuildError extends Error {
  constructor(
    readonly problems: Problem[],
    /** Only if the games have no fault but that they do not fit on a board. */
    readonly costs?: Costs,
  ) {
    super(problems.map(formatProblem).join("\n"))
  }
}

export function refuse(problems: Problem[]): void {
  if (problems.length) throw new BuildError(problems)
}

export type Outcome<T> =
  { made: T; problems?: undefined; costs?: undefined } | { made?: undefined; problems: Problem[]; costs?: Costs }

/** For a worker, whose errors reach its caller without their fields. */
export function outcomeOf<T>(work: () => T): Outcome<T> {
  try {
    return { made: work() }
  } catch (error) {
    if (error instanceof BuildError) return { problems: error.problems, costs: error.costs }
    throw error
  }
}
