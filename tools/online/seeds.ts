import { type DrawSeed, SEEDS } from "../../server/seeds"
import { randomBelow } from "../../src/shell/random"

/** For tests, the soak and the benchmark, whose runs must repeat. */
export function repeatableSeeds(seed = 1): DrawSeed {
  const chance = { seed }
  return () => randomBelow(chance, SEEDS)
}
