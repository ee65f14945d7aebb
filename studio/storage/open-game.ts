import type { Draft, DraftChange } from "../../builder/drafts"
import type { GameFiles } from "../../builder/files"
import { checkFiles, packFiles, unpackFiles } from "../../builder/packed-files"
import { nameIn, randomId } from "../../builder/project"
import { deliver, deliverAll, hold, waitingFor } from "./outbox"
import type { Shelf } from "./shelf"

const SAVE_AFTER_MS = 700
const RETRY_MS = 3000
const LONGEST_NAME = 60

const nameOf = (files: GameFiles): string | undefined => nameIn(files)?.replace(/\p{C}/gu, "").slice(0, LONGEST_NAME)

/** A game that this tab is changing. It saves itself. */
export class OpenGame {
  files: GameFiles
  /** Why the last save failed. It is tried again until it works. */
  fault?: Error
  /** Called when its state of saving changes. `hasForked`: somebody else changed it too, so this is now a copy. */
  onSaving?: (hasForked: boolean) => void
  private unsaved?: DraftChange
  private isHeld = true
  private readonly writer = randomId()
  private count = 0
  private readonly base: string
  private timer?: ReturnType<typeof setTimeout>
  private saving: Promise<void> = Promise.resolve()

  constructor(
    readonly shelf: Shelf,
    public draft: Draft,
  ) {
    this.files = unpackFiles(draft.files)
    this.base = draft.revision
  }

  static create(shelf: Shelf, files: GameFiles, facts: Partial<Draft> = {}): OpenGame {
    const blank = { name: "Game", changed: 0, isDeleted: false, picture: "", origin: "", files: packFiles({}) }
    const game = new OpenGame(shelf, { ...blank, ...facts, id: randomId(), revision: "" })
    game.change(files)
    return game
  }

  /** With any changes that have not reached the shelf yet. */
  static async open(shelf: Shelf, id: string): Promise<OpenGame | undefined> {
    const waiting = (await deliverAll(shelf)).findLast(({ draft }) => draft.id === id)
    const draft = waiting?.draft ?? (await shelf.load(id))
    return draft && new OpenGame(shelf, draft)
  }

  get isSaved(): boolean {
    return !this.unsaved
  }

  /** Closing the page would lose something. */
  get isAtRisk(): boolean {
    return !!this.unsaved && !this.isHeld
  }

  /** It throws, and changes nothing, if the files are over the limits. `keepsBefore` makes an earlier state for sure. */
  change(files: GameFiles, keepsBefore = false): void {
    checkFiles(files)
    this.files = files
    this.update({ files: packFiles(files), name: nameOf(files) ?? this.draft.name, changed: Date.now() }, keepsBefore)
  }

  update(facts: Partial<Draft>, keepsBefore = false): void {
    // What it replaces must reach the shelf first, to be kept there.
    if (keepsBefore && this.unsaved) this.save()
    this.draft = { ...this.draft, ...facts, revision: `${this.writer}:${++this.count}` }
    this.unsaved = { draft: this.draft, base: this.base, keepsBefore: keepsBefore || !!this.unsaved?.keepsBefore }
    this.isHeld = hold(this.shelf, this.unsaved)
    this.timer ??= setTimeout(() => this.save(), SAVE_AFTER_MS)
    this.onSaving?.(false)
  }

  /** Resolves when it has been tried; `fault` tells how that went. */
  save(): Promise<void> {
    clearTimeout(this.timer)
    this.timer = undefined
    const change = this.unsaved
    this.saving = this.saving.then(() => change && this.send(change))
    return this.saving
  }

  private async send(change: DraftChange): Promise<void> {
    const { id: before } = this.draft
    try {
      // The state that this tab began with may itself still be waiting.
      for (const held of waitingFor(this.shelf)) if (held.draft.revision === this.base) await deliver(this.shelf, held)
      const id = await deliver(this.shelf, { ...change, draft: { ...change.draft, id: before } })
      this.draft = { ...this.draft, id }
      this.fault = undefined
      if (change === this.unsaved) this.unsaved = undefined
    } catch (error) {
      this.fault = error as Error
      this.timer ??= setTimeout(() => this.save(), RETRY_MS)
    }
    this.onSaving?.(this.draft.id !== before)
  }

  /** True if another tab or computer has saved since, and this one has nothing of its own to save. */
  async isOvertaken(): Promise<boolean> {
    await deliverAll(this.shelf)
    const stored = await this.shelf.load(this.draft.id).catch(() => undefined)
    return !!stored && !this.unsaved && stored.revision !== this.draft.revision
  }
}
