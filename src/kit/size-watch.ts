import { changeCount } from "./maps"
import { MOST_BYTES, TOO_BIG } from "./save-format"
import { takeSnapshot } from "./snapshot"
import { say } from "./status"
import { round } from "./world"

// Tells a game's maker when the state has outgrown a save. Only packing the round tells for sure, but that takes a whole
// frame or more. So it is done only when an estimate says that the round may not fit.

/** The most that a save needs for a value with its name, and for a tile that has changed. */
const BYTES_A_VALUE = 11
const BYTES_A_TILE = 3
/** For the first mention of each name. */
const BYTES_OF_NAMES = 400
const WARNING_SECONDS = 5

let hasWarned: boolean

export function resetSizeWatch(): void {
  hasWarned = false
}

/** Warns once in a round. `pack` gives nothing for a round that is too big. */
export function watchSize(pack: () => Buffer): void {
  if (hasWarned) return
  const { valueCount, textBytes } = takeSnapshot(round.world)
  const estimate = BYTES_OF_NAMES + valueCount * BYTES_A_VALUE + textBytes + changeCount * BYTES_A_TILE
  if (estimate <= MOST_BYTES || pack()) return
  hasWarned = true
  say("Too big to save", WARNING_SECONDS)
  console.log(`${TOO_BIG}: it has ${valueCount} values. Does a list only grow? Drop what has left the screen.`)
}
