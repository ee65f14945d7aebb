import { expect, test } from "vitest"
import { blocks } from "../../sim/harness/games/blocks"
import { FOUR_PEOPLE, goose } from "../../sim/harness/games/goose"
import { snake } from "../../sim/harness/games/snake"
import { dieWith } from "../games/snake/positions"
import { onBytecode } from "../support/play"

test("tapping on at a game's end does not skip the result, and the prompt shows once keys count, within 2 s", () => {
  const play = onBytecode(snake)
  dieWith(play, 3)
  for (let taps = 0; taps < 15; taps++) play.tap("up")
  expect([play.status.screen, play.sight.status]).toEqual(["end", expect.not.stringContaining("Again")])
  for (let taps = 0; !play.sight.status.includes("<> menu > Again"); taps++) {
    expect(taps).toBeBelow(6)
    play.tap("other")
  }
  play.tap("up")
  expect(play.status.screen).not.toBe("end")
})

test.each([
  ["stop", 5],
  ["go on", 99],
])("taps that hurry a token and then %s throw for nobody, until the panel asks for a throw within 2 s", (_, most) => {
  const play = onBytecode(goose, { options: FOUR_PEOPLE })
  play.tap("up")
  play.command("dice", 1, 2)
  while (play.state.turn === 0) play.tap("right")
  const offeredAt = play.handheld.time
  for (let taps = 0; taps < most && !play.sight.status.includes("your throw"); taps++) {
    expect([...play.state.throws]).toEqual([1, 0, 0, 0])
    play.tap("right")
    play.wait("200ms")
  }
  play.until(() => play.sight.status.includes("Player 2, your throw"))
  expect(play.handheld.time - offeredAt).toBeAtMost(2000)
  play.tap("right")
  expect([...play.state.throws]).toEqual([1, 1, 0, 0])
})

test("in a menu a slow tap moves one row, and a held key goes on", () => {
  const play = onBytecode(snake)
  play.pause()
  play.hold("down", "400ms")
  expect(play.sight.rows).toContain("> Restart")
  play.hold("down", "750ms")
  expect(play.sight.rows).toContain("> Online")
})

test("Games opens on the open game", () => {
  const play = onBytecode(goose)
  play.pause()
  play.choose("Games")
  expect(play.sight.rows).toContain("> Goose")
})

test("after a round with free crossing, Scores opens on its maze", () => {
  const play = onBytecode(snake, { options: { Maze: "Box", Crossing: "Free, no record" } })
  play.tap("up")
  play.until(() => play.status.screen === "end")
  play.wait("1s")
  play.pause()
  play.choose("Scores")
  expect([play.sight.status, play.sight.rows[0]]).toEqual(["Scores Box >", "1. -"])
})

test.each([
  ["left", "right"],
  ["right", "left"],
])("in the countdown, %s and much later %s do not pause, and the newer wins", (older, newer) => {
  const play = onBytecode(blocks)
  play.tap("right")
  play.pause()
  const { position } = play.state
  play.tap("right")
  play.press(older)
  play.wait("600ms")
  play.press(newer)
  play.until(() => play.status.screen === "playing")
  play.during("600ms", () => play.status.screen === "playing")
  expect(Math.sign((play.state.position >> 5) - (position >> 5))).toBe(newer === "right" ? 1 : -1)
})

test("Scores opens on the table of the round that has just ended, and up goes back", () => {
  const play = onBytecode(snake)
  play.tap("up")
  play.pause()
  play.choose("Options", "Maze")
  play.tap("left", "left")
  play.until(() => play.status.screen === "playing")
  dieWith(play, 3)
  play.wait("1s")
  play.pause()
  play.choose("Scores")
  expect(play.sight.status).toContain("No maze")
  play.tap("up")
  play.settle()
  expect(play.sight.status).toContain("Rooms")
})

test("a key cancels switching off when idle, and does nothing else", () => {
  const play = onBytecode(snake, { config: { power: "battery", wakes: "key" } })
  play.settle()
  const before = play.sight.status
  play.until(() => play.status.power === "off", { within: "11min" })
  play.wait("1s")
  expect(play.sight.rows.join(" ")).toContain("any key switches it on")
  play.tap("up")
  play.wait("5s")
  expect([play.handheld.isOff, play.status.screen, play.sight.status]).toEqual([false, "start", before])
})

test("with Sound off, the self-test says why it is silent", () => {
  const play = onBytecode(snake)
  play.pause()
  play.choose("System", "Sound", "Self-test")
  play.wait("3s")
  expect(play.sight.line(56, 64, 128)).toContain("Sound is Off")
})
