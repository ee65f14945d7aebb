import { playSemitone, speaker } from "../hardware/buzzer"

const NOTE_MS = 50
const LOWEST_NOTE = 97
/** Each at its semitone. */
const NOTE_NAMES = "C_D_EF_G_A_B"

export const WON_TUNE = "aehmmhmmm"
export const LOST_TUNE = "mmhheeaaa"

const REST = "."

let tunesStarted = 0

async function playNotes(notes: string, turn: number): Promise<void> {
  for (let at = 0; at < notes.length && turn === tunesStarted; ) {
    const semitone = Math.max(NOTE_NAMES.indexOf(notes[at]), notes.charCodeAt(at++) - LOWEST_NOTE)
    let ms = NOTE_MS
    for (; notes[at] === "-"; at++) ms += NOTE_MS
    await playSemitone(semitone < 0 ? undefined : semitone, ms)
  }
}

/**
 * Plays in the background, cutting off any other tune. "a" to "z" are semitones, "A" to "G" the notes of those names, and a space or a dot is a rest.
 * Each lasts 50 ms, and 50 more for each "-" after it.
 */
export function playTune(notes: string): void {
  playNotes.start(speaker.muted ? REST : notes, ++tunesStarted)
}

export function stopTune(): void {
  playTune(REST)
}
