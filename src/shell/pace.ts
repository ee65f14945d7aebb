import { millis, sleep } from "@devicescript/core"

/** No button is read during a pass of the runtime's loop, so a pass must stay under 20 ms. */
const SLICE_MS = 14
/** For work that breathes at least every 1.5 ms, and so can use more of a pass. */
export const FINE_SLICE_MS = 16
/** Long enough that the runtime cannot wake us again within the same pass. */
const GAP_MS = 3

/** When a wait for an event or for the store last ended. Unless that was right after a breath, a pass began then. */
export const lastWait = { endedAt: 0 }
let passStart = 0
let lastBreath = 0

/** Lets the runtime read the buttons, if this pass has already taken `limit` ms. */
export async function breathe(limit?: number): Promise<void> {
  if (lastWait.endedAt - lastBreath >= GAP_MS) passStart = lastWait.endedAt
  // `millis()` stands still until the fiber yields.
  await sleep(0)
  if (millis() - passStart >= (limit ?? SLICE_MS)) {
    await sleep(GAP_MS)
    passStart = millis()
  }
  lastBreath = millis()
}
