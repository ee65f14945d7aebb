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
