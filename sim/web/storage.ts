import type { Shelf } from "../core/keeper"
import { faultInSave, type Saves } from "../core/saves"

const PREFIX = "snake-handheld/"
const NOTE = "snake-handheld window"
/** One byte, which the firmware reports as a damaged save. */
const DAMAGED = "00"

function read(): Saves {
  const saves = Object.entries<string>(localStorage)
    .filter(([name]) => name.startsWith(PREFIX))
    .map(([name, value]) => [name.slice(PREFIX.length), value])
    .filter(([key]) => !faultInSave(key, DAMAGED))
  return Object.fromEntries(saves.sort().map(([key, value]) => [key, faultInSave(key, value) ? DAMAGED : value]))
}

function change(from: Saves, to: Saves): void {
  for (const key of Object.keys(from)) if (!(key in to)) localStorage.removeItem(PREFIX + key)
  for (const [key, value] of Object.entries(to)) if (from[key] !== value) localStorage.setItem(PREFIX + key, value)
}

/** An item for each value, so that a damaged one costs only itself. */
export const browserShelf: Shelf = {
  read: () => {
    try {
      return read()
    } catch {
      // Storage is blocked. The first write says so.
      return {}
    }
  },
  write: (saves) => {
    const before = read()
    try {
      change(before, saves)
    } catch (error) {
      change(read(), before)
      throw error
    }
  },
  readNote: () => localStorage.getItem(NOTE) ?? "",
  writeNote: (note) => (note ? localStorage.setItem(NOTE, note) : localStorage.removeItem(NOTE)),
  isGone: () => false,
}
