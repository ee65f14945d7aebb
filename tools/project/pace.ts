import { timeFrames } from "../../builder/rehearsal"
import type { Build, GameInfo } from "../../sim/core/build"
import { tooSlow } from "../../sim/core/frame-meter"

type Check = (build: Build, game: GameInfo) => unknown

/** A check waits in vain for a game that is never idle. Its maker needs to hear why. */
export function checkOrBlamePace(check: Check, build: Build, game: GameInfo): unknown {
  try {
    return check(build, game)
  } catch (error) {
    const gaveUp = (error as Error).message.startsWith("Gave up waiting")
    const slow = gaveUp && tooSlow(timeFrames(build, game).times, game.kind === "kit")
    throw slow ? new Error(slow) : error
  }
}
