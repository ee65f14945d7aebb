import { Fiber, millis, sleep, suspend } from "@devicescript/core"

// Fibers are cooperative: while one works, nothing else runs. So long work must call `breathe` every few ms.
// - It yields, which lets the fibers run that read the buttons and play tunes.
// - Now and then it also sleeps. Only then does the runtime end a note, read the socket and feed its watchdog.
// A sleep may last until the next tick of the runtime's 10 ms timer.

/** The work between two sleeps. It is shorter while the runtime has a note to end or a socket to read. */
const WORK_MS = 100
const WORK_WHILE_WANTED_MS = 20
/**
 * The runtime queues each note as a message, and feeds its watchdog only when that queue is empty. In a busy game
 * with music, it takes a longer sleep to empty it. Without one, the watchdog restarts the board after 5 s.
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

/** Does work that can wait. If it `mayBreakOff`, a `wake` ends it at its next `breathe`. */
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
