// The Jacdac services that the firmware talks to. The runtime makes the buzzer's out of a board's pin.

export interface Tone {
  hertz: number
  ms: number
}

const BUZZER_CLASS = 0x1b57b1d7
const GAMEPAD_CLASS = 0x108f7456
const BUZZER_INDEX = 1
const GAMEPAD_INDEX = 2
export const DEVICE_ID = 0x5e1c0de5
const STEADY = 0x0f
const PLAY_TONE = 0x80
const READING = 0x1101
export const ANNOUNCE_MS = 500

/** A Jacdac frame of one packet, without its checksum. */
function frameOf(service: number, command: number, words: number[]): Uint8Array {
  const header = [(4 + 4 * words.length) << 16, DEVICE_ID, 0, (4 * words.length) | (service << 8) | (command << 16)]
  return new Uint8Array(Uint32Array.from([...header, ...words]).buffer)
}

/** The gamepad is only for DeviceScript's own simulator, which has no pins. */
export function announcement(hasGamepad = false): Uint8Array {
  return frameOf(0, 0, [STEADY, BUZZER_CLASS, ...(hasGamepad ? [GAMEPAD_CLASS] : [])])
}

/** `closed` has a bit for each key. */
export const gamepadReading = (closed: number): Uint8Array => frameOf(GAMEPAD_INDEX, READING, [closed, 0])

/** The tone that a frame from the runtime asks the buzzer for, if it does. */
export function toneIn(frame: Uint8Array): Tone | undefined {
  const view = new DataView(frame.buffer, frame.byteOffset, frame.length)
  if (view.getUint32(4, true) !== DEVICE_ID || frame[13] !== BUZZER_INDEX || view.getUint16(14, true) !== PLAY_TONE)
    return
  return { hertz: 1e6 / view.getUint16(16, true), ms: view.getUint16(20, true) }
}
