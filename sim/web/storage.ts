import { faultInSave, type Saves } from "../core/store"
import { showProblem } from "./page"

const PREFIX = "snake-handheld/"

function withStorage<T>(use: () => T): T | undefined {
  try {
    return use()
  } catch (error) {
    showProblem(
      `This browser keeps no saves here, so they last only until the page closes: ${(error as Error).message}`,
    )
    return undefined
  }
}

/** An item for each value, so that a damaged one costs only itself, and tabs do not undo each other. */
export function loadSaves(): Saves {
  const items = withStorage(() => Object.entries(localStorage)) ?? []
  const saves = items
    .filter(([name]) => name.startsWith(PREFIX))
    .map(([name, value]) => [name.slice(PREFIX.length), value])
  return Object.fromEntries(saves.filter(([key, value]) => !faultInSave(key, value)))
}

export function keepSaves(changed: Saves): void {
  withStorage(() => {
    for (const [key, value] of Object.entries(changed)) localStorage.setItem(PREFIX + key, value)
  })
}
