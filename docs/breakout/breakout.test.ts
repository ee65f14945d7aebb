import { Phase } from "snake-handheld/src/shell/rules"
import { BOTH, describe, expect, test, testConformance } from "snake-handheld/test"
import { BRICKS, breakoutRules } from "./rules"

const commands = {
  /** Puts the ball in flight, at a place in pixels. */
  ball: (state, x, y, dx, dy) => Object.assign(state, { hint: 0, x: x << 4, y: y << 4, dx, dy }),
  lastBrick: (state) => {
    state.bricks.fill(0)
    state.bricks[0] = 1
    state.score = BRICKS - 1
  },
}
const subject = { name: "Breakout", rules: breakoutRules, params: {}, commands, observe: () => ({}) }

describe.each(BOTH)("Breakout on %s", (_, start) => {
  function begin() {
    const play = start(subject)
    play.tap("up")
    return play
  }

  test("a served ball breaks a brick and comes back", () => {
    const play = begin()
    play.compareWithNode?.()
    play.tap("up")
    play.until((state) => state.dy > 0)
    expect(play.state.score).toBe(1)
  })

  test("the paddle's left end sends the ball to the left", () => {
    const play = begin()
    play.command("ball", play.state.paddleX, 50, 2, 14)
    play.until((state) => state.dy < 0)
    expect(play.state.dx).toBeBelow(0)
  })

  test("the third miss ends the game", () => {
    const play = begin()
    for (const lives of [2, 1, 0]) {
      expect(play.state.phase).toBe(Phase.Playing)
      play.command("ball", 0, 50, 2, 14)
      play.until((state) => state.lives === lives)
    }
    expect(play.state.phase).toBe(Phase.Lost)
  })

  test("the last brick brings a whole wall and a faster ball", () => {
    const play = begin()
    const { speed } = play.state
    play.command("lastBrick")
    play.command("ball", 4, 30, 2, -14)
    play.until((state) => state.score === BRICKS)
    expect([...play.state.bricks]).toEqual(Array(BRICKS).fill(1))
    play.wait("200ms")
    play.tap("up")
    expect(-play.state.dy).toBeAbove(speed)
  })
})

testConformance("Breakout")
