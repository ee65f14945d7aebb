import { expect, test } from "vitest"
import { FOUR_PEOPLE, goose } from "../../sim/harness/games/goose"
import { snake } from "../../sim/harness/games/snake"
import { dieWith } from "../games/snake/positions"
import { onBytecode } from "../support/play"

test("tapping on at a game's end does not skip the result", () => {
  const play = onBytecode(snake)
  dieWith(play, 3)
  for (let taps = 0; taps < 30; taps++) play.tap("up")
  expect(play.status.screen).toBe("end")
  play.wait("600ms")
  play.tap("up")
  expect(play.status.screen).not.toBe("end")
})

test("taps that hurry a token throw for nobody", () => {
  const play = onBytecode(goose, { options: FOUR_PEOPLE })
  play.tap("up")
  play.command("dice", 1, 2)
  for (let taps = 0; taps < 30; taps++) play.tap("up")
  expect([...play.state.throws]).toEqual([1, 0, 0, 0])
  play.wait("500ms")
  play.tap("up")
  expect([...play.state.throws]).toEqual([1, 1, 0, 0])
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
