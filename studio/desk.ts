import type { GameFiles } from "../builder/files"
import { checkFiles } from "../builder/packed-files"
import { complain } from "./dialogs"
import type { OpenGame } from "./storage/open-game"

/** By path. An undefined file is removed. */
export type Changes = Record<string, Uint8Array | undefined>

/** What takes a change back, and the file that showed then. */
interface Step {
  changes: Changes
  path: string
}

const MOST_STEPS = 200

/** What the editors work on: a game's files, the one that shows, and the undo of all but typing. */
export class Desk {
  path = "index.ts"
  onChange?: () => void
  onShow?: () => void
  private readonly undoable: Step[] = []
  private readonly redoable: Step[] = []

  constructor(readonly game: OpenGame) {}

  get files(): GameFiles {
    return this.game.files
  }

  private with(changes: Changes): GameFiles {
    return Object.fromEntries(Object.entries({ ...this.files, ...changes }).filter(([, bytes]) => bytes)) as GameFiles
  }

  /** If the game would be over its limits, it tells the maker so. */
  allows(changes: Changes): boolean {
    try {
      checkFiles(this.with(changes))
      return true
    } catch (error) {
      complain(error)
      return false
    }
  }

  type(changes: Changes): void {
    if (!this.allows(changes)) return
    this.game.change(this.with(changes))
    this.onChange?.()
  }

  show(path: string): void {
    this.path = this.files[path] ? path : "index.ts"
    this.onShow?.()
  }

  /** Returns the step that takes it back. */
  private apply({ changes, path }: Step, keepsBefore = false): Step[] {
    if (!this.allows(changes)) return []
    const back = {
      changes: Object.fromEntries(Object.keys(changes).map((each) => [each, this.files[each]])),
      path: this.path,
    }
    this.game.change(this.with(changes), keepsBefore)
    this.onChange?.()
    this.show(path)
    return [back]
  }

  /** Afterwards the file at `path` shows. */
  change(changes: Changes, path = this.path, keepsBefore = false): void {
    if (this.undoable.push(...this.apply({ changes, path }, keepsBefore)) > MOST_STEPS) this.undoable.shift()
    this.redoable.length = 0
  }

  /** It can overwrite what was typed since, so that is kept as an earlier state. */
  private retrace(from: Step[], to: Step[]): void {
    const step = from.pop()
    if (step)
      to.push(
        ...this.apply(
          step,
          Object.keys(step.changes).some((path) => path.endsWith(".ts")),
        ),
      )
  }

  undo(): void {
    this.retrace(this.undoable, this.redoable)
  }

  redo(): void {
    this.retrace(this.redoable, this.undoable)
  }

  replaceAll(files: GameFiles): void {
    const removed = Object.fromEntries(Object.keys(this.files).map((path) => [path, undefined]))
    this.change({ ...removed, ...files }, this.path, true)
  }
}
