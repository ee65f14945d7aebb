import { lastPressAt } from "./power"

/** Keys that were meant for the game must not answer the next screen. So that screen waits for a lull in the tapping. */
const LEAST_MS = 800
const LULL_MS = 500
const MOST_MS = 2000

/** When keys begin to count on a screen that came up at `shownAt`. Each new press may put that off. */
export function keysCountAt(shownAt: number): number {
  return Math.min(shownAt + MOST_MS, Math.max(shownAt + LEAST_MS, lastPressAt + LULL_MS))
}
