import { lastPressAt } from "./power"

/** A key that was meant for the game must not answer the screen that follows it, nor may a run of taps from there. */
const LEAST_MS = 800
const LULL_MS = 500
const MOST_MS = 2000

/** When keys begin to count on a screen that has shown since then, unless another is pressed first. */
export function keysCountAt(shownAt: number): number {
  return Math.min(shownAt + MOST_MS, Math.max(shownAt + LEAST_MS, lastPressAt + LULL_MS))
}
