import type { Shelf } from "../core/keeper"
import { faultInSave, type Saves } from "../core/saves"

/** One byte, which the firmware reports as a damaged save. */
const DAMAGED = "00"

function read(prefix: string): Saves {
  const saves = Object.entries<string>(localStorage)
    .filter(([name]) => name.startsWith(prefix))
    .map(([name, value]) => [name.slice(prefix.length), value])
    .filter(([key]) => !faultInSave(key, DAMAGED))
  return Object.fromEntries(saves.sort().map(([key, value]) => [key, faultInSave(key, value) ? DAMAGED : value]))
}

function change(prefix: string, from: Saves, to: Saves): void {
  for (const key of Object.keys(from)) if (!(key in to)) localStorage.removeItem(prefix + key)
  for (const [key, value] of Object.entries(to)) if (from[key] !== value) localStorage.setItem(prefix + key, value)
}

/** An item for each value, so that a damaged one costs only itself. */
function shelfNamed(name: string): Shelf {
  const [prefix, noteKey] = [`${name}/`, `${name} window`]
  return {
    read: () => {
      try {
        return read(prefix)
      } catch {
        // Storage is blocked. The first write says so.
        return {}
      }
    },
    write: (saves) => {
      const before = read(prefix)
      try {
        change(prefix, before, saves)
      } catch (error) {
        change(prefix, read(prefix), before)
        throw error
      }
    },
    readNote: () => localStorage.getItem(noteKey) ?? "",
    writeNote: (note) => (note ? localStorage.setItem(noteKey, note) : localStorage.removeItem(noteKey)),
    isGone: () => false,
  }
}

export const browserShelf = shelfNamed("snake-handheld")

/** For somebody else's game, which must reach no other saves. It begins with what the common shelf has of that game. */
export function shelfOfGame(id: string): Shelf {
  const shelf = shelfNamed(`snake-handheld game ${id}`)
  const read = (): Saves => {
    const saves = shelf.read()
    if (Object.keys(saves).length) return saves
    return Object.fromEntries(Object.entries(browserShelf.read()).filter(([key]) => key.startsWith(`${id}.`)))
  }
  return { ...shelf, read }
}
