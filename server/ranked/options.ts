import { CHOICE_BYTES } from "../../src/console/saves/record-format"
import type { RankedGame } from "../games"
import { ALL_TIME } from "./leaderboards"

const DAY_MS = 86_400_000

/** All are at their defaults, but for the one that the manifest lets change from day to day. `words` name its value. */
export function optionsFor({ options = "", ranked }: RankedGame, day: string): { bytes: Buffer; words: string } {
  const bytes = Buffer.alloc(CHOICE_BYTES)
  const lines = options.split("\n").map((line) => line.split("|"))
  const at = lines.findIndex(([name]) => name === ranked.daily)
  if (at < 0 || day === ALL_TIME) return { bytes, words: "" }
  const [name, ...values] = lines[at]
  bytes[at] = (Date.parse(day) / DAY_MS) % values.length
  return { bytes, words: `${name}: ${values[bytes[at]]}` }
}
