// These tests play the game on a virtual handheld. Run them with `npm test`.

import { expect, onBytecode, test, testConformance } from "snake-handheld/test"

const game = {
  name: "Platformer",
  // A command jumps to the moment that a test is about. It can change the state's numbers and booleans.
  commands: {
    placeHero: (state, x, y) => Object.assign(state.hero, { x, y }),
  },
}

function started() {
  const play = onBytecode(game)
  play.tap("right")
  return play
}

test("a jump goes up, and comes down again", () => {
  const play = started()
  const ground = play.state.hero.y
  play.press("up")
  // A trace follows a value for a while. The top of the map is at y = 0.
  const height = play.trace("hero.y", "1.5s")
  expect(height.min).toBeBelow(ground - 16)
  expect(height.last).toBe(ground)
})

test("landing on a beetle squashes it", () => {
  const play = started()
  const { beetles } = play.state
  play.command("placeHero", beetles[0].x, beetles[0].y - 12)
  play.wait("0.5s")
  expect(play.state.beetles.length).toBe(beetles.length - 1)
})

test("walking into a beetle costs a life", () => {
  const play = started()
  const { beetles, lives, home } = play.state
  play.command("placeHero", beetles[0].x, beetles[0].y - 2)
  play.wait("0.5s")
  expect(play.state).toMatchObject({ lives: lives - 1, hero: home })
})

// What the handheld expects of any game, such as a paused round that comes back.
testConformance(game.name)
