import { watchButtons } from "../hardware/buttons"
import { Key, OPPOSITE } from "../hardware/keys"
import { clock, wake } from "../hardware/loop"
import { type Action, NEVER } from "../shell/input"
import { createKeypad } from "./keypad"
import { notePress } from "./power"
import { Setting } from "./saves/record-format"
import { systemSettings } from "./saves/settings"

// The one queue of what has happened: keys, and messages of the network.

/** A key's action, or word that the link has something to read. */
export interface ConsoleEvent {
  key?: Key
  action?: Action
  time: number
  fromLink?: boolean
}

let queue: ConsoleEvent[] = []
/** When the keypad next has something to report without a contact, such as a repeat. */
export let keypadDueAt = NEVER

export const keypad = createKeypad((key: Key, action: Action, time: number): void => {
  const turned = systemSettings[Setting.UpsideDown] && key <= Key.Left
  queue.push({ key: turned ? key ^ OPPOSITE : key, action, time })
})

function takeReading(closed: number, hasNewPress: boolean): void {
  const now = clock()
  if (hasNewPress) notePress(now)
  keypadDueAt = keypad.read(closed, now)
  wake()
}

export function startEvents(): void {
  notePress(clock())
  watchButtons.start(takeReading)
}

export function pollKeypad(now: number): void {
  keypadDueAt = keypad.poll(now)
}

/** The screen that is up gets it in its turn, between keys. */
export function postLinkEvent(): void {
  if (!queue[queue.length - 1]?.fromLink) queue.push({ fromLink: true, time: clock() })
}

export function hasEvent(): boolean {
  return queue.length > 0
}

/** The oldest event, if it happened before that time. */
export function takeEvent(before: number): ConsoleEvent {
  const event = queue[0]
  if (!event) return undefined
  if (event.time >= before) return undefined
  queue.insert(0, -1)
  return event
}

/** Drops those from the link, or else those of keys. */
export function dropEvents(fromLink?: boolean): void {
  for (let i = queue.length - 1; i >= 0; i--) if (queue[i].fromLink === fromLink) queue.insert(i, -1)
  // An array never gives back the room that a burst of keys has made it take.
  if (!queue.length) queue = []
}

/** Drops what has been pressed so far; keys that are down are ignored until released. */
export function forgetKeys(): void {
  dropEvents()
  keypad.deaden(0)
}

/** Drops what has been pressed so far, but reports the arrows that are down as pressed now. */
export function pressHeldKeys(): void {
  dropEvents()
  keypad.pressAgain(clock())
  keypadDueAt = 0
}
