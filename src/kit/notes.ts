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

/** From C, for A to G. */
const SEMITONES = [9, 11, 0, 2, 4, 5, 7]
const USUAL_OCTAVE = 5

enum Sign {
  Space = 32,
  Sharp = 35,
  Longer = 45,
  Rest = 46,
  Zero = 48,
  A = 65,
  Flat = 98,
  Bar = 124,
}

/** Reads the next note, and returns how many steps it lasts: 0 at the end of the tune. */
export function readNote(voice: Voice): number {
  const { notes } = voice
  let { at } = voice
  let steps = 0
  let sign = notes.charCodeAt(at)
  // Past the end there is no sign above 0.
  for (; sign > 0; sign = notes.charCodeAt(at)) {
    if (sign <= Sign.Space || sign === Sign.Bar) at++
    else if (steps > 0) {
      if (sign !== Sign.Longer) break
      at++
      steps++
    } else {
      let semitone = sign < Sign.A ? undefined : SEMITONES[sign - Sign.A]
      if (semitone === undefined && sign !== Sign.Rest)
        throw new Error(`"${notes[at]}" is no note. Write A to G, such as "C E G - F#4 Bb6", and "." for a rest`)
      sign = notes.charCodeAt(++at)
      if (semitone !== undefined && sign > Sign.Space) {
        if (sign === Sign.Sharp || sign === Sign.Flat) {
          semitone += sign === Sign.Sharp ? 1 : -1
          sign = notes.charCodeAt(++at)
        }
        if (sign > Sign.Zero + 2 && sign < Sign.Zero + 8) {
          semitone += 12 * (sign - Sign.Zero - USUAL_OCTAVE)
          at++
        }
      }
      voice.semitone = semitone
      steps = 1
    }
  }
  voice.at = at
  return steps
}
