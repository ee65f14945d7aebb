// These tests play the game on a virtual handheld. Run them with `npm test`.

import { expect, onBytecode, test, testConformance } from "snake-handheld/test"

const game = { name: "Sokoban" }

function started() {
  const play = onBytecode(game)
  play.tap("right")
  return play
}

test("a wall stops the keeper", () => {
  const play = started()
  play.tap("left", "left", "left")
  expect(play.state.steps).toBe(1)
})

test("pushing the crate onto its goal opens the next room", () => {
  const play = started()
  play.tap("down", "right", "right", "right", "up", "right", "up", "left", "left")
  expect(play.state.score).toBeAbove(0)
  play.until((state) => state.room === 1)
})

test("leaning on a wall starts the room again", () => {
  const play = started()
  const { keeper, crates } = play.state
  play.tap("down", "right", "right", "right", "up")
  expect(play.state.crates).not.toEqual(crates)
  play.press("up")
  play.until((state) => state.keeper.x === keeper.x)
  expect(play.state).toMatchObject({ keeper, crates })
})

// What the handheld expects of any game, such as a paused round that comes back.
testConformance(game.name)
