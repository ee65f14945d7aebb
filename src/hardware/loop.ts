import { millis, Settings, sleep } from "@devicescript/core"

// The runtime works in passes of its loop, and reads no button during one, so none may take over 20 ms.
// A timer asks for a pass every 10 ms; if one is still under way then, the next follows it at once.
//
// A plain pass looks for fibers to wake only once, so a fiber that sleeps is next woken in a new pass. In a
// shared pass, where a packet arrives or other fibers run, it may be woken again. Such a pass is only sure to
// be over after a gap, and the fiber then stands still until the timer's next tick.

const TIMER_MS = 10
/** The rest of the 20 is for what cannot be planned: collecting garbage, and the buttons' handlers. */
export const WORK_MS = 15
const USUAL_STEP_MS = 3
/** After sleeping for this long a new pass has begun, unless other fibers kept the old one going. */
export const GAP_MS = 2
/** Within a pass, a fiber that is due runs this soon after the last of the others. */
export const QUIET_MS = 3
/** The same while flash is being written. */
const WRITING_QUIET_MS = 4
/** Longer than other fibers ever keep a pass going. Like the next, it holds for a chip half as fast. */
export const SURE_GAP_MS = 7
export const COLLECTION_MS = 4
/** A shared pass of long work is best ended this long before the timer's tick, or up to GAP_MS sooner. */
const CHEAP_WAIT_MS = 4
/** A plain pass ends with so many turns of an empty loop, which take a millisecond. */
const SPIN_TURNS = 62
/** Kept free for that spin, or for an announcement. A pass that a button began can have neither ahead of it. */
const RESERVE_MS = 1
/** A pass that is this old has no millisecond to spare. */
const NO_SPIN_MS = 18
const LISTEN_MS = 200
/** Until then the runtime may be telling of its roles, in packets that no handler hears. */
const BOOTED_MS = 3000

// Finding a function of the runtime by its name costs as much as eight bytecodes.
export const clock = millis
const pause = sleep

export const pass = {
  /** When the present pass began. It is moved on only when a new one is certain. */
  start: 0,
  /** When another fiber last ran. Each of them sets this. */
  sharedAt: 0,
  /** Work that the runtime has been given, and does when this fiber next sleeps. */
  owedMs: 0,
  /** How long work may go on. */
  workMs: WORK_MS,
}
/** The start of the last pass that went on with long work. Any other may finish its work in time, and waits for nothing. */
let resumedAt = 0
let buttonPassAt = 0
/** The time of some earlier tick of the timer. */
let tickAt = 0
let listenUntil = 0

/** A service of the runtime's own, so its handler also hears the runtime announce itself. */
export const flashStore = new Settings()

/** For fibers that allocate. Their clock stands still during a collection, so it may be later than they think. */
export function sharePass(): void {
  pass.sharedAt = clock() + COLLECTION_MS
}

async function onOwnPacket(): Promise<void> {
  pass.sharedAt = clock()
  // Otherwise each announcement would add to the cost of play.
  if (pass.sharedAt > listenUntil) flashStore._onPacket = undefined
}

/** Has the runtime's own packets mark their passes as shared, for as long as long work goes on. */
export function listenToRuntime(): void {
  flashStore._onPacket = onOwnPacket
  listenUntil = clock() + LISTEN_MS
}

/** Such a pass may have begun with an announcement and a collection: at the timer's tick, or at `idleFrom`. */
export function noteButtonPass(idleFrom: number): void {
  const lateMs = (pass.start - tickAt) % TIMER_MS
  if (lateMs) {
    const earliest = Math.max(pass.start - lateMs, idleFrom)
    if (pass.start - earliest <= COLLECTION_MS) pass.start = earliest
  }
  buttonPassAt = pass.start
}

/** Nothing has shared the present pass so far, and it would be known if anything had. */
function isPassPlain(): boolean {
  return pass.sharedAt <= pass.start - QUIET_MS && pass.start > BOOTED_MS && !!flashStore._onPacket
}

/** A sleep counts from the fiber's last yield, and the shortest is 1 ms. Once that has passed, it costs nothing. */
async function endPlainPass(): Promise<void> {
  await pause(1)
  if (isPassPlain()) pass.start = resumedAt = clock()
  else await rest(0)
}

async function endPass(usedMs: number): Promise<void> {
  if (usedMs < NO_SPIN_MS && isPassPlain()) {
    for (let turn = 0; turn < SPIN_TURNS; turn++) {}
    await endPlainPass()
  } else await rest(0)
}

/** Call after the bus has been busy for `ms`, at least one, since the last breath. That can stand in for the spin. */
export async function breatheAfterBus(ms: number): Promise<void> {
  // Only a pass that has outlasted the timer's period is sure to be followed at once.
  if (clock() - pass.start + ms > TIMER_MS + 1 && isPassPlain()) await endPlainPass()
}

/** Call before a step of work that takes about `ms`. Yields to the runtime if it has to, or if that wastes little. */
export async function breathe(ms?: number): Promise<void> {
  // The clock stands still until the fiber yields.
  await pause(0)
  const now = clock()
  const start = pass.start
  ms = ms ?? USUAL_STEP_MS
  if (now - start + ms + (start > buttonPassAt ? RESERVE_MS : 0) > pass.workMs) await endPass(now - start)
  else if (start === resumedAt) {
    const spare = TIMER_MS - CHEAP_WAIT_MS - ((now - tickAt) % TIMER_MS)
    if (spare >= 0 && spare <= GAP_MS && spare < ms && !isPassPlain()) await rest(0)
  }
}

/** Waits for at least `ms` from now, and for a new pass. */
export async function rest(ms: number): Promise<void> {
  listenToRuntime()
  // From here to the sleep nothing is allocated, since a collection would use up the gap.
  await pause(0)
  const from = clock()
  const owedMs = pass.owedMs
  pass.owedMs = 0
  pass.sharedAt = owedMs && from
  await pause(Math.max(ms, GAP_MS + owedMs))
  while (clock() - pass.sharedAt < (owedMs ? WRITING_QUIET_MS : QUIET_MS)) {
    // The clock counts whole milliseconds, so it may show up to one too many.
    if (clock() - from > SURE_GAP_MS + owedMs) {
      sharePass()
      break
    }
    await pause(GAP_MS)
  }
  pass.start = resumedAt = clock()
  if (!pass.sharedAt) tickAt = resumedAt
}
