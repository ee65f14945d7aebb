import { playSemitone, speaker } from "../hardware/buzzer"
import { FRAMES_A_SECOND, readNote, SOUND_FRAMES, type Voice } from "./notes"

// Tunes go by the game's frames, so they stop with a pause. There is one buzzer: music falls silent under a sound, but
// keeps its time.

interface Playing extends Voice {
  framesLeft: number
}

/** Between two notes, so that a repeated one is heard twice. */
const GAP_MS = 15

let effect: Playing
let music: Playing

/** Plays a short tune over the music, such as `sound("C E G")`. */
export function sound(notes: string): void {
  effect = { notes, at: 0, framesLeft: 1 }
}

export function silence(): void {
  effect = undefined
  music = { notes: undefined, at: 0, framesLeft: 1 }
}

/** False at the end of the tune. */
function nextNote(voice: Playing, framesAStep: number, isHeard: boolean): boolean {
  const frames = readNote(voice) * framesAStep
  voice.framesLeft += frames
  if (frames > 0 && isHeard && !speaker.muted)
    playSemitone.start(voice.semitone, ((frames * 1000) / FRAMES_A_SECOND - GAP_MS) | 0)
  return frames > 0
}

/** Call once in each frame. */
export function playFrame(tune: string, framesAStep: number): void {
  if (effect) if (--effect.framesLeft <= 0) if (!nextNote(effect, SOUND_FRAMES, true)) effect = undefined
  if (tune !== music.notes) {
    music = { notes: tune, at: 0, framesLeft: 1 }
    if (!tune && !effect) playSemitone.start(undefined, 0)
  }
  if (!tune) return
  if (--music.framesLeft > 0) return
  if (music.at >= tune.length) music.at = 0
  nextNote(music, framesAStep, !effect)
}
