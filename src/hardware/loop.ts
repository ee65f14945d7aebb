import { Fiber, millis, sleep, suspend } from "@devicescript/core"

// The runtime has a main loop. A 10 ms timer starts one pass of it, in which our fibers take turns until all of them
// sleep. The runtime ends a note, reads the socket and feeds its watchdog only when we sleep for 1 ms or more. So long
// work calls `breathe`, which sleeps now and then.

/** Sleeping can cost a wait for the timer, so it is done seldom: more often only while the runtime has work to do. */
const WORK_MS = 100
const WORK_WHILE_WANTED_MS = 20
/**
 * Each note is a message from the runtime to itself, and a pass does not end while one is queued. Only a real rest
 * empties the queue of a busy game with music, and the watchdog restarts the board after 5 s.
 */
const REST_EVERY_MS = 1000
const REST_MS = 6
const GAVE_WAY = "gave way"

// Finding a function of the runtime by its name costs as much as eight bytecodes.
/** In ms. It stands still until the fiber yields. */
export const clock = millis
const pause = sleep

const mainFiber = Fiber.self()
let workingSince = 0
let restedAt = 0
let wantedUntil = 0
let givesWay: boolean
let mustGiveWay: boolean

/** For the next `ms` the runtime has work of its own, such as ending a note or reading the socket. */
export function wantRuntime(ms: number): void {
  wantedUntil = Math.max(wantedUntil, clock() + ms)
}

/** Yields, so that the buttons are read and a tune goes on. Call it after every few ms of work. */
export async function breathe(): Promise<void> {
  if (clock() - workingSince < (workingSince < wantedUntil ? WORK_WHILE_WANTED_MS : WORK_MS)) await pause(0)
  else {
    await pause(1)
    if (workingSince - restedAt > REST_EVERY_MS) await idle(REST_MS)
    workingSince = clock()
  }
  // The first yield brings the clock up to date, and the second lets the fibers run that are due by it.
  await pause(0)
  if (mustGiveWay) throw GAVE_WAY
}

/** Waits for `wake`, or for at most `ms`. */
export async function idle(ms: number): Promise<void> {
  const since = clock()
  await suspend(ms)
  workingSince = clock()
  if (workingSince - since >= REST_MS) restedAt = workingSince
}

/** For other fibers: ends the console's `idle`, or its spare work. */
export function wake(): void {
  mustGiveWay = givesWay
  if (mainFiber.suspended) mainFiber.resume(undefined)
}

/** Does work that can wait. If it `mayBreakOff`, a `wake` ends it at its next breath. */
export async function doSpareWork(work: () => Promise<void>, mayBreakOff: boolean): Promise<void> {
  givesWay = mayBreakOff
  try {
    await work()
  } catch (error) {
    if (error !== GAVE_WAY) throw error
  }
  givesWay = mustGiveWay = false
}

/** Waits for `ms`, whatever happens. */
export async function rest(ms: number): Promise<void> {
  await breathe()
  await pause(ms)
  workingSince = clock()
}
