import { speaker } from "../../hardware/buzzer"
import { Key } from "../../hardware/keys"
import { breathe, clock } from "../../hardware/loop"
import { Action } from "../../shell/input"
import { FIELD_TOP, fill, HEIGHT, WIDTH } from "../../shell/screen"
import { playTune } from "../../shell/sound"
import { LINE_HEIGHT, print } from "../../shell/text"
import { nextEvent } from "../events"
import { openPage } from "./dialogs"

const ALL_LIT_MS = 2000
/** It ends by itself, so that a broken button cannot trap the player. */
const QUIET_MS = 5000
/** In the order of `Key`. */
const LABELS = "^>~<  AB"
const NOTES = "aehmq ty"
const COLUMN_WIDTH = 40

/** The buttons that every board has stand on the left, and A and B on the right. */
function printPresses(key: Key, count: number): void {
  const optional = key >= Key.A
  const y = FIELD_TOP + 4 + (optional ? key - Key.A : key) * LINE_HEIGHT
  print(`${key === Key.Other ? "BOOT" : LABELS[key]}\t${count}`, optional ? 76 : 12, y, COLUMN_WIDTH)
}

export async function selfTest(): Promise<void> {
  await openPage("self-test", "")
  fill(0, 0, WIDTH, HEIGHT, 1)
  playTune("aacceeffhhjjllmm")
  let until = clock() + ALL_LIT_MS
  while (await nextEvent(until)) {}

  await openPage("self-test", "Press each button.\nEnds 5 s after the last.")
  // Counting presses shows a contact that bounces.
  const presses = Buffer.alloc(Key.B + 1)
  for (let key = Key.Up; key <= Key.B; key++) {
    await breathe()
    if (key !== Key.Pause) printPresses(key, 0)
  }
  if (speaker.muted) print("Sound is Off", 68, HEIGHT - LINE_HEIGHT, WIDTH - 68)
  until = clock() + QUIET_MS
  for (;;) {
    const event = await nextEvent(until)
    if (!event) return
    if (event.key === Key.Pause) return
    if (event.action === Action.Press) {
      printPresses(event.key, ++presses[event.key])
      playTune(NOTES[event.key])
      until = clock() + QUIET_MS
    }
  }
}
