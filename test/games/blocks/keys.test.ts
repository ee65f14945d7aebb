import { describe, expect, test } from "vitest"
import { hardDrop } from "../../../sim/harness/games/blocks"
import { REPEAT_DELAY_MS, REPEAT_MS } from "../../../src/shell/input"
import { BOTH, onBytecode } from "../../support/play"
import { started, withWell } from "./support"

describe.each(BOTH)("the keys, on %s", (_, on) => {
  test("left and right shift one column, and stop at a wall or the stack", () => {
    const play = withWell(on, Array(12).fill("....#....."), "O", 0, [1, 8])
    const columns = ["left", "left", "right", "right", "right"].map((key) => {
      play.tap(key)
      return play.state.x
    })
    expect(columns).toEqual([0, 0, 1, 2, 2])
  })

  test("a held arrow repeats after a delay, and crosses the well in under 0.6 s", () => {
    const play = withWell(on, [], "I", 1, [0, 10])
    play.press("right")
    const trace = play.trace("x", "590ms")
    const times = trace.changes.map(({ step }) => step * 10)
    expect(trace.last).toBe(play.param("COLUMNS") - 1)
    expect(times[1] - times[0]).toBe(REPEAT_DELAY_MS)
    expect(times.at(-1) - times[1]).toBe(REPEAT_MS * (times.length - 2))
  })

  test("rolling from left to right shifts both ways, and does not pause", () => {
    const play = withWell(on, [], "O", 0, [4, 15])
    const before = play.state.time
    play.press("left")
    play.wait("100ms")
    play.press("right")
    play.wait("60ms")
    expect(play.state.x).toBe(4)
    play.release("left")
    play.wait("500ms")
    expect(play.state.x).toBe(8)
    expect(play.state.time - before).toBeAbove(600)
  })

  test("held down drops 20 times faster, for a point a row, until it is released", () => {
    const play = withWell(on, [], "O", 0, [4, 19])
    const { y } = play.state
    play.press("down")
    const steps = play.trace("y", "480ms").changes.map(({ step }) => step)
    play.release("down")
    // A row that meets a collection of garbage waits for the next pass, and does not delay the others.
    const delays = steps.map((step, row) => step - (1 + 5 * row))
    expect([[], [1]]).toContainEqual(delays.filter(Boolean))
    expect(steps).toHaveLength(10)
    play.during("900ms", (state) => state.y === y - 10 && state.score === 10)
  })

  test("holding up swaps with the hold box, once a piece", () => {
    const play = started(on)
    const { piece, nextPieces } = play.state
    play.hold("up", "280ms")
    expect(play.state.sparePiece).toBe("")
    play.hold("up", "320ms")
    expect(play.state).toMatchObject({ sparePiece: piece, piece: nextPieces[0] })
    play.hold("up", "320ms")
    expect(play.state).toMatchObject({ sparePiece: piece, piece: nextPieces[0], hintText: "One swap per piece" })
    hardDrop(play)
    play.hold("up", "320ms")
    expect(play.state).toMatchObject({ sparePiece: nextPieces[1], piece, turns: 0, hintText: "" })
  })

  test("the key that is no arrow does nothing", () => {
    const play = withWell(on, [], "T", 0, [3, 10])
    const { body } = play.state
    play.hold("other", "500ms")
    expect(play.state.body).toEqual(body)
  })
})

describe.each(BOTH)("up during a soft drop, on %s", (_, on) => {
  test.each([
    ["a tap", "200ms", "100ms"],
    ["a tap just after down", "50ms", "200ms"],
    ["a long press", "200ms", "280ms"],
  ])("%s turns the piece, which keeps its pace", (_, before, held) => {
    const [turned, plain] = [["up"], []].map((keys) => {
      const play = withWell(on, [], "T", 0, [4, 19])
      play.press("down")
      play.wait(before)
      play.hold(keys, held)
      play.wait("140ms")
      return play.state
    })
    expect(turned).toMatchObject({ turns: 1, position: plain.position, score: plain.score })
    expect(plain.score).toBeAbove(7)
  })
})

describe("the pause gesture", () => {
  test.each([
    ["left", "right"],
    ["up", "down"],
    ["down", "up"],
  ])("%s with %s pauses, and leaves the piece as it was", (first, second) => {
    const play = withWell(onBytecode, [], "T", 0, [0, 15])
    const { body, score } = play.state
    play.press(first)
    play.wait(2)
    play.hold([first, second], "1s")
    expect(play.sight.status).toContain("Paused")
    expect(play.state).toMatchObject({ body, score, sparePiece: "" })
  })

  test("its press of down is never the second of a hard drop", () => {
    const play = withWell(onBytecode, [], "O", 0, [4, 15])
    play.tap("down")
    play.press("down")
    play.wait(2)
    play.hold(["up", "down"], "1s")
    expect(play.sight.status).toContain("Paused")
    expect(play.state.stack()).toEqual([])
  })
})
