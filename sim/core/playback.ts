import type { Build } from "./build"
import { Projector, type Showing } from "./film"
import { Handheld, STEP_MS } from "./handheld"
import type { Replay } from "./replay"

/** Runs a replay's keys on a handheld of its own. */
export class Playback implements Showing {
  readonly handheld: Handheld
  /** When the panel first showed something else than the replay has recorded. */
  differsAt: number | undefined
  private readonly recorded: Projector | undefined
  private next = 0

  constructor(
    build: Build,
    private readonly replay: Replay,
  ) {
    this.handheld = new Handheld(build, replay.setup)
    this.recorded = replay.shots.length ? new Projector(replay.shots) : undefined
  }

  runTo(ms: number): void {
    const { handheld } = this
    const { events, end } = this.replay
    while (true) {
      while (events[this.next]?.[0] <= handheld.time) handheld.apply(events[this.next++][1])
      this.compare()
      if (handheld.time >= Math.min(ms, end)) return
      handheld.run(STEP_MS)
    }
  }

  pixels(): Uint8Array {
    return this.handheld.pixels()
  }

  private compare(): void {
    const { handheld, recorded } = this
    if (!recorded || this.differsAt !== undefined) return
    recorded.runTo(handheld.time)
    if (!handheld.film.endsOn(recorded.picture)) this.differsAt = handheld.time
  }
}
