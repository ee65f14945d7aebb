import { Phase } from "snake-handheld/src/shell/rules"
import { BOTH, expect, test, testConformance } from "snake-handheld/test"
import { gameRules, SHIP_Y, SIZE, STAR } from "../rules"

const subject = {
  name: "Comet",
  rules: gameRules,
  commands: {
    /** Puts a falling thing just above the ship. */
    above: (state, thing) => {
      state.x[thing] = state.shipX
      state.y[thing] = SHIP_Y - SIZE
    },
  },
}

// Each test runs twice: on the rules alone, and on the real firmware in a virtual handheld.
test.each(BOTH)("the ship flies while an arrow is held, on %s", (_, start) => {
  const play = start(subject)
  play.tap("up")
  const { shipX } = play.state
  play.hold("left", "300ms")
  expect(play.state.shipX).toBeBelow(shipX)
})

test.each(BOTH)("a star scores, and anything else ends the game, on %s", (_, start) => {
  const play = start(subject)
  play.tap("up")
  play.command("above", STAR)
  play.until((state) => state.score === 1, { within: "1s" })
  // Several times, in case you give the ship more lives.
  for (let hits = 0; hits < 9 && play.state.phase === Phase.Playing; hits++) {
    play.command("above", STAR + 1)
    play.wait("500ms")
  }
  expect(play.state.phase).toBe(Phase.Lost)
})

testConformance("Comet")
