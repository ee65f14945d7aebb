import { sleep } from "@devicescript/core"
import { breathe, clock } from "../hardware/loop"

// A game's functions are not async, but the buttons must be read while they run. On the runtime any function may
// wait, and only the compiler insists on `await`. So these two are called as plain functions.
const yieldNow = sleep as unknown as (ms: number) => void
const breatheNow = breathe as unknown as () => void

/** A `breathe` may sleep for up to 10 ms, which would cost a frame. So short work only yields. */
const BREATHE_AFTER_MS = 15
const YIELD_AFTER_MS = 4
/** Seconds of work on a board, so no game that can be played comes near it. */
const MOST_PAUSES = 8000

let breathedAt = 0
let yieldedAt = 0
let pauses = 0

export function beginWork(): void {
  pauses = 0
  breathedAt = yieldedAt = clock()
}

/** Lets the buttons be read if it is time. The build puts a call into each of a game's loops. Returns 0, for a counter. */
export function keepPace(): number {
  if (++pauses > MOST_PAUSES) throw new Error("This loop never ends")
  // One yield brings the clock up to date, and the next lets the buttons be read.
  yieldNow(0)
  if (clock() - yieldedAt < YIELD_AFTER_MS) return 0
  if (clock() - breathedAt < BREATHE_AFTER_MS) yieldNow(0)
  else {
    breatheNow()
    breathedAt = clock()
  }
  yieldedAt = clock()
  return 0
}
