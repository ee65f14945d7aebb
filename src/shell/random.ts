/** A whole number from 0 up to but not including `limit`; the same in Node and on the runtime. */
export function randomBelow(source: { seed: number }, limit: number): number {
  source.seed = (source.seed + 0x61c88647) | 0
  let mixed = Math.imul(source.seed ^ (source.seed >>> 16), 0x21f0aaad)
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97)
  return ((mixed ^ (mixed >>> 15)) & 0x3fffffff) % limit
}
