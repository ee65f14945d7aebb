import { expect, test } from "vitest"
import { WIDTH } from "../../../sim/core/panel"
import { toText } from "../../../sim/core/picture"
import { FOUR_PEOPLE, goose } from "../../../sim/harness/games/goose"
import { copyOf } from "../../../sim/harness/subject"
import { GOAL } from "../../../src/games/goose/rules/state"
import { kindOf } from "../../../src/games/goose/rules/track"
import { expectPicture, onBytecode } from "../../support/play"
import { runGame, started, throwDice } from "./support"

const TRACK = { top: 16, right: 110 }
const DIGITS = [".#. ##. .#. .#. ###", "##. ..# .#. #.. ###", "##. ..# .#. ..# ##.", "#.# #.# ### ..# ..#"]
const NUMERALS = ["##. .#. ###", "##. .#. .##", "### .## ###", "#.# ### ..#"]

function rowsOf(play) {
  play.until(() => play.sight.flushed)
  return toText(play.handheld.pixels()).split("\n")
}

const cut = (rows, x, y, width, height) => rows.slice(y, y + height).map((row) => row.slice(x, x + width))

/** The corner of the square on which a seat's digit shows, dark within a lit border. */
function findToken(rows, seat) {
  const digit = DIGITS[seat].split(" ").map((row) => `#${row.replace(/./g, (mark) => (mark === "#" ? "." : "#"))}#`)
  const wanted = ["#####", ...digit, "#####"].join()
  for (let y = TRACK.top; y < rows.length; y++) {
    for (let x = 0; x < TRACK.right; x++) {
      if (rows[y].startsWith("#####", x) && cut(rows, x, y, 5, 7).join() === wanted) return { x: x - 1, y }
    }
  }
  return undefined
}

test("the start screen", async () => {
  const play = onBytecode(goose)
  await expectPicture(play, "goose-start")
  expect(play.sight.status).toBe("An arrow or A starts Goose. 1 to 4 play Best - <> menu")
})

test("a game of four", async () => {
  const play = started(onBytecode, FOUR_PEOPLE)
  play.command("squares", 7, 21, 21, 47)
  throwDice(play, 3, 4)
  await expectPicture(play, "goose-play")
})

test("the end screen", async () => {
  const play = started(onBytecode, FOUR_PEOPLE)
  play.command("squares", 61, 38, 38, 38)
  throwDice(play, 2)
  play.wait("2s")
  await expectPicture(play, "goose-end")
})

test("squares follow each other on the track, and each kind has a picture of its own", () => {
  const play = started(onBytecode)
  const places = []
  for (let square = 0; square <= GOAL; square++) {
    play.command("squares", square, square ? 0 : 2)
    places.push(findToken(rowsOf(play), 0))
  }
  expect(new Set(places.map(({ x, y }) => y * WIDTH + x)).size).toBe(GOAL + 1)

  play.command("squares", 0, 0)
  const rows = rowsOf(play)
  const kinds = new Map()
  for (let square = 1; square < GOAL; square++) {
    const { x, y } = places[square]
    expect(Math.abs(x - places[square + 1].x) + Math.abs(y - places[square + 1].y)).toBeAtMost(10)
    // Geese face the way that the track runs.
    const icon = cut(rows, x, y, 7, 7)
    const shape = [icon.join(), icon.map((row) => [...row].reverse().join("")).join()].sort()[0]
    expect(kinds.get(shape) ?? kindOf(square), `square ${square}`).toBe(kindOf(square))
    kinds.set(shape, kindOf(square))
  }
  expect(kinds.size).toBe(new Set(kinds.values()).size)
})

test.each([0, 3, 12, 14, 22, 30, 48, 62])(
  "tokens that share square %i can be read, and keep off its walls",
  (square) => {
    const play = started(onBytecode, FOUR_PEOPLE)
    const trackWith = (...seats) => {
      play.command("squares", ...[0, 1, 2, 3].map((seat) => (seats.includes(seat) ? square : 39 + seat)))
      return rowsOf(play)
    }
    const { x, y } = findToken(trackWith(0), 0)
    const pair = trackWith(1, 3)
    const lower = Math.min(y + 1, 57)
    expect([1, 3].map((seat) => findToken(pair, seat).y)).toEqual([lower - 2, lower])
    for (const seats of [
      [0, 1, 3],
      [1, 2, 3],
      [0, 1, 2, 3],
    ]) {
      const rows = trackWith(...seats)
      if (square) {
        const corners = NUMERALS.map((_, seat) => cut(rows, x + 4 * (seat % 2), y + 4 * (seat >> 1), 3, 3).join(" "))
        expect(corners).toEqual(NUMERALS.map((numeral, seat) => (seats.includes(seat) ? numeral : "... ... ...")))
        const ring = cut(rows, x - 1, y - 1, 9, 9).map((row, line) => (line % 8 ? row[0] + row[8] : row))
        expect(ring.join("")).not.toContain("#")
      } else
        expect(seats.map((seat) => findToken(rows, seat).y)).toEqual(
          seats.map((_, place) => (place % 2 ? lower : lower - 2)),
        )
    }
  },
)

