import { randomBelow } from "../shell/random"
import { isDrawing } from "./canvas"
import { round } from "./world"

/** Anything that has a place and a size, such as a player or an enemy. x and y are its top left corner. */
export interface Box {
  x: number
  y: number
  width: number
  height: number
}

const FINE = 1 << 30

const floor = Math.floor
/** Apart from the round's, since frames may be skipped and a server draws none. */
const chanceInDrawing = { seed: 1 }

/** From 0 up to 1, as `Math.random` gives. */
export function randomFraction(): number {
  return randomBelow(isDrawing ? chanceInDrawing : round, FINE) / FINE
}

/** A whole number from `low` to `high`, both included. `random(1, 6)` throws a die. */
export function random(low: number, high: number): number {
  return low > high ? random(high, low) : floor(low + randomFraction() * (high - low + 1))
}

/** True in so many of 100 calls. `chance(50)` tosses a coin. */
export function chance(percent: number): boolean {
  return 100 * randomFraction() < percent
}

/** The value, but no less than `low` and no more than `high`. */
export function clamp(value: number, low: number, high: number): number {
  return value > high ? Math.max(low, high) : value < low ? low : value
}

/** True if two boxes overlap. */
export function touching(a: Box, b: Box): boolean {
  // On the runtime `&&` takes longer than `if`.
  if (a.x < b.x + b.width)
    if (b.x < a.x + a.width)
      if (a.y < b.y + b.height)
        if (b.y < a.y + a.height) return a.width > 0 && a.height > 0 && b.width > 0 && b.height > 0
  return false
}

/** The sine of an angle in degrees: `sin(90)` is 1. */
export function sin(degrees: number): number {
  // A series in the four basic operations gives the same digits on a board as on a server.
  const nearZero = degrees - 360 * floor((degrees + 90) / 360)
  const x = ((nearZero > 90 ? 180 - nearZero : nearZero) * Math.PI) / 180
  const square = x * x
  const sine =
    x * (1 - (square / 6) * (1 - (square / 20) * (1 - (square / 42) * (1 - (square / 72) * (1 - square / 110)))))
  return floor(sine * 1e6 + 0.5) / 1e6
}

/** The cosine of an angle in degrees: `cos(0)` is 1. */
export function cos(degrees: number): number {
  return sin(degrees + 90)
}
