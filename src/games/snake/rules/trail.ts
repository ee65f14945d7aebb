import type { Key } from "../../../hardware/keys"
import { CELLS } from "./field"

// The trail is a ring of the steps that lead from the tail to the head. A step takes two bits, so
// that a paused snake of any length is one stored value.

const STEPS_PER_BYTE = 4
const STEP_BITS = 3
export const TRAIL_BYTES = CELLS / STEPS_PER_BYTE

export function stepAt(trail: Buffer, place: number): Key {
  return (trail[place >> 2] >> (2 * (place & 3))) & STEP_BITS
}

export function setStep(trail: Buffer, place: number, step: Key): void {
  const shift = 2 * (place & 3)
  place >>= 2
  trail[place] = (trail[place] & ~(STEP_BITS << shift)) | (step << shift)
}
