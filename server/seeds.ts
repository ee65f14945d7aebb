import { randomInt } from "node:crypto"

export const SEEDS = 0x3fffffff

/** Gives the seed of a round or a house. */
export type DrawSeed = () => number

export const secretSeeds: DrawSeed = () => randomInt(SEEDS)
