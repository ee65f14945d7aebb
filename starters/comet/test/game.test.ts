// These tests play the game on a virtual handheld. Run them with `npm test`.

import { expect, onBytecode, test, testConformance } from "snake-handheld/test"

const game = {
  name: "Comet",
  // A command jumps to the moment that a test is about. It can change the state's numbers and booleans.
  commands: {
    dropOnShip: (state, isStar) => Object.assign(state.things[0], { x: state.ship.x, y: state.ship.y - 8, isStar }),
  },
}

function started() {
  const play = onBytecode(game)
  play.tap("right")
  play.until((state) => state.things.length > 0)
  return play
}

test("the ship flies to the edge, and stops there", () => {
  const play = started()
  play.hold("left", "2s")
  expect(play.state.ship.x).toBe(1)
})

test("a star is a point", () => {
  const play = started()
  play.command("dropOnShip", true)
  play.wait("0.5s")
  expect(play.state).toMatchObject({ score: 1, lives: 3 })
})

test("a comet costs one life", () => {
  const play = started()
  play.command("dropOnShip", false)
  play.wait("1s")
  expect(play.state).toMatchObject({ score: 0, lives: 2 })
})

// What the handheld expects of any game, such as a paused round that comes back.
testConformance(game.name)
