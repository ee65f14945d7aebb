import type { Draft } from "../builder/drafts"
import type { GameFiles } from "../builder/files"
import { MAX_NAME } from "../builder/manifest"
import { nameFrom, nameIn, randomId, renamed } from "../builder/project"
import { ask } from "./dialogs"
import { field, h } from "./dom"
import { OpenGame } from "./storage/open-game"
import { shelf } from "./storage/shelves"

/** The game that was last made here. It opens even if no store has taken it yet. */
let newest: OpenGame | undefined

/** Always as a new game, beside those that are there. */
export function beginWith(files: GameFiles, facts?: Partial<Draft>): void {
  newest = OpenGame.create(shelf, files, facts)
  // Otherwise a browser may clear its stores when the disk runs low.
  if (!shelf.owner) navigator.storage?.persist?.().catch(() => {})
  location.hash = `game=${newest.draft.id}`
}

export function takeNewest(id: string): OpenGame | undefined {
  const game = newest?.draft.id === id ? newest : undefined
  newest = undefined
  return game
}

/** A game with a name and an id of its own, and so with its own saves. */
export function beginCopy(title: string, files: GameFiles, facts?: Partial<Draft>): void {
  const name = h("input", { value: nameIn(files) ?? "", required: true, maxLength: MAX_NAME })
  ask(title, [field("What is it called?", name)], "Make it", () =>
    beginWith(renamed(files, nameFrom(name.value), randomId()), facts),
  )
}
