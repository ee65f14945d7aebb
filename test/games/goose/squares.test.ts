import { describe, expect, test } from "vitest"
import { Phase } from "../../../src/shell/rules"
import { BOTH, onRules } from "../../support/play"
import { started, throwDice } from "./support"

const GEESE = [5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59]
const SPECIAL = [...GEESE, 6, 12, 26, 53, 19, 31, 52, 42, 58]

/** Player 1 has thrown from one square. */
function after(on, from, ...dice) {
  const play = started(on)
  play.command("squares", from)
  throwDice(play, ...dice)
  return play
}
const landedOn = (on, square) => after(on, square - 2, 1, 1)
const outcome = ({ state }) => ({ square: state.squares[0], next: state.turn + 1 })

test("a plain square ends the turn", () => {
  for (let square = 2; square < 62; square++) {
    if (SPECIAL.includes(square)) continue
    const play = landedOn(onRules, square)
    expect(outcome(play)).toEqual({ square, next: 2 })
    expect(play.state).toMatchObject({ newsText: `Player 1 stops on ${square}`, waits: Buffer.alloc(4) })
  }
})

test.each(GEESE.slice(0, -1))("the goose on %i leads to the next, which does not act, and throws again", (square) => {
  expect(outcome(landedOn(onRules, square))).toEqual({ square: GEESE[GEESE.indexOf(square) + 1], next: 1 })
})

describe.each(BOTH)("squares, on %s", (_, on) => {
  test.each([
    [5, 9, 1, "Goose! Player 1 flies to 9"],
    [6, 12, 1, "Bridge! Player 1 crosses to 12"],
    [12, 6, 1, "Bridge! Player 1 crosses to 6"],
    [26, 53, 1, "Dice! Player 1 jumps to 53"],
    [53, 26, 1, "Dice! Player 1 jumps to 26"],
    [42, 30, 2, "Labyrinth! Player 1 back to 30"],
    [58, 0, 2, "Skull! Player 1 starts again"],
    [19, 19, 2, "Inn! Player 1 misses 2 turns"],
    [31, 31, 2, "Well! Player 1 misses 3 turns"],
    [52, 52, 2, "Jail! Player 1 misses 3 turns"],
  ])("%i leaves the token on %i, and player %i throws: %s", (landing, square, next, news) => {
    const play = landedOn(on, landing)
    expect(outcome(play)).toEqual({ square, next })
    expect(play.state.newsText).toBe(news)
  })

  test("the goose on 59 leads to 63, which wins", () => {
    const { state } = landedOn(on, 59)
    expect([state.squares[0], state.phase]).toEqual([63, Phase.Won])
  })

  test.each([
    [3, 6, 23],
    [6, 3, 23],
    [4, 5, 53],
    [5, 4, 53],
  ])("%i and %i on a first throw go to %i, and the turn ends there", (first, second, square) => {
    const play = started(on)
    throwDice(play, first, second)
    expect(outcome(play)).toEqual({ square, next: 2 })
    throwDice(play, first, second)
    expect(play.state).toMatchObject({ turn: 0, newsText: `Lucky start! Player 2 to ${square}` })
  })

  test("after the skull, a nine from the start is only a goose", () => {
    const play = landedOn(on, 58)
    throwDice(play, 1, 1)
    throwDice(play, 3, 6)
    expect(outcome(play)).toEqual({ square: 14, next: 1 })
  })

  test("an overshoot bounces back from 63", () => {
    const play = after(on, 55, 5, 5)
    expect(outcome(play)).toEqual({ square: 61, next: 2 })
    expect(play.state.newsText).toBe("Player 1 bounces back to 61")
  })

  test("a bounce onto the skull goes back to the start", () => {
    expect(outcome(after(on, 62, 6))).toEqual({ square: 0, next: 2 })
  })

  test("a bounce onto the last goose wins", () => {
    expect(after(on, 61, 6).state.phase).toBe(Phase.Won)
  })

  test.each([60, 61, 62])("from %i one die is thrown, and the exact number wins", (square) => {
    expect(after(on, square, 63 - square, 6).state).toMatchObject({ secondDie: 0, phase: Phase.Won })
  })

  test("two dice are thrown on 59, and again after falling back from 60 or beyond", () => {
    expect(outcome(after(on, 59, 6, 6)).square).toBe(55)
    const play = after(on, 62, 6)
    throwDice(play, 1, 1)
    throwDice(play, 3, 4)
    expect(outcome(play).square).toBe(7)
  })
})
