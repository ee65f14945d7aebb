import fc from "fast-check"
import { describe, expect, test } from "vitest"
import { blocks, hardDrop, playPiece } from "../../../sim/harness/games/blocks"
import { Meter } from "../../../sim/harness/meter"
import { COMBO_SHIFT, Hint, MAX_SCORE } from "../../../src/games/blocks/rules/state"
import { Phase } from "../../../src/shell/rules"
import { expectPicture, onBytecode } from "../../support/play"
import { PIECE_NAMES, started, wellInState, wellOnPanel, withWell } from "./support"

const STACK = ["##........", "###....#..", "####..###.", ...Array(4).fill("#########.")]
/** Scenes must not depend on how the shell seeds a game. */
const SIDES = {
  next: Buffer.from([3, 0, 6]),
  bag: Buffer.from([2, 4, 1, 3, 0, 6, 5]),
  drawn: 6,
  spare: 1,
  score: 4250,
  lines: 18,
  level: 2,
}

const leftText = (play, y) => play.sight.line(y, 0, 45)
const rightText = (play, y) => play.sight.line(y, 83, 128)

/** A frame can take a few passes, so the panel is given that long to catch up with the rules. */
function expectTrueWell(play) {
  play.until((state) => state.phase !== Phase.Playing || !state.fullRows)
  const agrees = (state) => state.phase !== Phase.Playing || wellOnPanel(play).join() === wellInState(state).join()
  play.until(agrees, { within: "50ms" })
}

test("a whole game is played through the buttons, as in Node, and its record outlives a power cycle", () => {
  const play = started(onBytecode)
  const twin = play.compareWithNode()
  const meter = new Meter(play.handheld)
  while (play.state.level < 4) {
    playPiece(play)
    play.wait("50ms")
    expectTrueWell(play)
    const { score, level, lines } = play.state
    expect([8, 48, 56].map((y) => leftText(play, y))).toEqual([`${score}`, `Level ${level}`, `Lines ${lines}`])
  }
  while (play.state.phase === Phase.Playing) hardDrop(play)
  const { score } = play.state
  play.wait("1s")
  expect(play.sight.status).toContain(`Game over Score ${score} New best!`)
  expect(twin.checks).toBeAbove(1000)
  for (const { value, budget } of meter.limits()) expect(value).toBeAtMost(budget)
  play.restart()
  expect(play.sight.status).toContain(`Best ${score}`)
  play.tap("right")
  play.wait("150ms")
  expect(rightText(play, 56)).toBe(`${score}`)
})

test("random keys give the same states in Node and on the runtime, and leave no trail", () => {
  const stroke = fc.tuple(
    fc.constantFrom("left", "right", "up", "down", "down", "a", "b"),
    fc.constantFrom(3, 5, 5, 20, 35),
    fc.nat({ max: 12 }),
  )
  let checks = 0
  fc.assert(
    fc.property(
      fc.nat(),
      fc.nat({ max: 14 }),
      fc.array(stroke, { minLength: 120, maxLength: 120 }),
      (seed, level, strokes) => {
        const play = started(onBytecode, { seed, options: [level] })
        const twin = play.compareWithNode()
        play.command("well", Array(4).fill("###....###"), "I")
        for (const [key, down, rest] of strokes) {
          if (play.state.phase !== Phase.Playing) break
          play.hold(key, down)
          play.wait(rest)
          expectTrueWell(play)
        }
        checks += twin.checks
      },
    ),
    { seed: 1, numRuns: 16, endOnFailure: true },
  )
  expect(checks).toBeAbove(5000)
})

test.each(["left", "up", "down"])("%s and gravity in the same instant leave no trail", (key) => {
  for (const offset of [-1, 0, 1]) {
    const play = withWell(onBytecode, STACK, "T", 0, [3, 11])
    const { y } = play.state
    play.until((state) => state.y < y)
    play.wait(99 + offset)
    play.hold(key, 3)
    expect(play.state.y).toBeBelow(y - 1)
    expect(wellOnPanel(play)).toEqual(wellInState(play.state))
  }
})

describe("a paused game outlives a power cycle", () => {
  test.each([
    ["while a piece falls", (play) => play.hold("up", "350ms")],
    ["while lines are wiped", (play) => play.tap("down", "down")],
  ])("%s", (_, act) => {
    const [cut, kept] = [0, 1].map(() => withWell(onBytecode, STACK, "I", 1, [9, 12]))
    for (const play of [cut, kept]) {
      act(play)
      play.pause()
    }
    const fields = ({ stack, ...rest }) => rest
    cut.restart()
    expect(fields(cut.state)).toEqual(fields(kept.state))
    for (const play of [cut, kept]) {
      play.resume()
      play.wait("600ms")
    }
    expect(cut.handheld.pixels()).toEqual(kept.handheld.pixels())
    expect(wellOnPanel(cut)).toEqual(wellInState(cut.state))
  })
})

test.each([
  [4 | Hint.BackToBack, "Four lines!", "Back2back"],
  [3 | Hint.Spin | Hint.LevelUp, "T-spin 3", "Level up!"],
  [2 | Hint.Spin | Hint.Mini | Hint.EmptyWell, "Mini T 2", "All clear!"],
  [2 | (99 << COMBO_SHIFT), "Double", "Combo 99"],
  [Hint.SwapUsed, "One swap", "per piece"],
])("hint %i is shown whole beside the well", (hint, ...lines) => {
  const play = started(onBytecode)
  play.command("set", { hint })
  play.wait("100ms")
  expect([rightText(play, 0), rightText(play, 8)]).toEqual(lines)
})

