import { Gamepad, GPIOMode, isSimulator, type Packet, sleep } from "@devicescript/core"
import { boardPins, boardSetting, type Pin } from "./board"
import { Key } from "./keys"

/** At the soonest. A reading also has to wait for a `breathe`, or for the runtime's 10 ms timer when all is idle. */
const READ_EVERY_MS = 3

const ALL_KEYS = 0xff

/** A bit for each key: what its pin reads while it is up. */
let restingLevels = 0

/** One program serves every board, so a button that this one lacks is a pin that never changes. */
function setUp(key: Key, pin: Pin): Pin {
  if (!pin) return { value: 0 } as Pin
  // A board's own BOOT button leads to GND, wherever the others do.
  const leadsTo = (key === Key.Other && boardSetting("otherTo")) || boardSetting("buttonsTo")
  if (leadsTo !== "3V3") restingLevels |= 1 << key
  pin.setMode(leadsTo === "3V3" ? GPIOMode.InputPullDown : GPIOMode.InputPullUp)
  return pin
}

const up = setUp(Key.Up, boardPins.UP)
const right = setUp(Key.Right, boardPins.RIGHT)
const down = setUp(Key.Down, boardPins.DOWN)
const left = setUp(Key.Left, boardPins.LEFT)
const other = setUp(Key.Other, boardPins.OTHER)
const pause = setUp(Key.Pause, boardPins.PAUSE)
const a = setUp(Key.A, boardPins.A)
const b = setUp(Key.B, boardPins.B)

// DeviceScript's own simulator has no pins. There the debugger sends the keys as a gamepad's reading.
if (isSimulator()) {
  new Gamepad()._onPacket = async (packet: Packet): Promise<void> => {
    if (packet?.serviceIndex) restingLevels = packet.payload[0]
  }
}

const wait = sleep

/**
 * Reads the pins for ever, in a fiber of its own, and tells of each change, bounce included, with a bit for each key.
 * A button that is down from the start counts only once it has been let go.
 */
export async function watchButtons(onChange: (closed: number, hasNewPress: boolean) => void): Promise<void> {
  let known = ALL_KEYS
  let stuck = ALL_KEYS
  for (;;) {
    // A loop over the pins would double the processor's share while nobody plays.
    const arrows =
      (up.value << Key.Up) | (right.value << Key.Right) | (down.value << Key.Down) | (left.value << Key.Left)
    const extras = (other.value << Key.Other) | (pause.value << Key.Pause) | (a.value << Key.A) | (b.value << Key.B)
    const closed = (arrows | extras) ^ restingLevels
    if (closed !== known) {
      stuck &= closed
      onChange(closed ^ stuck, (closed & ~known) > 0)
      known = closed
    }
    await wait(READ_EVERY_MS)
  }
}
