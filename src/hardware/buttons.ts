import type { Button, Packet } from "@devicescript/core"
import { startButton } from "@devicescript/servers"
import { COLLECTION_MS, clock, pass, sharePass, WORK_MS } from "./loop"

/** A button's events are 1 for down, this for up, and higher ones that say nothing new. */
const UP_EVENT = 2
export const CONTACT_NUMBERS = 3
/** More unread numbers than this mean that the buttons are being mashed. */
const CALM_NUMBERS = 6
/** Then all of their handlers may follow the work of one pass. */
const MASHED_WORK_MS = 13

// In the order of `Key`. The runtime looks each label up in the flashed board file, so one program
// serves every board, and a button that a board lacks is never pressed.
const buttons = [
  startButton({ name: "up", pin: "UP" as never }),
  startButton({ name: "right", pin: "RIGHT" as never }),
  startButton({ name: "down", pin: "DOWN" as never }),
  startButton({ name: "left", pin: "LEFT" as never }),
  startButton({ name: "other", pin: "OTHER" as never }),
  startButton({ name: "pause", pin: "PAUSE" as never }),
  startButton({ name: "a", pin: "A" as never }),
  startButton({ name: "b", pin: "B" as never }),
]

type NumberedButton = Button & { key: number; hear: Button["_onPacket"] }

/** Each unread change, as the runtime sampled it and bounce included: its key, 1 if it closed, and its time. */
export let contacts: number[] = []
let onFirstContact: () => void = sharePass

// Up to eight of these run on top of whatever a pass has already taken. So they only make a note.
async function onButtonPacket(this: NumberedButton, packet: Packet): Promise<void> {
  // There is no packet when the role has just been bound.
  if (packet) {
    // Nor has an announcement a service.
    if (packet.serviceIndex) {
      const now = clock()
      pass.sharedAt = now + COLLECTION_MS
      const event = packet.eventCode
      if (event <= UP_EVENT) {
        const unread = contacts.push(this.key, event & 1, now)
        if (unread === CONTACT_NUMBERS) onFirstContact()
        else if (unread > CALM_NUMBERS) pass.workMs = MASHED_WORK_MS
      }
    }
  }
}

// `subscribe` would merge events that come close together, and its dispatcher would run for
// every role at each of the two announcements a second.
for (let key = 0; key < buttons.length; key++) {
  const button = buttons[key] as NumberedButton
  button._onPacket = onButtonPacket
  button.key = key
}
// An announcement runs every button's handler, so one of them can tell of it.
const firstButton = buttons[0] as NumberedButton
firstButton.hear = onButtonPacket
firstButton._onPacket = async (packet: Packet): Promise<void> => {
  if (packet?.serviceIndex) await firstButton.hear(packet)
  else pass.sharedAt = clock()
}

/** Call when all of `contacts` has been read. */
export function clearContacts(): void {
  if (contacts.length <= CALM_NUMBERS) pass.workMs = WORK_MS
  contacts = []
}

/** Tells the listener when there is something to read. What was pressed while booting is dropped. */
export function watchButtons(listener: () => void): void {
  onFirstContact = listener
  clearContacts()
}
