// Reads tunes such as "C E G - F#4 . Bb6". It is pure, so the build checks tunes with it and the studio plays them.

/** A tune that is being read. */
export interface Voice {
  notes: string
  /** Where the next note begins. */
  at: number
  /** Of the note that was read last, from C5; undefined for a rest. */
  semitone?: number
}

export const FRAMES_A_SECOND = 30
/** One step of a sound lasts this many frames, and one of music this many unless the game says otherwise. */
export const SOUND_FRAMES = 2
export const MUSIC_FRAMES = 5

const NAMES = "C_D_EF_G_A_B"
const OCTAVES = "34567"
const USUAL_OCTAVE = 2
const BLANKS = " |\n\t"

/** Moves on past the next sign if it is one of these, and gives its place among them, or -1. */
function take(voice: Voice, signs: string): number {
  const place = voice.at < voice.notes.length ? signs.indexOf(voice.notes[voice.at]) : -1
  if (place >= 0) voice.at++
  return place
}

/** Reads the next note, and returns how many steps it lasts: 0 at the end of the tune. */
export function readNote(voice: Voice): number {
  while (take(voice, BLANKS) >= 0) {}
  if (voice.at >= voice.notes.length) return 0
  voice.semitone = undefined
  if (take(voice, ".") < 0) {
    const sign = voice.notes[voice.at]
    const name = sign === "_" ? -1 : take(voice, NAMES)
    if (name < 0) throw new Error(`"${sign}" is no note. Write A to G, such as "C E G - F#4 Bb6", and "." for a rest`)
    const accidental = take(voice, "b#")
    const octave = take(voice, OCTAVES)
    voice.semitone = name + (accidental < 0 ? 0 : 2 * accidental - 1) + (octave < 0 ? 0 : 12 * (octave - USUAL_OCTAVE))
  }
  let steps = 1
  for (let sign = 0; sign >= 0; ) {
    sign = take(voice, "- |\n\t")
    if (sign === 0) steps++
  }
  return steps
}
