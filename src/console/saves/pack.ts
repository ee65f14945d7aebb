import { breathe } from "../../hardware/loop"
import type { GameState } from "../../shell/rules"

// A paused round is its saved fields, one after the other. Numbers and booleans take four bytes each.
// A game's `saved` says which: it has their size in two bytes, and then the place of each among the state's fields.

const PLACES_AT = 2

type Field = number | boolean | Buffer

/** Undefined if the state holds something else than 32-bit integers, booleans and Buffers. */
export async function packState(state: GameState, saved: Buffer): Promise<Buffer> {
  await breathe()
  const values = Object.values(state) as Field[]
  const bytes = Buffer.alloc(saved.getAt(0, "u16"))
  for (let i = PLACES_AT, at = 0; i < saved.length; i += 1) {
    const value = values[saved[i]]
    if (typeof value === "object") {
      bytes.blitAt(at, value, 0, value.length)
      at += value.length
    } else {
      if (+value !== ((value as number) | 0)) return undefined
      bytes.setAt(at, "i32", +value)
      at += 4
    }
  }
  return bytes
}

/** False, leaving the state as it is, if the bytes are not of its shape. */
export async function restoreState(state: GameState, saved: Buffer, bytes: Buffer): Promise<boolean> {
  if (bytes.length !== saved.getAt(0, "u16")) return false
  await breathe()
  const fields = state as unknown as Record<string, Field>
  const names = Object.keys(state)
  for (let i = PLACES_AT, at = 0; i < saved.length; i += 1) {
    const name = names[saved[i]]
    const value = fields[name]
    if (typeof value === "object") {
      value.blitAt(0, bytes, at, value.length)
      at += value.length
    } else {
      const stored = bytes.getAt(at, "i32")
      fields[name] = value === !!value ? stored !== 0 : stored
      at += 4
    }
  }
  return true
}
