import { describe, expect, test } from "vitest"
import { BOTH, onBytecode } from "../../support/play"
import { withWell } from "./support"

describe.each(BOTH)("real fingers, on %s", (_, on) => {
  test("down twice, begun just after a piece's own lock, does not drop the next", () => {
    const play = withWell(on, [], "O", 0, [4, 2])
    const { drawn } = play.state
    play.until((state) => state.drawn !== drawn)
    const next = play.state.drawn
    play.wait("30ms")
    play.tap("down", "down")
    play.wait("200ms")
    expect(play.state.drawn).toBe(next)
  })

  test("of left and right, the newer wins while both are held", () => {
    const play = withWell(on, [], "O", 0, [4, 15])
    play.press("left")
    play.wait("250ms")
    play.press("right")
    const columns = [...play.trace("x", "900ms")]
    expect(columns.slice(2)).toEqual(columns.slice(2).toSorted((a, b) => a - b))
    expect(columns.at(-1)).toBe(play.param("COLUMNS") - 2)
  })
})

test("A, held in the countdown, drops nothing", () => {
  const play = withWell(onBytecode, [], "O", 0, [4, 15])
  const { drawn } = play.state
  play.pause()
  play.tap("right")
  play.wait("500ms")
  play.hold("a", "2s")
  expect([play.status.screen, play.state.drawn]).toEqual(["playing", drawn])
})
