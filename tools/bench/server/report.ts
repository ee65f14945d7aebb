/** The times, for docs/figures.md. */
export const forPage: (string | number)[][] = []
let part = ""

export function begin(title: string): void {
  part = title
  console.log(title)
}

export function row(what: string, value: number, unit: string, budget: { most?: number; least?: number } = {}): void {
  const { most = Number.POSITIVE_INFINITY, least = 0 } = budget
  const isMet = value >= least && value <= most
  if (!isMet) process.exitCode = 1
  const limit = budget.most ? `at most ${most}` : budget.least ? `at least ${least}` : ""
  if (["ms", "s"].includes(unit)) forPage.push([`${part}: ${what}`, `${value.toFixed(1)} ${unit}`, budget.most ?? ""])
  const figure = value.toFixed(value < 100 ? 2 : 0).padStart(9)
  console.log(`  ${what.padEnd(52)}${figure} ${unit.padEnd(6)}${limit}${isMet ? "" : "  MISSED"}`)
}

export const percentile = (sorted: number[], share: number): number => sorted[Math.ceil(share * sorted.length) - 1]
