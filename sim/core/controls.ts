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

/** Where a host tells only the letter: the Cyrillic ones on the keys that are used, and the Latin ones there. */
const [CYRILLIC, LATIN] = ["чязскгипе", "xzpcrubgt"]

/** The letter that a key counts as under any layout. `base` is its letter in the US layout, if the host says. */
export function latinLetter(typed: string, base?: string): string {
  return /^\p{ASCII}/u.test(typed) ? typed : (base ?? LATIN[CYRILLIC.indexOf(typed.toLowerCase())] ?? typed)
}

/** The button that a keyboard's key stands for, by the character that it types. */
export function keyOfCharacter(character: string): KeyName {
  return Object.hasOwn(LETTER_KEYS, character.toLowerCase()) ? LETTER_KEYS[character.toLowerCase()] : "other"
}
