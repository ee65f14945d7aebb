import { speaker, tone } from "../hardware/buzzer"

const NOTE_MS = 50
const LOWEST_NOTE = 97
/** C5: small buzzers are too quiet below it. */
const LOWEST_PERIOD_MICROS = 1911

export const WON_TUNE = "aehmmhmmm"
export const LOST_TUNE = "mmhheeaaa"

let tunesStarted = 0

async function playNotes(notes: string, turn: number): Promise<void> {
  for (let i = 0; i < notes.length && turn === tunesStarted; i++) {
    await tone(LOWEST_PERIOD_MICROS / 2 ** ((notes.charCodeAt(i) - LOWEST_NOTE) / 12), NOTE_MS)
  }
}

/** Plays in the background, cutting off any other tune. "a" to "z" are semitones of 50 ms each. */
export function playTune(notes: string): void {
  if (!speaker.muted) playNotes.start(notes, ++tunesStarted)
}
