import { CODE_LIMIT } from "../sim/core/build"

/** The bytes of code that the parts of a build take. */
export interface Costs {
  /** With the word that --games takes for each. */
  games: { name: string; word: string; bytes: number }[]
  kit: number
  online: number
  total: number
  /** Built-in games for which there was no room. */
  leftOut: string[]
}

export const withCommas = (number: number): string => number.toLocaleString("en")

/** The last byte that code may take is one before the limit. */
export const freeBytes = ({ total }: Costs): number => CODE_LIMIT - 1 - total

/** They add up to all that a board has, unless the last says by how much they are over. */
export function costRows(costs: Costs): [part: string, bytes: number][] {
  const { games, kit, online, total } = costs
  const free = freeBytes(costs)
  const rows: [string, number][] = [
    ...games.map(({ name, bytes }): [string, number] => [name, bytes]),
    ["The kit", kit],
    ["Online play", online],
    ["The console", games.reduce((rest, { bytes }) => rest - bytes, total - kit - online)],
  ]
  return [...rows.filter(([, bytes]) => bytes), [free < 0 ? "Too much" : "Free", Math.abs(free)]]
}

export function costTable(costs: Costs): string {
  const { leftOut } = costs
  const lines = costRows(costs).map(([name, bytes]) => `  ${name.padEnd(18)}${withCommas(bytes).padStart(7)}`)
  const note = leftOut.length ? [`There is no room for ${leftOut.join(", ")}.`] : []
  return [`Bytes of code, which must stay below ${withCommas(CODE_LIMIT)}:`, ...lines, ...note].join("\n")
}

/** Says by how much, and names the least that would have to go. */
export function overflowMessage(costs: Costs): string {
  const over = -freeBytes(costs)
  const byCost = costs.games.toSorted((a, b) => a.bytes - b.bytes)
  const isOwn = ({ word }: { word: string }): boolean => word.startsWith(".")
  const single = [...byCost.filter((game) => !isOwn(game)), ...byCost].find(({ bytes }) => bytes >= over)
  const dropped = single ? [single] : []
  while (dropped.reduce((sum, { bytes }) => sum + bytes, 0) < over && byCost.length) dropped.push(...byCost.splice(-1))
  const kept = costs.games.filter((game) => !dropped.includes(game)).map(({ word }) => word)
  const ways = [
    kept.length && `leave out ${dropped.map(({ name }) => name).join(" and ")} with --games ${kept.join()}`,
    costs.online >= over && "leave out online play with --no-online",
  ].filter(Boolean)
  const advice = ways.join(", or ") || "move tables and art into texts, hex literals or pictures, which do not count"
  return `The code is ${withCommas(over)} ${over === 1 ? "byte" : "bytes"} too long: ${advice}.\n${costTable(costs)}`
}
