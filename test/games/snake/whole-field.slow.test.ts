import { setImmediate } from "node:timers/promises"
import { expect, test } from "vitest"
import { snake, steerOnTour } from "../../../sim/harness/games/snake"
import { Phase } from "../../../src/shell/rules"
import { onBytecode } from "../../support/play"

test("a bot fills all 384 cells through the buttons of the bytecode, and sees the win screen", async () => {
  const play = onBytecode(snake, { seed: 7 })
  while (play.state.phase <= Phase.Playing) {
    steerOnTour(play)
    await setImmediate()
  }
  play.wait("1s")
  expect(play.state).toMatchObject({ phase: Phase.Won, length: 384 })
  expect(play.sight.status).toBe(`You win! Score ${play.state.score} New best! <> menu > Again`)
  expect(play.sight.showsFrame).toBe(true)
})
