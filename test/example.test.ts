import { expect, test } from "vitest"
import { snake } from "../sim/harness/games/snake"
import { BOTH } from "./support/play"

test.each(BOTH)("a turn does not shift the beat, on %s", (_, start) => {
  const play = start(snake, { seed: 7 })
  play.command("food", undefined)
  play.tap("right")
  play.until((state) => state.x === 17)
  play.press("up")
  const steps = play.until((state) => state.y === 5)
  expect(steps * play.stepSeconds * 1000).toBeCloseTo(play.param("START_BEAT_MS"))

  play.release("up")
  play.during("2s", (state) => state.x === 17, "it keeps to its column")
  expect(play.trace("y", "1s").changes.length).toBeBetween(3, 5)
})
