import { describe, expect, test } from "vitest"
import { FrameMeter } from "../../sim/core/frame-meter"
import { BUDGET, Meter } from "../../sim/harness/meter"
import { Phase } from "../../src/shell/rules"
import { buildKit, opened, rowsOf, rowsWhere, show, started } from "./support"

const KEYS = ["up", "down", "left", "right", "a", "b", "any"]

const GAME = buildKit({
  state: `load: 0, says: false, wins: false, spins: false, ${KEYS.map((key) => `${key}: { held: 0, pressed: 0 }`)}`,
  update: `${KEYS.map((key) => `if (held.${key}) state.${key}.held++; if (pressed.${key}) state.${key}.pressed++`).join("\n")}
    if (state.says) say("Hello", 1)
    state.says = false
    if (state.wins) win("Well done")
    while (state.spins) state.load = 0`,
  draw: "for (let i = 0; i < state.load; i++) fillRect(random(0, 127), random(-20, 47), 3, 3)",
  fields: "lives: 3",
})

function framesIn(play, duration) {
  const meter = new FrameMeter(play.handheld)
  play.wait(duration)
  meter.stop()
  return meter.take()
}

describe("the pace", () => {
  test("is 30 updates a second, and each is drawn", () => {
    const { ticks, skipped } = framesIn(started(GAME), "10s")
    expect(ticks).toBeBetween(299, 301)
    expect(skipped).toBe(0)
  })

  test.each([60, 150])(
    "stays when draw paints %i boxes, since frames are skipped; the buttons are still read",
    (load) => {
      const play = started(GAME)
      play.command("set", { load })
      const meter = new Meter(play.handheld)
      const { ticks, skipped } = framesIn(play, "10s")
      expect(ticks).toBeBetween(292, 302)
      expect(skipped).toBeBetween(100, 270)
      expect(meter.longestUnreadMs).toBeAtMost(BUDGET.gameUnreadMs)
    },
  )

  test("chance in draw leaves that of update alone", () => {
    const play = started(GAME)
    const { seed } = play.round
    show(play, { load: 5 })
    expect(play.round.seed).toBe(seed)
  })

  test("a loop that never ends is named", () => {
    const play = started(GAME)
    play.command("set", { spins: true })
    expect(() => play.wait("20s")).toThrow(/This loop never ends.*index\.ts/s)
  })
})

describe("a key", () => {
  test.each(KEYS.slice(0, -1))("%s is pressed in one frame, and held in all until it is let go", (key) => {
    const play = started(GAME)
    play.hold(key, "1s")
    play.wait("0.5s")
    for (const each of KEYS) {
      const isDown = each === key || each === "any"
      expect(play.state[each].pressed).toBe(Number(isDown))
      expect(play.state[each].held).toBeBetween(isDown ? 29 : 0, isDown ? 32 : 0)
    }
  })

  test.each([0, 100])("that is tapped for 30 ms always counts, also while draw paints %i boxes", (load) => {
    const play = started(GAME)
    play.command("set", { load })
    for (let tap = 0; tap < 20; tap++) {
      play.hold("up", "30ms")
      play.wait(5 + (tap % 7))
    }
    play.wait("0.5s")
    expect(play.state.up.pressed).toBe(20)
    expect(play.state.up.held).toBeAtLeast(20)
  })

  test("that starts the round does not play it", () => {
    const play = started(GAME)
    play.wait("0.5s")
    expect(play.state.any).toEqual({ held: 0, pressed: 0 })
  })

  test("that is let go during a pause is not held afterwards", () => {
    const play = started(GAME)
    play.press("a")
    play.wait("0.2s")
    play.pause()
    play.release("a")
    const { a } = play.state
    play.resume()
    play.wait("1s")
    expect(play.state.a).toEqual(a)
  })
})

describe("the status row", () => {
  test("shows the score, the lives, and a message for as long as it was asked for", () => {
    const play = started(GAME)
    show(play, { score: 12.7, says: true })
    play.wait("0.8s")
    expect(play.sight.status).toBe("Score 12 Best 12 Hello @@@")
    play.wait("0.3s")
    expect(play.sight.status).toBe("Score 12 Best 12 @@@")
  })

  test("has room for any score and any number of lives", () => {
    const play = started(GAME)
    show(play, { score: 2e9, lives: 120 })
    play.wait("0.3s")
    expect(play.sight.status).toMatch(/^Score 2\S+ Best 2\S+ 120@$/)
    show(play, { score: -5 })
    play.wait("0.3s")
    expect(play.sight.status).toBe("Score -5 Best 0 120@")
  })

  test("is not drawn over", () => {
    const play = started(GAME)
    play.wait("0.2s")
    const before = rowsOf(play, 0).slice(0, 16)
    play.command("set", { load: 30 })
    play.during("1s", () => expect(rowsOf(play, 0).slice(0, 16)).toEqual(before))
    expect(rowsOf(play).join()).toContain("#")
  })

  test.each([
    [{ lives: 0 }, Phase.Lost, "Game over"],
    [{ wins: true }, Phase.Won, "Well done"],
    [{ wins: true, lives: 0 }, Phase.Won, "Well done"],
  ])("tells how the round ended after %j, with its very last score", (fields, phase, words) => {
    const play = started(GAME)
    play.command("set", { ...fields, score: 9 })
    play.wait("0.5s")
    expect(play.state.phase).toBe(phase)
    expect(play.sight.status).toContain(`${words} Score 9 New best!`)
  })

  test("with fullScreen shows only until the round starts", () => {
    const play = opened(buildKit({ draw: "fillRect(0, 1, 128, 62)", fields: "fullScreen: true" }))
    expect(play.sight.status).toContain("Test > Start")
    play.tap("right")
    play.settle()
    expect(rowsOf(play, 0)).toEqual(rowsWhere((_, y) => y > 0 && y < 63, 64))
  })
})
