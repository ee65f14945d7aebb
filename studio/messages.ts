import type { Problem } from "../builder/problems"
import { element } from "../sim/web/page"
import { button, fill, h } from "./dom"

const MOST_LOG_LINES = 100
const LONGEST_LOG_LINE = 300

/** A change that would mend a problem. */
export interface Fix {
  label: string
  apply(): void
}

/** Below the editor: what is wrong with the game, and what it has logged. Each leads to its line. */
export class Messages {
  private logged: Problem[] = []
  private isLogDue = false

  constructor(private readonly goTo: (problem: Problem) => void) {
    this.showProblems([])
    this.clearLog()
  }

  private entry(problem: Problem, className: string, fix?: Fix): HTMLElement {
    const { file, line, message, excerpt } = problem
    const isPicture = /\.png$/i.test(file)
    const place =
      file && button(isPicture ? file : `${file}, line ${line}`, () => this.goTo(problem), { className: "place" })
    return h(
      "li",
      { className },
      place,
      h("span", {}, message),
      fix && button(fix.label, fix.apply, { className: "main" }),
      isPicture && excerpt && h("pre", {}, excerpt),
    )
  }

  showProblems(problems: Problem[], fixFor?: (problem: Problem) => Fix | undefined): void {
    fill(
      element("problems"),
      problems.map((each) => this.entry(each, each.isWarning ? "warning" : "error", fixFor?.(each))),
    )
  }

  clearLog(): void {
    this.logged = []
    fill(element("log"))
  }

  /** A game may log in every frame, so the list is drawn only once for each picture. */
  log(line: Problem): void {
    if (this.logged.push({ ...line, message: line.message.slice(0, LONGEST_LOG_LINE) }) > MOST_LOG_LINES)
      this.logged.shift()
    if (this.isLogDue) return
    this.isLogDue = true
    requestAnimationFrame(() => {
      this.isLogDue = false
      fill(
        element("log"),
        this.logged.map((each) => this.entry(each, "logged")),
      )
      element("log").scrollTop = element("log").scrollHeight
    })
  }
}
