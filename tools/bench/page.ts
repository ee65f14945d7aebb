import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import type { Figure } from "../../sim/harness/meter"
import { ROOT } from "../paths"

const PAGE = join(ROOT, "docs/figures.md")

export const shown = (value: number): string =>
  value.toLocaleString("en", { maximumFractionDigits: value < 100 ? 1 : 0 })

export function markdownTable(head: string[], rows: (string | number)[][]): string {
  const lines = [
    head,
    head.map(() => "---"),
    ...rows.map((row) => row.map((cell) => (typeof cell === "number" ? shown(cell) : cell))),
  ]
  return lines.map((cells) => `| ${cells.join(" | ")} |\n`).join("")
}

/** A row of the page is the worst of all figures that have its budget. */
const ROWS: [what: string, budget: number, unit: Figure["unit"]][] = [
  ["key to one of Snake's hints, between moves", 25, "ms"],
  ["key to any hint, a cursor or a shifted piece", 30, "ms"],
  ["key to a whole new screen", 75, "ms"],
  ["the same with a save", 90, "ms"],
  ["between two readings of the buttons", 16, "ms"],
  ["a plain Snake move, as a mean in the dearest direction", 5, "ms"],
  ["the same on the bus", 32, "bytes"],
  ["a move's distance from its beat", 10, "ms"],
  ["the processor's share while nobody plays", 6, "%"],
  ["live heap", 28, "KB"],
  ["code, with everything built in", 61, "KB"],
]

/** `byClock` has all figures of each clock. */
export function summary(clocks: string[], byClock: Figure[][]): string {
  return markdownTable(
    ["The worst case of", ...clocks, "Budget"],
    ROWS.map(([what, budget, unit]) => [
      what,
      ...byClock.map((all) => {
        const values = all.filter((each) => each.budget === budget && each.unit === unit).map(({ value }) => value)
        return `${shown(Math.max(...values))} ${unit}`
      }),
      budget,
    ]),
  )
}

/** Replaces what stands between the page's two marks of that name. */
export function writeSection(name: string, text: string): void {
  const between = new RegExp(`(<!-- ${name} -->\\n).*(<!-- /${name} -->)`, "s")
  writeFileSync(
    PAGE,
    readFileSync(PAGE, "utf8").replace(between, (_, start, end) => `${start}\n${text}\n${end}`),
  )
}
