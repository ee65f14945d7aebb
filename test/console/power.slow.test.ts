import { describe, expect, test } from "vitest"
import { BATTERY } from "../../sim/core/board-config"
import { toText } from "../../sim/core/picture"
import { snake } from "../../sim/harness/games/snake"
import { dieWith } from "../games/snake/positions"
import { onBytecode } from "../support/play"

describe("with no key pressed", () => {
  test("the panel dims after a minute, and a key then acts as usual", () => {
    const play = onBytecode(snake)
    play.command("food", [0, 0])
    play.tap("right")
    const steps = play.until(() => play.handheld.bus.panel.contrast === 1, { within: "2min" })
    expect(steps * play.stepSeconds).toBeBetween(59.8, 60.1)
    play.tap("up")
    expect([play.handheld.bus.panel.contrast, play.state.aim]).toEqual([0x80, 0])
  })

  test("after two minutes a running game pauses and saves, and the panel goes off and stays silent", () => {
    const play = onBytecode(snake)
    play.tap("right")
    const steps = play.until(() => !play.handheld.bus.panel.lit, { within: "3min" })
    expect(steps * play.stepSeconds).toBeBetween(119.8, 120.3)
    const { head } = play.state
    expect(play.trace(() => play.handheld.bus.bytes, "10s").range).toBe(0)
    play.restart()
    expect([play.sight.status, play.state.head]).toEqual(["Snake Paused Score 0", head])
  })

  test.each([
    ["the start screen", () => {}],
    ["the end screen", (play) => dieWith(play, 3)],
    ["a menu", (play) => [play.pause(), play.choose("Options"), play.tap("down")]],
  ])("the waking key does nothing else, and %s comes back as it was", (_, reach) => {
    const play = onBytecode(snake)
    reach(play)
    play.wait("1s")
    const before = play.handheld.pixels()
    play.wait("121s")
    expect(play.handheld.bus.panel.lit).toBe(false)
    play.handheld.apply("brownout")
    play.hold("right", "1s")
    play.wait("1s")
    expect(play.handheld.pixels()).toEqual(before)
  })
})

describe("switching off", () => {
  test("saves, says how to switch on, darkens the panel and sleeps; only a power cycle ends it", async () => {
    const play = onBytecode(snake)
    play.tap("up")
    play.pause()
    const { head } = play.state
    play.choose("System")
    play.tap("up", "right")
    play.wait("1s")
    expect(play.sight.rows.join(" ")).toMatch(/^To switch on.*RESET/)
    await expect(toText(play.handheld.pixels())).toMatchFileSnapshot("../pictures/switch-off.txt")
    play.until(() => play.handheld.isOff)
    play.tap("up")
    expect([play.handheld.isOff, play.handheld.bus.panel.lit]).toEqual([true, false])
    play.restart()
    expect([play.status.screen, play.state.head]).toEqual(["pause menu", head])
  })

  test("a used handheld that gets a battery does so after 10 minutes too", () => {
    const used = onBytecode(snake)
    used.pause()
    used.choose("System", "Sound")
    const { handheld } = onBytecode(snake, { config: BATTERY, saves: used.handheld.saves })
    handheld.run(11 * 60_000)
    expect(handheld.isOff).toBe(true)
  })

  test.each([
    ["never on a board without a battery", {}, [], undefined],
    ["after 10 minutes on one with a battery", BATTERY, [], 10],
    ["after 30 minutes if that is chosen", BATTERY, ["Off when idle"], 30],
    ["never if that is chosen", BATTERY, ["Off when idle", "Off when idle"], undefined],
  ])("an idle handheld does so %s", (_, config, rows, minutes) => {
    const play = onBytecode(snake, { config })
    play.pause()
    play.choose("System", ...rows)
    let waited = 0
    for (; waited < 32 && !play.handheld.isOff; waited++) play.handheld.run(60_000)
    expect(play.handheld.isOff ? waited - 1 : undefined).toBe(minutes)
  })
})
