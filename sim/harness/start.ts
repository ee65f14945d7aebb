export interface Start {
  /** The first round's. It is the same game on the rules and on the bytecode. */
  seed?: number
  /** By name, such as `{ Maze: "Box" }`, or for each option the number of its value; 0 is the default. */
  options?: Record<string, string | number> | number[]
}

/** `lines` are a manifest's `options`. */
export function optionNumbers(game: string, lines = "", options: Start["options"] = []): number[] {
  if (Array.isArray(options)) return options
  const rows = lines.split("\n").map((line) => line.split("|"))
  const placeOf = (kind: string, wanted: string | number, names: string[]): number => {
    const place = names.findIndex((name) => name.toLowerCase() === String(wanted).toLowerCase())
    if (place < 0) throw new Error(`${game} has no ${kind} "${wanted}"; it has ${names.join(", ") || "none"}`)
    return place
  }
  const numbers = rows.map(() => 0)
  for (const [name, value] of Object.entries(options)) {
    const row = placeOf(
      "option",
      name,
      rows.map(([each]) => each),
    )
    numbers[row] = placeOf(name, value, rows[row].slice(1))
  }
  return numbers
}
