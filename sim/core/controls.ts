export const KEY_NAMES = ["up", "right", "down", "left", "other", "pause", "a", "b"] as const
/** In the order of the firmware's `Key`. */
export type KeyName = (typeof KEY_NAMES)[number]

const LETTER_KEYS: Record<string, KeyName> = {
  " ": "a",
  "\r": "a",
  "\n": "a",
  x: "a",
  z: "b",
  "\x1b": "pause",
  p: "pause",
}

/** The button that a keyboard's key stands for, by the character that it types. */
export function keyOfCharacter(character: string): KeyName {
  return Object.hasOwn(LETTER_KEYS, character.toLowerCase()) ? LETTER_KEYS[character.toLowerCase()] : "other"
}

export interface Tone {
  hertz: number
  ms: number
}

const BUTTON_CLASS = 0x1473a263
const BUZZER_CLASS = 0x1b57b1d7
const DEVICE_ID = 0x5e1c0de5
const STEADY = 0x0f
const PLAY_TONE = 0x80
const EVENT = { down: 0x01, up: 0x02, hold: 0x81 }
const ANNOUNCE_MS = 500
const HOLD_MS = 500
const SAMPLE_MS = 9

/** The runtime binds roles to services in alphabetical order. */
const SERVICE_ORDER = KEY_NAMES.toSorted()
const BUZZER_INDEX = SERVICE_ORDER.length + 1

/** As the runtime keeps a period: on its grid, unless a whole turn was missed. */
const nextTurn = (last: number, period: number, now: number): number => (last + period > now ? last : now) + period

/** A Jacdac frame of one packet, without its checksum. */
function frameOf(service: number, command: number, words: number[]): Uint8Array {
  const header = [(4 + 4 * words.length) << 16, DEVICE_ID, 0, (4 * words.length) | (service << 8) | (command << 16)]
  return new Uint8Array(Uint32Array.from([...header, ...words]).buffer)
}

/** The buttons and the buzzer, as the Jacdac services that the runtime makes of a board's pins. */
export class Controls {
  private readonly pressedAt = new Map<KeyName, { since: number; nextHold: number }>()
  private eventCount = 0
  private announceAt = 0
  private sampleAt = 0
  /** When the buttons were last read. */
  sampledAt = 0

  constructor(private readonly hasBuzzer: boolean) {}

  private event(key: KeyName, code: number, words: number[]): Uint8Array {
    return frameOf(SERVICE_ORDER.indexOf(key) + 1, 0x8000 | ((++this.eventCount & 0x7f) << 8) | code, words)
  }

  /** The frames that the services send in a pass. A contact that opens again between two samplings is never seen. */
  sample(closed: ReadonlySet<KeyName>, now: number): Uint8Array[] {
    const frames: Uint8Array[] = []
    if (now >= this.announceAt) {
      this.announceAt = nextTurn(this.announceAt, ANNOUNCE_MS, now)
      const classes = [...SERVICE_ORDER.map(() => BUTTON_CLASS), ...(this.hasBuzzer ? [BUZZER_CLASS] : [])]
      frames.push(frameOf(0, 0, [STEADY, ...classes]))
    }
    if (now < this.sampleAt) return frames
    this.sampledAt = now
    this.sampleAt = nextTurn(this.sampleAt, SAMPLE_MS, now)
    for (const [key, press] of this.pressedAt) {
      if (!closed.has(key)) {
        this.pressedAt.delete(key)
        frames.push(this.event(key, EVENT.up, [now - press.since]))
      } else if (now >= press.nextHold) {
        press.nextHold += HOLD_MS
        frames.push(this.event(key, EVENT.hold, [now - press.since]))
      }
    }
    for (const key of closed) {
      if (this.pressedAt.has(key)) continue
      this.pressedAt.set(key, { since: now, nextHold: now + HOLD_MS })
      frames.push(this.event(key, EVENT.down, []))
    }
    return frames
  }
}

/** The tone that a frame from the runtime asks the buzzer for, if it does. */
export function toneIn(frame: Uint8Array): Tone | undefined {
  const view = new DataView(frame.buffer, frame.byteOffset, frame.length)
  if (view.getUint32(4, true) !== DEVICE_ID || frame[13] !== BUZZER_INDEX || view.getUint16(14, true) !== PLAY_TONE)
    return
  return { hertz: 1e6 / view.getUint16(16, true), ms: view.getUint16(20, true) }
}
