import fc from "fast-check"
import { describe, expect, test } from "vitest"
import { blocks, dropAt, hardDrop, playPiece } from "../../../sim/harness/games/blocks"
import { Phase } from "../../../src/shell/rules"
import { BOTH, onBytecode, onRules } from "../../support/play"
import { cellsIn, msToLock, PIECE_NAMES, started, withWell } from "./support"

const msPerRow = (level) => 1000 * (0.8 - 0.007 * (level - 1)) ** (level - 1)
const LEVELS = Array.from({ length: blocks.params.LAST_LEVEL }, (_, index) => index + 1)
const { LOCK_MS, MAX_RESTARTS } = blocks.params

describe("gravity", () => {
  test.each([...LEVELS.map((level) => [level, "the rules", onRules]), [15, "the bytecode", onBytecode]])(
    "level %i keeps its pace, on %s",
    (level, _, on) => {
      const play = started(on, { options: [level - 1] })
      hardDrop(play)
      play.command("well", [], "O")
      play.until((state) => state.y < 20)
      const rows = play.state.y
      const ms = play.until((state) => state.landed, { within: "30s" }) * 10
      expect(ms).toBeBetween(rows * msPerRow(level) - 15, rows * msPerRow(level) + 15)
    },
  )

  test("shifts and turns in the air neither hurry it nor put it off", () => {
    const [busy, idle] = [0, 1].map(() => withWell(onRules, [], "O", 0, [4, 15]))
    for (let round = 0; round < 20; round++) {
      busy.tap("left", "up", "right")
      idle.wait("300ms")
      expect(busy.state.y).toBe(idle.state.y)
    }
  })
})

describe.each(BOTH)("locking, on %s", (_, on) => {
  const landed = (rows = [], corner = [4, 1]) => {
    const play = started(on)
    play.command("well", rows, "O", 0, corner)
    play.until((state) => state.landed)
    return play
  }
  const wiggle = (play, times) => play.tap(...Array.from({ length: times }, (_, nth) => (nth % 2 ? "right" : "left")))

  test("a landed piece locks after half a second, even under a soft drop", () => {
    const play = landed()
    play.press("down")
    expect(msToLock(play)).toBe(LOCK_MS)
  })

  test.each(["left", "up"])("%s restarts that", (key) => {
    const play = landed()
    play.wait("400ms")
    play.press(key)
    play.wait(1)
    play.release(key)
    expect(msToLock(play)).toBe(LOCK_MS)
  })

  test("a shift into a wall does not", () => {
    const play = landed([], [0, 1])
    play.tap("left", "left")
    expect(msToLock(play)).toBe(LOCK_MS - 200)
  })

  test("it restarts no more than 15 times", () => {
    const play = landed()
    wiggle(play, MAX_RESTARTS + 2)
    // Each tap takes 100 ms and acts in its first step.
    expect(msToLock(play)).toBe(LOCK_MS - 290)
  })

  test("a new lowest row gives 15 more", () => {
    const play = landed(["#####....."], [4, 2])
    wiggle(play, MAX_RESTARTS - 1)
    play.tap("right")
    play.until((state) => state.y === 0)
    play.tap("right")
    wiggle(play, MAX_RESTARTS - 1)
    expect(msToLock(play)).toBe(LOCK_MS - 90)
  })
})

test.each(PIECE_NAMES)("turning %s on the floor cannot put the lock off for ever", (piece) => {
  const play = withWell(onRules, [], piece, 0, [4, 0])
  play.tap(...Array(3 * MAX_RESTARTS).fill("up"))
  expect(cellsIn(play.state.stack())).toBe(4)
})

test.each(PIECE_NAMES)("a hard drop of %s from every column and rotation lands supported and in bounds", (piece) => {
  const rough = ["...#......", "#..#....#.", "#.###...#.", "#.####.##."]
  const filled = (rows, [x, y]) => rows.at(-1 - y)?.[x] === "#"
  for (let turns = 0; turns < 4; turns++) {
    for (let column = 0; column < 10; column++) {
      const play = withWell(onRules, rough, piece)
      dropAt(play, turns, column)
      const stack = play.state.stack()
      const added = stack
        .flatMap((row, top) => [...row].map((_, x) => [x, stack.length - 1 - top]))
        .filter((cell) => filled(stack, cell) && !filled(rough, cell))
      const columns = added.map(([x]) => x)
      expect(added).toHaveLength(4)
      expect(Math.min(...columns) === column || Math.max(...columns) === 9).toBe(true)
      expect(added.some(([x, y]) => y === 0 || filled(rough, [x, y - 1]))).toBe(true)
    }
  }
})

describe("dealing", () => {
  test("pieces come in bags of all seven, as the previews foretell", () => {
    const firstBags = new Set()
    fc.assert(
      fc.property(fc.nat(), (seed) => {
        const play = started(onRules, { seed })
        let dealt = play.state.piece + play.state.nextPieces
        while (dealt.length < 21) {
          playPiece(play)
          expect(play.state.piece + play.state.nextPieces.slice(0, 2)).toBe(dealt.slice(-3))
          dealt += play.state.nextPieces[2]
        }
        for (const bag of dealt.match(/.{7}/g)) expect([...bag].sort()).toEqual(PIECE_NAMES.toSorted())
        firstBags.add(dealt.slice(0, 7))
      }),
      { seed: 1, numRuns: 20 },
    )
    expect(firstBags.size).toBeAbove(15)
  })
})

describe.each(BOTH)("the end, on %s", (_, on) => {
  test("comes when a piece cannot spawn", () => {
    const play = withWell(on, Array(19).fill("....##...."), "O", 0, [4, 19])
    expect(play.state.peril).toBe(true)
    msToLock(play)
    expect(play.state.phase).toBe(Phase.Lost)
  })

  test.each([
    [20, Phase.Lost],
    [19, Phase.Playing],
  ])("comes when a piece locks wholly above the well, and not partly (row %i)", (height, phase) => {
    const play = withWell(on, Array(height).fill("##........"), "O", 0, [0, height])
    msToLock(play)
    expect(play.state.phase).toBe(phase)
  })
})
