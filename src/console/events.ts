import { watchButtons } from "../hardware/buttons"
import { flush, needsFlush } from "../hardware/frame"
import { Key, OPPOSITE } from "../hardware/keys"
import { breathe, clock, idle, wake } from "../hardware/loop"
import { panelWorks } from "../hardware/oled"
import { Action, NEVER } from "../shell/input"
import { createKeypad, TOGETHER_MS } from "./keypad"
import { lookAtPanel, panelCheckAt, panelResets } from "./panel-watch"
import { isAsleep, notePress, powerDueAt, updatePower } from "./power"
import { Setting } from "./saves/record-format"
import { systemSettings } from "./saves/settings"
import { consoleStatus } from "./status"

/** A wait ends only at a tick of the runtime's 10 ms timer. What is due within this long is nearer this tick than the next. */
export const EARLY_MS = 5

/** A key's action, or word that the link has something to read. */
export interface ConsoleEvent {
  key?: Key
  action?: Action
  time: number
  fromLink?: boolean
}

/** The link's work during a ranked round. It is done when neither a key nor a tick is about to be. */
export const background = { dueAt: NEVER } as { dueAt: number; work?: () => Promise<void> }
const BACKGROUND_MS = 10
/** A game that ticks faster than that leaves no gap. */
const OVERDUE_MS = 500

let queue: ConsoleEvent[] = []
/** When the keypad next has something to report without a contact, such as a repeat. */
let pollAt = NEVER

const keypad = createKeypad((key: Key, action: Action, time: number): void => {
  const turned = systemSettings[Setting.UpsideDown] && key <= Key.Left
  queue.push({ key: turned ? key ^ OPPOSITE : key, action, time })
})

/** For the socket's fibers. The screen that is up gets it in its turn, between keys. */
export function postLinkEvent(): void {
  const time = clock()
  if (background.work) background.dueAt = Math.min(background.dueAt, time)
  else if (!queue[queue.length - 1]?.fromLink) queue.push({ fromLink: true, time })
  wake()
}

/** Drops those from the link, or else those of keys. */
export function dropEvents(fromLink?: boolean): void {
  for (let i = queue.length - 1; i >= 0; i--) if (queue[i].fromLink === fromLink) queue.insert(i, -1)
  // An array never gives back the room that a burst of keys has made it take.
  if (!queue.length) queue = []
}

function takeReading(closed: number, hasNewPress: boolean): void {
  const now = clock()
  if (hasNewPress) notePress(now)
  pollAt = keypad.read(closed, now)
  wake()
}

export function startEvents(): void {
  notePress(clock())
  watchButtons.start(takeReading)
}

/** Drops what has been pressed so far; keys that are down stay dead until released. */
export function forgetKeys(): void {
  dropEvents()
  keypad.deaden(0)
}

/** Drops what has been pressed so far, but reports the arrows that are down as pressed now. */
export function pressHeldKeys(): void {
  dropEvents()
  keypad.pressAgain(clock())
  pollAt = 0
}

/** Sees to the panel and the power. False if a running game has to pause. */
async function doChores(now: number, running: boolean): Promise<boolean> {
  if (running && now >= panelCheckAt) await lookAtPanel(now)
  if (now < powerDueAt && now < panelCheckAt && panelWorks) return true
  const wasAsleep = isAsleep()
  const wasDark = wasAsleep || !panelWorks
  const resetsBefore = panelResets
  if (!(await updatePower(now, running))) return false
  // Nobody could see what a key would do. The waking key does nothing else, nor does its opposite.
  if (wasDark || panelResets !== resetsBefore) {
    forgetKeys()
    if (wasAsleep && !isAsleep()) keypad.deaden(now + TOGETHER_MS + EARLY_MS)
  }
  return true
}

/**
 * Shows the frame, then waits for an event, or returns undefined at the time `until`. All screens
 * wait here, so events and ticks come one at a time and never during a half-drawn frame.
 * While `running`, a lost panel or an absent player counts as the pause key.
 */
export async function nextEvent(until: number, running?: boolean): Promise<ConsoleEvent> {
  if (needsFlush) await flush()
  until -= EARLY_MS
  for (;;) {
    await breathe()
    const now = clock()
    if (now + EARLY_MS >= pollAt) pollAt = keypad.poll(now + EARLY_MS)
    if (now >= powerDueAt || now >= panelCheckAt || !panelWorks) {
      if (!(await doChores(now, running))) return { key: Key.Pause, action: Action.Pause, time: now }
    }
    // Events and ticks are taken in the order in which they happened. A key went down before it was read.
    const event = queue[0]
    if (event && event.time < until + 2 * EARLY_MS) {
      queue.insert(0, -1)
      return event
    }
    if (now >= until) return undefined
    const workAt = background.dueAt + (until - now > BACKGROUND_MS ? 0 : OVERDUE_MS)
    if (now >= workAt) {
      await background.work()
      continue
    }
    consoleStatus.waiting = true
    await idle(
      Math.min(Math.min(Math.min(until, workAt), pollAt - EARLY_MS), Math.min(powerDueAt, panelCheckAt)) - clock(),
    )
    consoleStatus.waiting = false
  }
}
