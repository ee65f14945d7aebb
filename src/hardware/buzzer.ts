import { sleep } from "@devicescript/core"
import { startBuzzer } from "@devicescript/servers"
import { boardSetting } from "./board"
import { clock, wantRuntime } from "./loop"

const buzzer = startBuzzer({ name: "buzzer", pin: "BUZZER" as never })
// It reports nothing, so no handler need run at its announcements.
buzzer._onPacket = undefined

/** Without a pin the runtime still starts the buzzer, and a note would go to a pin that does not exist. */
const hasPin = boardSetting("buzzer") !== "none"

export const speaker = { muted: false }

/** A note of no length stops another. Its period must not be 0, which the runtime would divide by. */
const ANY_PERIOD_MICROS = 1000

/** A note's time counts from when the runtime gets to it. */
const LATEST_START_MS = 80

let soundsUntil = 0

/** Plays a square wave to its end; a period of 0 is a rest. Either cuts off the note before it. */
export async function tone(periodMicros: number, ms: number): Promise<void> {
  const soundMs = periodMicros && ms
  // Without a buzzer the command would wait for ever.
  if ((soundMs || clock() < soundsUntil) && hasPin && buzzer.isBound) {
    soundsUntil = clock() + soundMs
    wantRuntime(soundMs + LATEST_START_MS)
    await buzzer.playTone(periodMicros || ANY_PERIOD_MICROS, periodMicros >> 1, soundMs)
  }
  await sleep(ms)
}
