// Where the runtime differs from JavaScript, the build rewrites a kit game's code to call these.

export { randomFraction } from "./maths"
export { keepPace } from "./pace"
export { addConstant, endGame } from "./saving"

const floor = Math.floor

/** To the runtime a number with a fraction is false. */
export function isTrue(value: unknown): boolean {
  if (value) return true
  return (value as number) > 0 || (value as number) < 0
}

/** The runtime's `%` drops fractions. */
export function remainder(value: number, divisor: number): number {
  const times = value / divisor
  if (times >= 1) return value - divisor * floor(times)
  return times > -1 ? value : value + divisor * floor(-times)
}

/** The runtime rounds -2.5 down, and 2.5 up. */
export function round(value: number): number {
  return floor(value + 0.5)
}

/** Keeps 31 bits of a root, a power or a logarithm, since a board's last digits may not be a server's. */
export function steady(value: number): number {
  if (!(Math.abs(value) < 1e9)) return value
  const large = value * 4194305
  return large - (large - value)
}

/** Has a value read now. In `x + f()` the runtime reads `x` after the call. */
export function now<T>(value: T): T {
  return value
}
