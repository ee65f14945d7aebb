import { expect, test } from "vitest"
import { FOUR_PEOPLE, finishThrow, goose, playToEnd, TWO_PEOPLE } from "../../../sim/harness/games/goose"
import { Stage } from "../../../src/games/goose/rules/state"
import { randomBelow } from "../../../src/shell/random"
import { Phase } from "../../../src/shell/rules"
import { onBytecode } from "../../support/play"
import { started, throwDice } from "./support"

const KEYS = ["up", "right", "down", "left", "other"]

test.each([
  [1, []],
  [2, FOUR_PEOPLE],
  [3, [1, 1, 0, 2]],
])("game %i, on random keys, is the same in Node, and the panel keeps up with the frame", (seed, options) => {
  const play = onBytecode(goose, { seed, options })
  const twin = play.compareWithNode()
  const random = { seed }
  while (!play.state.over || twin.checks < 500) {
    play.tap(KEYS[randomBelow(random, KEYS.length)])
    play.wait(randomBelow(random, play.state.awaitsPerson || play.state.over ? 70 : 20))
    if (play.sight.flushed) expect(play.sight.showsFrame).toBe(true)
  }
  expect(twin.checks).toBeAtLeast(500)
})

test("the winner's throws become the record, which outlasts a power cycle", () => {
  const play = onBytecode(goose, { options: TWO_PEOPLE })
  playToEnd(play)
  const { mover, throws } = play.state
  play.wait("2s")
  expect(play.sight.status).toBe(`Player ${mover + 1} wins! Throws ${throws[mover]} New best! <> menu > Again`)
  play.restart()
  expect(play.sight.status).toContain(`Best ${throws[mover]}`)
})

test("a win by the computer sets no record", () => {
  const play = started(onBytecode, [1])
  play.command("squares", 62)
  throwDice(play, 1)
  play.wait("2s")
  expect(play.state.phase).toBe(Phase.Lost)
  expect(play.sight.status).toBe("CPU 1 wins! Best - <> menu > Again")
})

test("the pause gesture does not throw", () => {
  const play = started(onBytecode)
  play.wait("1s")
  play.hold(["left", "right"], "400ms")
  expect(play.sight.status).toBe("Goose Paused")
  play.resume()
  play.during("1s", (state) => state.awaitsPerson)
})

test("a game paused in mid-walk goes on after a power cycle as if it had not been", () => {
  const [steady, paused] = [false, true].map((interrupt) => {
    const play = started(onBytecode, FOUR_PEOPLE)
    play.command("dice", 6, 6)
    play.tap("up")
    play.until((state) => state.squares[0] === 4)
    if (interrupt) {
      play.pause()
      play.restart()
      expect(play.state.stage).toBe(Stage.Walking)
      play.resume()
    }
    finishThrow(play)
    play.wait("100ms")
    return { squares: play.state.squares, seed: play.state.seed, pixels: play.handheld.pixels() }
  })
  expect(paused).toEqual(steady)
})
