import { _twinMessage } from "@devicescript/core"

// DeviceScript's own simulator has no I2C. There the picture goes to the debugger's page as a message.

let hasChanged: boolean

/** Takes the place of an I2C transaction. */
export async function noteChange(): Promise<number> {
  hasChanged = true
  return 0
}

export async function showMirror(frameBytes: Buffer): Promise<void> {
  if (!hasChanged) return
  hasChanged = false
  await _twinMessage("jd/1/pixels", frameBytes)
}
