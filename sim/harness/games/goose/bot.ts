import { TAPPING_MS } from "../../../../src/games/goose/rules/index"
import { Stage } from "../../../../src/games/goose/rules/state"
import type { GoosePlay } from "./view"

/** Waits until the throw under way has had all its effects. */
export function finishThrow(play: GoosePlay): void {
  play.until((state) => state.stage === Stage.Ready || state.over)
}

/** Throws and hurries through the buttons until somebody has won. */
export function playToEnd(play: GoosePlay): void {
  while (!play.state.over) {
    if (play.state.awaitsPerson) play.wait(`${TAPPING_MS}ms`)
    play.tap("right")
  }
}
