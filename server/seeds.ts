import { randomInt } from "node:crypto"
import { randomBelow } from "../src/shell/random"

const SEEDS = 0x3fffffff

/** Gives the seed of a round or a house. */
export type DrawSeed = () => number

export const secretSeeds: DrawSeed = () => randomInt(SEEDS)

/** For tests, the soak and the benchmark, whose runs must repeat. */
export function repeatableSeeds(seed = 1): DrawSeed {
  const chance = { seed }
  return () => randomBelow(chance, SEEDS)
}