test("a token leaves no trail, even where a square turns it round", () => {
  const play = started(onBytecode)
  play.command("squares", 38)
  play.command("dice", 1, 3)
  play.tap("up")
  play.during("4s", () => !play.sight.flushed || play.sight.showsFrame)
  expect(play.state.squares[0]).toBe(30)
})

test("the dice on the panel show the last throw", () => {
  const play = started(onBytecode)
  const pipsAt = (top) =>
    (
      cut(rowsOf(play), 115, top + 1, 10, 10)
        .join()
        .match(/\./g) ?? []
    ).length / 4
  for (const first of [1, 3, 5]) {
    play.command("set", { turn: 0 })
    play.command("squares", 37)
    throwDice(play, first, first + 1)
    play.wait("100ms")
    expect([pipsAt(27), pipsAt(41)]).toEqual([first, first + 1])
  }
})

test("the side shows the token and square of the player whose turn it is", () => {
  const play = started(onBytecode, FOUR_PEOPLE)
  const side = () => {
    const token = cut(rowsOf(play), 118, 18, 3, 5).join(" ")
    const digit = token.replace(/[#.]/g, (mark) => (mark === "#" ? "." : "#"))
    return { player: DIGITS.indexOf(digit) + 1, square: play.sight.line(56, TRACK.right + 1) }
  }
  play.command("squares", 1, 44, 19, 8)
  play.command("set", { waits: Buffer.from([0, 0, 1, 0]) })
  expect(side()).toEqual({ player: 1, square: "1" })
  throwDice(play, 1, 2)
  expect(side()).toEqual({ player: 2, square: "44" })
  // A goose: the same player again.
  throwDice(play, 3, 3)
  expect(side()).toEqual({ player: 2, square: "54" })
  throwDice(play, 1, 1)
  expect(side()).toEqual({ player: 3, square: "19" })
  play.until((state) => state.turn === 3)
  expect(side()).toEqual({ player: 4, square: "8" })
})

test("the last news stays while the dice roll", () => {
  const play = started(onBytecode)
  play.command("squares", 38)
  throwDice(play, 1, 3)
  play.tap("up")
  expect(play.sight.status).toBe("Labyrinth! Player 1 back to 30 Throwing...")
})

test("the widest win and best fit", () => {
  const play = started(onBytecode, FOUR_PEOPLE)
  play.command("set", { turn: 3, squares: Buffer.from([0, 0, 0, 62]), throws: Buffer.alloc(4, 255) })
  throwDice(play, 1)
  play.wait("2s")
  expect(play.sight.status).toBe("Player 4 wins! Throws 255 New best! <> menu > Again")
  play.restart()
  expect(play.sight.status).toContain("An arrow or A starts Goose. 1 to 4 play Best 255")
})

test("the controls fit their page", () => {
  const play = onBytecode(goose)
  play.pause()
  play.choose("Controls")
  expect(play.sight.rows[0]).toBe("Any arrow, or A throw the dice")
  expect(play.sight.rows.at(-1)).toMatch(/Options\.$/)
})

test("every status text is shown whole", () => {
  // A state for each line of each width: all digits but 1 are equally wide.
  const samples = new Map()
  for (let seed = 0; seed < 100; seed++) {
    runGame([seed & 1, 1, 2, 1], seed, (state) => {
      const { newsText, turnText, over } = goose.observe(state)
      if (over || state.mover === 0) return
      for (const line of [newsText, turnText]) samples.set(line.replace(/[02-9]/g, "0"), copyOf(state))
    })
  }
  expect(samples.size).toBeAbove(50)
  const play = started(onBytecode)
  for (const sample of samples.values()) {
    play.command("set", { ...sample, due: sample.time + 1000 })
    play.wait("100ms")
    const { newsText, turnText } = goose.observe(sample)
    expect(play.sight.status).toBe(`${newsText} ${turnText}`.replace("\t", " ").trim())
  }
})
