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

/** Where a host tells only the letter: the keys that are used, and what Cyrillic, Greek and Hebrew layouts have there. */
const LATIN = "xzpcrubgt"
const OTHER_LAYOUTS = ["чязскгипе", "χζπψρθβγτ", "סזפברונעא"].join("")

/** The letter that a key counts as under any layout. `base` is its letter in the US layout, if the host says. */
export function latinLetter(typed: string, base?: string): string {
  return /^\p{ASCII}/u.test(typed)
    ? typed
    : (base ?? LATIN[OTHER_LAYOUTS.indexOf(typed.toLowerCase()) % LATIN.length] ?? typed)
}

/** The button that a keyboard's key stands for, by the character that it types. */
export function keyOfCharacter(character: string): KeyName {
  return Object.hasOwn(LETTER_KEYS, character.toLowerCase()) ? LETTER_KEYS[character.toLowerCase()] : "other"
}
