import { sleep } from "@devicescript/core"
import { breathe, clock } from "../hardware/loop"

// A game's functions are not async, but the buttons must be read while they run. On the runtime any function may
// wait, and only the compiler insists on `await`. So these two are called as plain functions.
const yieldNow = sleep as unknown as (ms: number) => void
const breatheNow = breathe as unknown as () => void

const WORK_MS = 4
/** Seconds of work on a board, so no game that can be played comes near it. */
const MOST_PAUSES = 8000

let breathedAt = 0
let pauses = 0

export function beginWork(): void {
  pauses = 0
  breathedAt = clock()
}

/** Lets the buttons be read if it is time. The build puts a call into each of a game's loops. Returns 0, for a counter. */
export function keepPace(): number {
  if (++pauses > MOST_PAUSES) throw new Error("This loop never ends")
  // The clock only moves at a yield.
  yieldNow(0)
  if (clock() - breathedAt >= WORK_MS) {
    breatheNow()
    breathedAt = clock()
  }
  return 0
}
