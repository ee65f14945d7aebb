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

/** Of C5: small buzzers are quiet below it. */
const PERIOD_MICROS = 1911

/** A note's time counts from when the runtime gets to it, which in a busy game can take several frames. */
const LATEST_START_MS = 200

let soundsUntil = 0

/** Plays a note, in semitones above C5, and waits for its end. With no note it rests. Both cut off the note before. */
export async function playSemitone(semitone: number, ms: number): Promise<void> {
  const soundMs = semitone === undefined ? 0 : ms
  // Without a buzzer the command would wait for ever.
  if ((soundMs || clock() < soundsUntil) && hasPin && buzzer.isBound) {
    const period = (PERIOD_MICROS / 2 ** ((semitone | 0) / 12)) | 0
    soundsUntil = clock() + soundMs
    wantRuntime(soundMs + LATEST_START_MS)
    await buzzer.playTone(period, period >> 1, soundMs)
  }
  await sleep(ms)
}
