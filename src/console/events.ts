import { Fiber, suspend } from "@devicescript/core"
import { CONTACT_NUMBERS, clearContacts, contacts, watchButtons } from "../hardware/buttons"
import { flush, needsFlush } from "../hardware/frame"
import { Key, OPPOSITE } from "../hardware/keys"
import {
  breathe,
  clock,
  GAP_MS,
  noteButtonPass,
  pass,
  QUIET_MS,
  SURE_GAP_MS,
  sharePass,
  WORK_MS,
} from "../hardware/loop"
import { panelWorks } from "../hardware/oled"
import { Action, NEVER } from "../shell/input"
import { createKeypad, TOGETHER_MS } from "./keypad"
import { CHECK_SLACK_MS, lookAtPanel, panelCheckAt, panelResets } from "./panel-watch"
import { notePress, powerDueAt, updatePower } from "./power"
import { Setting } from "./saves/record-format"
import { systemSettings } from "./saves/settings"
import { consoleStatus } from "./status"

/** Half a turn of the runtime's loop: what is due by then is nearer this pass than the next. */
export const EARLY_MS = 5
const CONTACT_MS = 2
/** Handling an event up to its first breath takes at most this long. */
const EVENT_MS = 12

/** A key's action, or word that the link has something to read. */
export interface ConsoleEvent {
  key?: Key
  action?: Action
  time: number
  fromLink?: boolean
}

let queue: ConsoleEvent[] = []
let waiter: Fiber
let pollAt = NEVER
/** Until then, a wait need not look at the queue, the keys' timers or the power. */
let choresAt = 0
/** When a wait must end for them. */
let alarmAt = 0

// Finding a function of the runtime by its name costs as much as eight bytecodes.
const wait = suspend

const keypad = createKeypad((key: Key, action: Action, time: number): void => {
  const turned = systemSettings[Setting.UpsideDown] && key <= Key.Left
  queue.push({ key: turned ? key ^ OPPOSITE : key, action, time })
})

function wake(byLink?: boolean): void {
  choresAt = alarmAt = 0
  if (waiter.suspended && consoleStatus.waiting) waiter.resume(!byLink)
}

/** For the socket's fibers. The screen that is up gets it in its turn, between keys. */
export function postLinkEvent(): void {
  if (!queue[queue.length - 1]?.fromLink) queue.push({ fromLink: true, time: clock() })
  sharePass()
  wake(true)
}

/** For when the link is closed. */
export function dropLinkEvents(): void {
  for (let i = queue.length - 1; i >= 0; i--) if (queue[i].fromLink) queue.insert(i, -1)
}

/** Counts as a press, for what a waiting player must not miss. */
export function wakePanel(): void {
  notePress(clock())
  choresAt = alarmAt = 0
}

export function startEvents(): void {
  waiter = Fiber.self()
  notePress(clock())
  watchButtons(wake)
}

async function readContacts(): Promise<void> {
  let read = 0
  for (; read < contacts.length; read += CONTACT_NUMBERS) {
    if (read) await breathe(CONTACT_MS)
    const closed = contacts[read + 1]
    const time = contacts[read + 2]
    if (closed) notePress(time)
    pollAt = keypad.contact(contacts[read], !!closed, time + EARLY_MS)
  }
  clearContacts()
  if (read > CONTACT_NUMBERS) await breathe(EVENT_MS)
}

async function dropKeyEvents(): Promise<void> {
  if (contacts.length) {
    await breathe(CONTACT_MS)
    await readContacts()
  }
  for (let i = queue.length - 1; i >= 0; i--) if (!queue[i].fromLink) queue.insert(i, -1)
}

/** Drops what has been pressed so far; keys that are down stay dead until released. */
export async function forgetKeys(): Promise<void> {
  await dropKeyEvents()
  // An array never gives back the room that a burst of keys has made it take.
  if (!queue.length) queue = []
  keypad.deaden(0)
}

