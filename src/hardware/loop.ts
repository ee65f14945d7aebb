import { Fiber, millis, sleep, suspend } from "@devicescript/core"

// Fibers take turns, and the runtime runs them in passes of its loop, which a 10 ms timer asks for. Only between
// two passes does it tend the buzzer, the socket and its watchdog.

/**
 * Work that goes on for longer lets its pass end. The timer has asked for the next by then, but now and then the work
 * still waits for its following tick. So that is done within a screen only while the runtime is wanted.
 */
const LONGEST_PASS_MS = 100
const LONGEST_WHILE_WANTED_MS = 20

// Finding a function of the runtime by its name costs as much as eight bytecodes.
/** In ms. It stands still until the fiber yields. */
export const clock = millis
const pause = sleep

const mainFiber = Fiber.self()
let workingSince = 0
let wantedUntil = 0

/** For the next `ms` the runtime has work of its own, such as ending a note or reading the socket. */
export function wantRuntime(ms: number): void {
  wantedUntil = Math.max(wantedUntil, clock() + ms)
}

/** Yields, so that the buttons are read and a tune goes on. Call it after every few ms of work. */
export async function breathe(): Promise<void> {
  if (clock() - workingSince < (workingSince < wantedUntil ? LONGEST_WHILE_WANTED_MS : LONGEST_PASS_MS)) await pause(0)
  else {
    await pause(1)
    workingSince = clock()
  }
  // The first yield brings the clock up to date, and the second lets the fibers run that are due by it.
  await pause(0)
}

/** Waits for `wake`, or for at most `ms`. */
export async function idle(ms: number): Promise<void> {
  await suspend(ms)
  workingSince = clock()
}

/** For other fibers: ends the console's `idle`. */
export function wake(): void {
  if (mainFiber.suspended) mainFiber.resume(undefined)
}

/** Waits for `ms`, whatever happens. */
export async function rest(ms: number): Promise<void> {
  await breathe()
  await pause(ms)
  workingSince = clock()
}
