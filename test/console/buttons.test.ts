import { expect, test } from "vitest"
import { KEY_NAMES } from "../../sim/core/controls"
import { snake } from "../../sim/harness/games/snake"
import { BUDGET, Meter } from "../../sim/harness/meter"
import { configOf } from "../../tools/boards/config"
import { findBoard } from "../../tools/boards/files"
import { dieWith } from "../games/snake/positions"
import { onBytecode } from "../support/play"

const ANNOUNCE_MS = 500
/** Each announcement leaves garbage, so over this many a collection falls on every part of what follows. */
const WAITS = 40

test("the buttons are read in time when all but Pause, an announcement and a collection meet a game's start", () => {
  const { handheld } = onBytecode(snake)
  const meter = new Meter(handheld)
  handheld.run(ANNOUNCE_MS - (handheld.time % ANNOUNCE_MS))
  for (let wait = 0; wait < WAITS; wait++) {
    handheld.run(ANNOUNCE_MS)
    const undo = handheld.snapshot()
    for (const key of KEY_NAMES) handheld.setKey(key, key !== "pause")
    handheld.run(150)
    undo()
  }
  expect(meter.longestUnreadMs).toBeBetween(10, BUDGET.unreadMs)
})

test("they are read while the console waits for flash, for a panel or for its farewell", () => {
  const play = onBytecode(snake)
  const meter = new Meter(play.handheld)
  dieWith(play, 3)
  play.handheld.apply("brownout")
  play.wait("3s")
  play.pause()
  play.choose("System", "Erase all", "Yes")
  play.tap("right")
  play.settle()
  play.choose("System")
  play.tap("up", "right")
  play.until(() => play.handheld.isOff)
  expect(meter.longestUnreadMs).toBeBetween(10, BUDGET.unreadMs)
})

test("a tap of 20 ms is seen at any moment of the longest drawing", () => {
  const play = onBytecode(snake)
  play.command("tour", 380)
  play.press("pause")
  play.until(() => play.sight.rows[0] === "> Resume")
  for (let delay = 0; delay < 20; delay++) {
    play.wait(1)
    const undo = play.handheld.snapshot()
    play.hold("down", 2)
    play.settle()
    expect(play.sight.rows[1]).toBe("> Restart")
    undo()
  }
})

test("a tune keeps its time through a whole new screen", () => {
  const play = onBytecode(snake)
  const times = []
  play.handheld.onTone = () => times.push(play.handheld.now)
  play.pause()
  play.choose("System", "Self-test")
  play.wait("1s")
  expect(times).toHaveLength(16)
  for (const [note, time] of times.slice(1).entries()) expect(time - times[note]).toBeBetween(25, 75)
})

test.each(["GND", "3V3"])("with buttons to %s, BOOT to GND and no A, the keys are those pressed", (buttonsTo) => {
  const play = onBytecode(snake, { config: configOf({ ...findBoard("supermini"), buttonsTo }) })
  play.tap("up", "a")
  expect([play.state.aim, play.sight.status]).toEqual([0, "Score 0 Best 0"])
  play.tap("other")
  expect(play.sight.status).toBe("Key is not supported!")
})
