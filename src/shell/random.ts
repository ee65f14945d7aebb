const imul = Math.imul

/** A whole number from 0 up to but not including `limit`; the same in Node and on the runtime. */
export function randomBelow(source: { seed: number }, limit: number): number {
  const seed = (source.seed + 0x61c88647) | 0
  source.seed = seed
  let mixed = imul(seed ^ (seed >>> 16), 0x21f0aaad)
  mixed = imul(mixed ^ (mixed >>> 15), 0x735a2d97)
  return ((mixed ^ (mixed >>> 15)) & 0x3fffffff) % limit
}
