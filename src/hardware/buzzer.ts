import { sleep } from "@devicescript/core"
import { startBuzzer } from "@devicescript/servers"
import { boardSetting } from "./board"
import { wantRuntime } from "./loop"

const buzzer = startBuzzer({ name: "buzzer", pin: "BUZZER" as never })
// It reports nothing, so no handler need run at its announcements.
buzzer._onPacket = undefined

/** Without a pin the runtime still starts the buzzer, and a note would go to a pin that does not exist. */
const hasPin = boardSetting("buzzer") !== "none"

export const speaker = { muted: false }

/** Plays a square wave to its end; a period of 0 is a rest. Without a buzzer the command would wait for ever. */
export async function tone(periodMicros: number, ms: number): Promise<void> {
  wantRuntime(ms)
  // To the runtime, any number with a fraction is false.
  if (periodMicros > 0 && hasPin && buzzer.isBound) await buzzer.playTone(periodMicros, periodMicros >> 1, ms)
  await sleep(ms)
}
