import type { GameFiles } from "../builder/files"
import { type Problem, problemIn } from "../builder/problems"
import { building } from "./threads"
import type { Playable } from "./worker/builds"

/** A held key, or a name that comes with its import, then brings only one build. */
const QUIET_MS = 60
/** A trial would hold up the next change, so it waits for a longer pause. */
const TRIAL_AFTER_MS = 600
const RETRY_MS = 3000

export interface BuildListener {
  started(): void
  /** Only if the game builds. */
  built(game: Playable): void
  /** Warnings too, and none if all is well. */
  found(problems: Problem[]): void
  pictured(picture: string): void
}

/** Builds the latest state of a game, and skips those that were overtaken. */
export class Rebuilder {
  private latest?: GameFiles
  private timer?: ReturnType<typeof setTimeout>
  private work = Promise.resolve()

  constructor(private readonly listener: BuildListener) {}

  change(files: GameFiles, afterMs = QUIET_MS): void {
    this.latest = files
    this.listener.started()
    this.later(files, afterMs, () => this.build(files))
  }

  stop(): void {
    this.latest = undefined
  }

  private later(files: GameFiles, ms: number, job: () => Promise<void>): void {
    // This is no fault of the game's: the compiler has not loaded, say.
    const fail = ({ message }: Error): void => {
      if (files !== this.latest) return
      this.listener.found([problemIn("index.ts", message)])
      this.later(files, RETRY_MS, () => this.build(files))
    }
    clearTimeout(this.timer)
    this.timer = setTimeout(() => {
      this.work = this.work.then(async () => void (files === this.latest && (await job().catch(fail))))
    }, ms)
  }

  private async build(files: GameFiles): Promise<void> {
    const { made, problems } = await building.run("build", files)
    if (files !== this.latest) return
    this.listener.found(made ? made.warnings : problems)
    if (!made) return
    this.listener.built(made)
    this.later(files, TRIAL_AFTER_MS, () => this.tryOut(files))
  }

  private async tryOut(files: GameFiles): Promise<void> {
    const { made, problems } = await building.run("tryOut")
    if (files !== this.latest) return
    if (problems || made.warnings.length) this.listener.found(problems ?? made.warnings)
    if (made) this.listener.pictured(made.picture)
  }
}
