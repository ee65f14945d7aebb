// What heap.ts reserves during start-up. In a program that does not import heap.ts, the lists stay empty.

/** Together, what the runtime allocates between two collections, and room for the open game. */
export const GAPS = 18

export let held: Buffer[] = []
export const fences: Buffer[] = []

/** Gives start-up the highest gaps that are still reserved, for more games than the middle of the heap holds. */
export function releaseGaps(count: number): void {
  for (let i = GAPS - 1; i >= 0 && count > 0; i--) {
    if (held[i]) count--
    held[i] = fences[i] = undefined
  }
}

/** Call when all that lives for ever has been made. The fences stay, so that the gaps between them cannot merge. */
export function releaseHeap(): void {
  held = fences
}
