import { Key } from "../hardware/keys"

/** `any` is true if one of the others is. A handheld may lack `a` and `b`. */
export interface Keys {
  readonly up: boolean
  readonly down: boolean
  readonly left: boolean
  readonly right: boolean
  readonly a: boolean
  readonly b: boolean
  readonly any: boolean
}

/** The keys that are down in this frame, such as `held.left`. */
export const held = {} as Keys
/** The keys that have just gone down, such as `pressed.up`. Each press counts in one frame only. */
export const pressed = {} as Keys

const PLAYING_KEYS = 15 | (1 << Key.A) | (1 << Key.B)

let heldBits: number
let pressedBits: number

function spellOut(keys: { -readonly [Name in keyof Keys]: boolean }, bits: number): void {
  keys.up = (bits & (1 << Key.Up)) > 0
  keys.down = (bits & (1 << Key.Down)) > 0
  keys.left = (bits & (1 << Key.Left)) > 0
  keys.right = (bits & (1 << Key.Right)) > 0
  keys.a = (bits & (1 << Key.A)) > 0
  keys.b = (bits & (1 << Key.B)) > 0
  keys.any = (bits & PLAYING_KEYS) > 0
}

/** A tap that began and ended between two frames counts as held in the second. */
export function setKeys(down: number, justPressed: number): void {
  down |= justPressed
  if (down !== heldBits) spellOut(held, down)
  if (justPressed !== pressedBits) spellOut(pressed, justPressed)
  heldBits = down
  pressedBits = justPressed
}
