import { millis, sleep } from "@devicescript/core"

/** No button is read during a pass of the runtime's loop, so a pass must stay under 20 ms. */
const SLICE_MS = 14
/** For work that breathes at least every 1.5 ms, and so can use more of a pass. */
export const FINE_SLICE_MS = 15
/** Longer than what else may run in a pass: after sleeping for this long, a new pass has begun. */
export const GAP_MS = 4

/** The present pass of the runtime's loop. When in doubt it is taken to be older than it is. */
export const pass = { start: 0 }

/** Lets the runtime read the buttons, if this pass has already taken `limit` ms. */
export async function breathe(limit?: number): Promise<void> {
  // `millis()` stands still until the fiber yields.
  await sleep(0)
  if (millis() - pass.start < (limit ?? SLICE_MS)) return
  await sleep(GAP_MS)
  pass.start = millis()
}
