import { describe, expect, test } from "vitest"
import { BOTH, onBytecode } from "../../support/play"
import { cellsIn, msToLock, started, withWell } from "./support"

const SPAWN_X = 3

/** The piece to come is a T, whose every turn and shift shows. */
function beforeT(on, ...well) {
  const play = started(on)
  play.command("set", { next: Buffer.from([2, 0, 1]) })
  play.command("well", ...well)
  return play
}

describe.each(BOTH)("a key for one piece does not act on the next, on %s", (_, on) => {
  /** An O on the floor that locks in `ms`. */
  function aboutToLock(ms) {
    const play = beforeT(on, [], "O", 0, [0, 0])
    play.until((state) => state.landed)
    play.wait(`${play.param("LOCK_MS") - ms}ms`)
    return play
  }

  test("down that is held after a hard drop", () => {
    const play = beforeT(on, [], "O", 0, [0, 10])
    play.tap("down")
    play.press("down")
    msToLock(play)
    const { score } = play.state
    play.during("900ms", (state) => state.score === score && state.y >= 19)
  })

  test("down that is held through a lock", () => {
    const play = aboutToLock(200)
    play.hold("down", "900ms")
    expect(play.state).toMatchObject({ piece: "T", score: 0 })
  })

  test("down that is held through a swap", () => {
    const play = beforeT(on, [], "O", 0, [0, 19])
    play.press("up")
    play.wait("200ms")
    play.press("down")
    play.until((state) => state.piece === "T", { within: "200ms" })
    const { score } = play.state
    play.during("500ms", (state) => state.score === score)
  })

  test.each([
    ["the second press of down", 70, ["down", "down"]],
    ["a", -40, ["a"]],
  ])("%s, just after the piece has locked by itself", (_, ms, keys) => {
    const play = aboutToLock(ms)
    play.tap(...keys)
    expect(play.state).toMatchObject({ piece: "T", score: 0 })
  })

  test("up that is held through a drop does not swap", () => {
    const play = beforeT(on, [], "O", 0, [0, 10])
    play.press("up")
    play.tap("a")
    play.wait("500ms")
    expect(play.state).toMatchObject({ piece: "T", turns: 0, sparePiece: "" })
  })

  test("a shift that is let go late; one that stays held is meant for the next", () => {
    const play = aboutToLock(300)
    play.press("left")
    msToLock(play)
    play.during("230ms", (state) => state.x === SPAWN_X)
    play.until((state) => state.x === 0, { within: "250ms" })
  })
})

describe.each(BOTH)("keys during the wipe, on %s", (_, on) => {
  function wiping() {
    const play = beforeT(on, ["#.........", "########..", "########.."], "O", 0, [8, 5])
    play.press("a")
    play.until((state) => state.fullRows)
    play.release("a")
    return play
  }
  const awaitPiece = (play) => play.until((state) => !state.fullRows)

  test.each([
    [["up"], 1, SPAWN_X + 1],
    [["b"], 3, SPAWN_X],
    [["up", "up"], 2, SPAWN_X],
    [["left", "left"], 0, SPAWN_X - 2],
    [["right", "up"], 1, SPAWN_X + 2],
  ])("%j act on the new piece as it appears", (keys, turns, x) => {
    const play = wiping()
    play.tap(...keys)
    expect(play.state.fullRows).toBeTruthy()
    awaitPiece(play)
    expect(play.state).toMatchObject({ piece: "T", turns, x })
  })

  test("a fifth press does not discard the first", () => {
    const play = wiping()
    for (const key of ["up", "left", "b", "right", "up"]) {
      play.press(key)
      play.wait(3)
      play.release(key)
    }
    expect(play.state.fullRows).toBeTruthy()
    awaitPiece(play)
    expect(play.state).toMatchObject({ piece: "T", turns: 1, x: SPAWN_X + 1 })
  })

  test("each acts once", () => {
    const play = wiping()
    play.tap("left")
    awaitPiece(play)
    play.during("300ms", (state) => state.x === SPAWN_X - 1)
  })

  test.each([[["a"]], [["down", "down"]]])("%j cannot drop a piece that nobody has seen", (keys) => {
    const play = wiping()
    play.wait("30ms")
    const { score } = play.state
    play.tap(...keys)
    play.wait("500ms")
    expect(play.state).toMatchObject({ piece: "T", score })
  })

  test("down, if still held, soft-drops the new piece", () => {
    const play = wiping()
    play.hold("down", "700ms")
    expect(play.state.y).toBeBelow(15)
  })

  test("up, if still held, swaps the new piece", () => {
    const play = wiping()
    play.hold("up", "350ms")
    expect(play.state.sparePiece).toBe("T")
  })
})

describe("no key acts across a pause", () => {
  function pauseAndResume(play) {
    play.pause()
    play.release("down", "up")
    play.wait("100ms")
    play.resume()
  }

  test("a press of down on each side is no double press", () => {
    const play = withWell(onBytecode, [], "O", 0, [4, 19])
    play.press("down")
    play.wait("20ms")
    pauseAndResume(play)
    play.tap("down")
    expect(cellsIn(play.state.stack())).toBe(0)
  })

  test("a soft drop ends", () => {
    const play = withWell(onBytecode, [], "O", 0, [4, 19])
    play.press("down")
    play.wait("200ms")
    pauseAndResume(play)
    const { y } = play.state
    play.during("800ms", (state) => state.y === y)
  })

  test("a turn that waited for the wipe is dropped", () => {
    const play = beforeT(onBytecode, ["#.........", "########.."], "O", 0, [8, 5])
    play.tap("a")
    play.press("up")
    play.wait("20ms")
    pauseAndResume(play)
    play.until((state) => state.piece === "T")
    expect(play.state.turns).toBe(0)
  })
})
