import { breathe } from "../../hardware/loop"
import type { Layout } from "../../shell/game"
import type { GameState } from "../../shell/rules"

type Fields = Record<string, number | boolean | Buffer>

/**
 * Copies the named fields of a state to `bytes` or back from them, and returns their size.
 * Numbers and booleans take four bytes each. Without `bytes` it only measures.
 */
export async function copyState(state: GameState, names: string[], bytes?: Buffer, back?: boolean): Promise<number> {
  await breathe()
  const fields = state as unknown as Fields
  let at = 0
  for (let i = 0, count = names.length; i < count; i += 1) {
    const name = names[i]
    const value = fields[name]
    // The commonest kind first, since `typeof` is slow.
    const isInteger = value === ((value as number) | 0)
    if (!isInteger) {
      if (typeof value === "object") {
        if (back) value.blitAt(0, bytes, at, value.length)
        else if (bytes) bytes.blitAt(at, value, 0, value.length)
        at += value.length
        continue
      }
      if (value !== !!value) throw new Error(`${name} is ${value}, but a state holds only 32-bit integers`)
    }
    if (back) fields[name] = isInteger ? bytes.getAt(at, "i32") : bytes.getAt(at, "i32") !== 0
    else if (bytes) bytes.setAt(at, "i32", +value)
    at += 4
  }
  return at
}

export async function packState(state: GameState, layout: Layout): Promise<Buffer> {
  const bytes = Buffer.alloc(layout.bytes)
  await copyState(state, layout.names, bytes)
  return bytes
}

/** False, leaving the state as it is, if the bytes are not of its shape. */
export async function restoreState(state: GameState, layout: Layout, bytes: Buffer): Promise<boolean> {
  if (bytes.length === layout.bytes) await copyState(state, layout.names, bytes, true)
  return bytes.length === layout.bytes
}
