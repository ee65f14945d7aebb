import { expect, test } from "vitest"
import { Phase } from "../../src/shell/rules"
import { holdOnly, started } from "./support"

// The two games that never end must stay fair as they get faster.

/** Looks at the game 20 times a second, and returns its last state. */
function playFor(seconds, play, keysFor) {
  let { state } = play
  for (; state.frame < 30 * seconds && state.phase === Phase.Playing; state = play.state) {
    holdOnly(play, keysFor(state))
    play.wait("50ms")
  }
  return state
}

test.each([1, 2])("a fox that jumps and ducks in time survives Runner's top speed, with seed %i", (seed) => {
  const last = playFor(180, started("runner", { seed }), ({ fox, things, frame }) => {
    const next = things.find((thing) => thing.x + thing.width > fox.x)
    const framesLeft = (next.x - fox.x) / Math.min(6, 2.2 + frame / 1100)
    const isCrow = next.height === 6
    return framesLeft < 12 && (isCrow ? "down" : framesLeft > 3 && "up")
  })
  expect(last.phase).toBe(Phase.Playing)
  // Only berries bring more than a point a second.
  expect(last.score).toBeAbove(180 * 0.9)
})

test("in Comet a careful ship earns a life, and one that stands still soon loses", () => {
  const careful = playFor(90, started("comet"), ({ ship, things }) => {
    const threat = things.find(({ isStar, x, y }) => !isStar && y > 15 && Math.abs(x - ship.x) < 13)
    if (threat) return (threat.x > ship.x && threat.x > 12) || threat.x > 108 ? "left" : "right"
    const star = things.find(({ isStar }) => isStar)
    if (!star || Math.abs(star.x - ship.x) < 4) return undefined
    const way = Math.sign(star.x - ship.x)
    const isBlocked = things.some(({ isStar, x, y }) => !isStar && y > 15 && Math.abs(x - ship.x - 8 * way) < 13)
    return !isBlocked && (way < 0 ? "left" : "right")
  })
  expect(careful.score).toBeAbove(25)
  const still = playFor(90, started("comet"), () => undefined)
  expect(still.phase).toBe(Phase.Lost)
  expect(still.score).toBeBelow(25)
})
