import type { Button, Packet } from "@devicescript/core"
import { startButton } from "@devicescript/servers"
import { clock, pass, sharePass } from "./loop"

const DOWN_EVENT = 1
const UP_EVENT = 2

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

type NumberedButton = Button & { key: number }

/** While booting a key does nothing, but it still takes its share of the pass. */
let onContact: (key: number, closed: boolean) => void = sharePass

async function onButtonPacket(packet: Packet): Promise<void> {
  // There is no packet when the role has just been bound.
  if (packet) {
    // Nor has an announcement a service.
    if (packet.serviceIndex) {
      const event = packet.eventCode
      if (event === DOWN_EVENT || event === UP_EVENT)
        onContact((packet.role as NumberedButton).key, event === DOWN_EVENT)
      else sharePass()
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
buttons[0]._onPacket = async (packet: Packet): Promise<void> => {
  if (packet?.serviceIndex) await onButtonPacket(packet)
  else pass.sharedAt = clock()
}

/** Reports each contact as the runtime sampled it, bounce included. */
export function watchButtons(listener: typeof onContact): void {
  onContact = listener
}