test("a soft drop's points are shown when it ends", () => {
  const play = withWell(onBytecode, [], "T")
  play.hold("down", "400ms")
  expect(play.state.score).toBeAbove(5)
  expect([leftText(play, 8), rightText(play, 56)]).toEqual(Array(2).fill(`${play.state.score}`))
})

test("the boxes show the held piece and the next three", () => {
  const play = started(onBytecode)
  const cellsAt = (x, y) => {
    const pixels = play.handheld.pixels()
    const litIn = (row) => pixels.subarray((y + row) * 128 + x, (y + row) * 128 + x + 12).join("")
    return [0, 1, 2, 3, 4, 5].map(litIn).filter((row) => row.includes("1"))
  }
  for (const [piece, name] of PIECE_NAMES.entries()) {
    play.command("set", { spare: piece, next: Buffer.from([piece, 0, 0]) })
    play.command("well", [], name, 0, [0, 10])
    const rowsOf = (rows) => rows.map((row) => row.indexOf("1") - rows[0].indexOf("1") + row.replaceAll("0", ""))
    const falling = rowsOf(cellsAt(49, 27))
    expect([rowsOf(cellsAt(29, 20)), rowsOf(cellsAt(87, 20))]).toEqual([falling, falling])
  }
})

test("a paused round is one stored value, however full the well", () => {
  const play = withWell(onBytecode, Array(19).fill("#########."), "T")
  play.pause()
  expect(Object.keys(play.handheld.saves).filter((key) => key.startsWith("blocks."))).toEqual(["blocks.p"])
})

describe("the widest values fit", () => {
  const KEYS = ["< > shift", "^, B turn", "Hold ^ swap piece", "Hold ~ soft drop", "A, ~ twice hard drop"]
  const keysOn = (play) => [22, 30, 38, 46, 54].map((y) => play.sight.line(y, 0, 90))

  test.each([10_000, 999_999_999, 2_147_483_647])("on every screen, with a score and a best of %i", (score) => {
    const shown = `${Math.min(score, MAX_SCORE)}`
    const play = started(onBytecode, { options: [14] })
    play.command("set", { score, lines: 2_000_000_000 })
    play.command("well", [], "O", 0, [4, 0])
    play.wait("100ms")
    expect([8, 48, 56].map((y) => leftText(play, y))).toEqual([shown, "Level 15", "Lines 9999"])
    expect([48, 56].map((y) => rightText(play, y))).toEqual(["Best", shown])
    expect(wellOnPanel(play)).toEqual(wellInState(play.state))

    play.command("well", Array(20).fill("##........"), "O", 0, [0, 20])
    play.wait("2s")
    expect(play.sight.status).toMatch(/^Game over Score (10000|9+[kM]) New best! <> menu > Again$/)
    expect(leftText(play, 19)).toMatch(/^Hold/)

    play.restart()
    expect(play.sight.status).toMatch(/^An arrow or A starts Blocks Level 15 Best (10000|9+[kM]) <>( menu)?$/)
    expect(keysOn(play)).toEqual(KEYS)
  })

  test("the start screen offers no double press when that is off", () => {
    expect(keysOn(onBytecode(blocks, { options: [0, 0, 1] }))).toEqual([...KEYS.slice(0, 4), "A hard drop"])
  })

  test("in the menus", () => {
    const play = onBytecode(blocks, { options: [14, 1, 1] })
    play.pause()
    play.choose("Options")
    expect(play.sight.rows).toEqual(["> Level 15", "Up turns Anticlockwise", "Down twice drops Off"])
    play.tap("left")
    play.wait("200ms")
    play.choose("Controls")
    expect(play.sight.rows).toHaveLength(6)
    expect(play.sight.rows.at(-1)).toBe("~ twice hard drop (option)")
  })
})

test("a turn, a swap, a lock and each size of clear have their own sounds", () => {
  const clearing = (lines) => Array(lines).fill("#########.")
  const moves = [
    [[], (play) => play.tap("up")],
    [[], (play) => play.hold("up", "350ms")],
    ...[0, 1, 2, 3, 4].map((lines) => [clearing(lines), hardDrop]),
  ]
  const tunes = moves.map(([rows, move]) => {
    const play = withWell(onBytecode, rows, "I", 1, [9, 12])
    const notes = []
    play.handheld.onTone = ({ hertz }) => notes.push(Math.round(hertz))
    move(play)
    play.wait("500ms")
    return notes.join()
  })
  expect(new Set(tunes.filter(Boolean)).size).toBe(moves.length)
})

describe("reference pictures", () => {
  const scene = (...well) => {
    const play = started(onBytecode)
    play.command("set", SIDES)
    play.command("well", ...well)
    play.wait("200ms")
    return play
  }

  test("the start screen", () => expectPicture(onBytecode(blocks), "blocks-start"))

  test("play", () => expectPicture(scene(STACK, "T", 2, [3, 14]), "blocks-play"))

  test("a clear", async () => {
    const play = scene(STACK, "I", 1, [9, 12])
    play.tap("a")
    play.until((state) => state.wiped === 3)
    await expectPicture(play, "blocks-clear")
  })

  test("the end", async () => {
    const play = scene([...Array(6).fill(["...###....", "....##...."]).flat(), ...STACK], "O", 0, [4, 19])
    play.wait("2s")
    await expectPicture(play, "blocks-end")
  })
})
