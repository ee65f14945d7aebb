// These tests play the game on a virtual handheld. Run them with `npm test`.

import { expect, onBytecode, test, testConformance } from "snake-handheld/test"

const game = { name: "Runner" }

function started() {
  const play = onBytecode(game)
  play.tap("right")
  return play
}

test("a fox that does not jump runs into the first stump", () => {
  const play = started()
  play.wait("4s")
  expect(play.sight.status).toContain("Game over")
})

test("jumping over a stump is a point", () => {
  const play = started()
  play.until(({ fox, things }) => things[0].x - fox.x < 22)
  play.tap("up")
  play.wait("1s")
  expect(play.state.score).toBe(1)
})

test("holding up makes a higher jump", () => {
  // A trace follows a value for a while. The top of the screen is at y = 0.
  const tapped = started()
  tapped.tap("up")
  const held = started()
  held.press("up")
  expect(held.trace("fox.y", "0.6s").min).toBeBelow(tapped.trace("fox.y", "0.6s").min)
})

// What the handheld expects of any game, such as a paused round that comes back.
testConformance(game.name)
