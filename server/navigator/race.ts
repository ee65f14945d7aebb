import { View } from "../../src/games/navigator/rules/seat-view"
import * as rules from "../../src/games/navigator/rules/world"
import type { Cancel, Clock } from "../clock"
import type { DrawSeed } from "../seeds"
import { RIVAL } from "./races"

/** Building a house holds up every other race of the instance, so there is a limit below the rules' own. */
export const MOST_PEOPLE = 200
export const MOST_RIVALS = 3
/** After a longer stall, the race's clock stands still rather than rush. */
const MOST_TICKS_AT_ONCE = 10

export type Deal = (difficulty: number, people: number, rivals: number) => rules.World

export const dealFrom =
  (drawSeed: DrawSeed): Deal =>
  (difficulty, people, rivals) =>
    rules.createWorld(drawSeed(), difficulty, people, rivals)

const view = Buffer.alloc(rules.VIEW_BYTES)

/** Navigator's rules, with the names of the seats and a clock. */
export class Race {
  /** By seat. */
  readonly names: string[]
  private ticks = 0

  constructor(
    readonly world: rules.World,
    people: string[],
    rivals: number,
  ) {
    this.names = [...people, ...Array.from({ length: rivals }, (_, index) => RIVAL + (index + 1))]
  }

  get ms(): number {
    return this.ticks * rules.TICK_MS
  }

  /** Ticks without drift. `around` is handed each step to run. */
  run(clock: Clock, around: (step: () => void) => void): Cancel {
    let due = clock.now() + rules.TICK_MS
    const catchUp = (): void => {
      // Timers may fire a little early.
      const now = clock.now() + rules.TICK_MS / 2
      due = Math.max(due, now - MOST_TICKS_AT_ONCE * rules.TICK_MS)
      for (; due <= now && !rules.resultOf(this.world); due += rules.TICK_MS) {
        rules.tick(this.world)
        this.ticks++
      }
    }
    return clock.every(rules.TICK_MS, () => around(catchUp))
  }

  /** With no person left to watch, the rivals finish it at once. */
  runOut(): void {
    for (; !rules.resultOf(this.world); this.ticks++) rules.tick(this.world)
  }

  /** It holds only until the next call. */
  viewOf(seat: number): Buffer {
    rules.writeSeatView(this.world, seat, view, this.names)
    return view
  }

  /** The name that the view of a beaten player shows. */
  victorOver(seat: number): string {
    const name = this.viewOf(seat).toString("latin1", View.Name, View.Name + rules.NAME_LENGTH)
    return name.replaceAll("\0", "")
  }
}
