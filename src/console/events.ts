import { flush, needsFlush } from "../hardware/frame"
import { Key } from "../hardware/keys"
import { breathe, clock, idle } from "../hardware/loop"
import { panelWorks } from "../hardware/oled"
import { Action, NEVER } from "../shell/input"
import { type ConsoleEvent, forgetKeys, keypad, keypadDueAt, pollKeypad, takeEvent } from "./event-queue"
import { TOGETHER_MS } from "./keypad"
import { isPanelLit, panelCheckAt, panelResets } from "./panel-watch"
import { isAsleep, powerDueAt, updatePower } from "./power"
import { consoleStatus } from "./status"

/** A wait ends only at a tick of the runtime's 10 ms timer. So up to 5 ms early is nearer the mark than the next tick. */
export const EARLY_MS = 5

/** The link's work during a ranked round. If it returns false, the round is over for the server. */
export const linkWork = { dueAt: NEVER } as { dueAt: number; run?: () => Promise<boolean> }
/** Chores and the link's work wait for a gap of GAP_MS between a game's ticks, but no longer than PATIENCE_MS. */
const GAP_MS = 15
const PATIENCE_MS = 500

// Looked up once, since the look-ups would double the cost of each wait.
const earlier = Math.min

/** Sees to dimming, sleep and a lost panel. False if a running game has to pause. */
async function doChores(now: number, running: boolean): Promise<boolean> {
  const wasAsleep = isAsleep()
  const resetsBefore = panelResets
  if (!(await updatePower(now, running))) return false
  // Nobody could see what those keys would do.
  if (wasAsleep || panelResets !== resetsBefore) forgetKeys()
  // The waking key's opposite may still come, if the two were meant as the pause gesture.
  if (wasAsleep && !isAsleep()) keypad.deaden(now + TOGETHER_MS + EARLY_MS)
  return true
}

/**
 * Shows the frame, then waits for an event, or returns undefined at the time `until`. So keys, ticks and messages come
 * one at a time, in the order in which they happened, and never during a half-drawn frame.
 * While a game is `running`, a lost panel or an absent player counts as the pause key.
 */
export async function nextEvent(until: number, running?: boolean): Promise<ConsoleEvent> {
  if (needsFlush) await flush()
  for (;;) {
    await breathe()
    const now = clock()
    const soon = now + EARLY_MS
    const putOff = until - now > GAP_MS ? 0 : PATIENCE_MS
    const choresAt = earlier(powerDueAt, panelCheckAt) + putOff
    if (soon >= keypadDueAt) pollKeypad(soon)
    if (now >= choresAt || !panelWorks) {
      if (!(await doChores(now, running))) break
      // They may have taken long, or changed what is due.
      if (now >= choresAt) continue
    }

    // A key that is read just as a tick is due comes first, since it went down earlier.
    const event = takeEvent(until + EARLY_MS)
    if (event) {
      const { action } = event
      if (event.fromLink || (running && action === Action.Pause)) return event
      // No key acts on a dark panel. Checking the panel takes time, so a menu does it only for a press.
      if (await isPanelLit(running || action === Action.Press ? event.time : 0)) return event
    } else if (soon >= until) return undefined
    else if (now < linkWork.dueAt + putOff) {
      consoleStatus.waiting = true
      await idle(earlier(earlier(until, keypadDueAt) - EARLY_MS, earlier(choresAt, linkWork.dueAt + putOff)) - now)
      consoleStatus.waiting = false
    } else if (!(await linkWork.run())) break
  }
  return { key: Key.Pause, action: Action.Pause, time: clock() }
}