/** Drops what has been pressed so far, but reports the keys that are down as pressed now. */
export async function pressHeldKeys(): Promise<void> {
  await dropKeyEvents()
  await breathe()
  keypad.pressAgain(clock())
  pollAt = choresAt = alarmAt = 0
}

/** False if a running game has to pause. */
async function doChores(now: number, running: boolean): Promise<boolean> {
  if (contacts[0] !== undefined) await readContacts()
  if (now + EARLY_MS >= pollAt) pollAt = keypad.poll(now + EARLY_MS)
  if (running) if (now >= panelCheckAt) await lookAtPanel(now)
  if (now >= powerDueAt || now >= panelCheckAt || !panelWorks) {
    const wasAsleep = consoleStatus.power === "asleep"
    const wasDark = wasAsleep || !panelWorks
    const resetsBefore = panelResets
    if (!(await updatePower(now, running))) return false
    // Nobody could see what a key would do. The waking key does nothing else, nor does its opposite.
    if (wasDark || panelResets !== resetsBefore) {
      await forgetKeys()
      if (wasAsleep && consoleStatus.power === "on") keypad.deaden(now + TOGETHER_MS + 2 * EARLY_MS)
    }
    // That was long work, and an event may follow.
    if (pass.start > now) await breathe(EVENT_MS)
  }
  choresAt = pollAt - EARLY_MS
  if (powerDueAt < choresAt) choresAt = powerDueAt
  // The first event is about to be taken.
  if (queue[1] || contacts[0] !== undefined) choresAt = 0
  alarmAt = Math.min(choresAt, panelCheckAt + CHECK_SLACK_MS)
  if (panelCheckAt < choresAt) choresAt = panelCheckAt
  return true
}

/**
 * Shows the frame, then waits for an event, or returns undefined at the time `until`. All screens
 * wait here, so events and ticks come one at a time and never during a half-drawn frame.
 * While `running`, a lost panel or an absent player counts as the pause key.
 * A screen that handles any event in less than EVENT_MS can say so, and gets it sooner.
 */
export async function nextEvent(until: number, running?: boolean, eventMs?: number): Promise<ConsoleEvent> {
  if (needsFlush) await flush()
  until -= EARLY_MS
  if (!panelWorks) choresAt = alarmAt = 0
  let wakeAt = until
  for (;;) {
    // The clock stands still until the fiber yields. Handlers that came with this pass run at the second yield.
    await wait(0)
    await wait(0)
    const idleFrom = clock()
    const sharedAt = pass.sharedAt
    if (alarmAt < wakeAt) wakeAt = alarmAt
    consoleStatus.waiting = true
    const byButton = await wait<boolean>(wakeAt - idleFrom)
    consoleStatus.waiting = false
    let now = clock()
    if (now - idleFrom >= SURE_GAP_MS) pass.start = now
    else if (now - idleFrom >= GAP_MS && now - pass.sharedAt >= QUIET_MS) pass.start = now
    // No packet can arrive in a plain pass, so this is a later one.
    else if (byButton && sharedAt <= pass.start - QUIET_MS) pass.start = now
    else if (now < choresAt && now - pass.start + EVENT_MS > WORK_MS) {
      // A tick that must wait for the next pass lets a key go first.
      wakeAt = now + GAP_MS
      continue
    } else {
      await breathe(eventMs ?? EVENT_MS)
      now = clock()
    }
    wakeAt = until
    if (now >= choresAt) {
      if (byButton) if (now === pass.start) noteButtonPass(idleFrom)
      if (!(await doChores(now, running))) return { key: Key.Pause, action: Action.Pause, time: now }
      // Events and ticks are taken in the order in which they happened.
      const event = queue[0]
      if (event) {
        if (event.time < until + 3 * EARLY_MS) {
          queue.insert(0, -1)
          return event
        }
        choresAt = alarmAt = 0
      }
    }
    if (now >= until) return undefined
  }
}
