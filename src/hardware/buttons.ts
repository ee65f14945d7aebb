import { Button, type Packet } from "@devicescript/core"
import { startButton } from "@devicescript/servers"
import { pins } from "@dsboard/snake_supermini"

const DOWN_EVENT = 1
const UP_EVENT = 2

// In the order of `Key`. Only the pins' labels are compiled in, so this serves every board.
const buttons = [
  startButton({ name: "up", pin: pins.UP }),
  startButton({ name: "right", pin: pins.RIGHT }),
  startButton({ name: "down", pin: pins.DOWN }),
  startButton({ name: "left", pin: pins.LEFT }),
  startButton({ name: "other", pin: pins.OTHER }),
  new Button("pause"),
]

let onContact: (key: number, closed: boolean) => void

async function onButtonPacket(packet: Packet): Promise<void> {
  // There is no packet when the role has just been bound.
  if (!packet) return
  const event = packet.eventCode
  if (!event) return
  if (event <= UP_EVENT) onContact(buttons.indexOf(packet.role as Button), event === DOWN_EVENT)
}

/** Reports each contact as the runtime sampled it, bounce included. */
export function watchButtons(listener: typeof onContact): void {
  onContact = listener
  // `subscribe` would merge events that come close together, and its dispatcher would run for
  // every role at each of the two announcements a second.
  for (const button of buttons) button._onPacket = onButtonPacket
}
