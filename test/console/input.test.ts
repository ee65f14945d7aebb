import fc from "fast-check"
import { describe, expect, test } from "vitest"
import { blocks } from "../../sim/harness/games/blocks"
import { navigator } from "../../sim/harness/games/navigator"
import { snake } from "../../sim/harness/games/snake"
import { createKeypad } from "../../src/console/keypad"
import { Key } from "../../src/hardware/keys"
import { Action } from "../../src/shell/input"
import { Phase } from "../../src/shell/rules"
import { dieWith } from "../games/snake/positions"
import { onBytecode } from "../support/play"

/** Samples each key's closed spans at the given times, and lists the actions as "Key Action time". */
function actionsOf(spans, samples = Array.from({ length: 500 }, (_, step) => 10 * step)) {
  const actions = []
  const input = createKeypad((key, action, at) => actions.push(`${Key[key]} ${Action[action]} ${at}`))
  for (const now of samples) {
    const closed = Object.entries(spans).filter(([, times]) => times.filter((time) => time <= now).length % 2)
    input.read(
      closed.reduce((bits, [name]) => bits | (1 << Key[name]), 0),
      now,
    )
  }
  return actions
}
const only = (actions, pattern) => actions.filter((action) => pattern.test(action))

describe("the keypad", () => {
  test("a hold gives press, repeats, long and release", () => {
    expect(actionsOf({ Up: [0, 310] })).toEqual([
      "Up Press 0",
      "Up Repeat 170",
      "Up Repeat 220",
      "Up Repeat 270",
      "Up Long 300",
      "Up Release 310",
    ])
  })

  test("a contact that bounces for up to 25 ms is one press, even when passes take 20 ms", () => {
    const bounce = fc
      .array(fc.integer({ min: 1, max: 25 }), { maxLength: 8 })
      .map((times) => times.slice(times.length % 2).sort((a, b) => a - b))
    const gaps = fc.array(fc.integer({ min: 10, max: 20 }), { minLength: 40, maxLength: 40 })
    fc.assert(
      fc.property(bounce, bounce, gaps, fc.integer({ min: 50, max: 160 }), (closing, opening, gaps, held) => {
        const samples = gaps.map((_, count) => gaps.slice(0, count).reduce((sum, gap) => sum + gap, 0))
        const edges = [20, ...closing.map((time) => 20 + time), 20 + held, ...opening.map((time) => 20 + held + time)]
        const actions = actionsOf({ Up: edges }, samples)
        expect([only(actions, /Press/).length, only(actions, /Release/).length]).toEqual([1, 1])
      }),
      { seed: 4, numRuns: 2000 },
    )
  })

  test("ten taps of 30 ms, 30 ms apart, are ten presses", () => {
    expect(only(actionsOf({ Up: Array.from({ length: 20 }, (_, edge) => 30 * edge) }), /Press/)).toHaveLength(10)
  })

  test("opposite arrows that go down together stop repeating, and pause after 250 ms", () => {
    expect(actionsOf({ Left: [0, 600], Right: [100, 600] })).toEqual([
      "Left Press 0",
      "Right Press 100",
      "Right Pause 350",
    ])
  })

  test("opposite arrows that only overlap are two whole clicks", () => {
    expect(only(actionsOf({ Down: [0, 80], Up: [60, 140] }), /Release|Pause/)).toEqual([
      "Down Release 80",
      "Up Release 140",
    ])
  })

  test.each([
    ["older", { Down: [0, 200], Up: [60, 900] }],
    ["newer", { Down: [0, 900], Up: [60, 200] }],
  ])("letting go of the %s arrow gives the gesture up, even if the other stays down", (_, spans) => {
    expect(only(actionsOf(spans), /Pause/)).toEqual([])
  })

  test("an arrow that joins its opposite late never pauses, and both repeat", () => {
    const actions = actionsOf({ Down: [0, 1000], Up: [200, 1000] })
    expect(only(actions, /Pause/)).toEqual([])
    expect(only(actions, /Down Repeat/).length).toBeAbove(15)
  })

  test("a stuck button blocks nothing else", () => {
    const actions = actionsOf({ Left: [0], Right: [3500, 3900], Up: [4000], Down: [4100] })
    expect(only(actions, /(Right|Down) (Release|Long|Pause)/)).toEqual([
      "Right Long 3800",
      "Right Release 3900",
      "Down Pause 4350",
    ])
  })
})

describe("on the bytecode", () => {
  test.each([0, 1, 2, 3, 4, 5, 6])("a 30 ms tap %i steps into a full redraw is not missed", (delay) => {
    const play = onBytecode(snake)
    play.press("pause")
    play.wait(1 + delay)
    play.hold("down", 3)
    play.wait("200ms")
    expect(play.sight.rows[1]).toBe("> Restart")
  })

  test.each([[["left", "right"]], [["up", "down"]]])(
    "%s held together pause a running game as it was before the first of them",
    (pair) => {
      const play = onBytecode(snake)
      play.tap("right")
      play.wait("600ms")
      const { head } = play.state
      play.hold(pair, "400ms")
      expect(play.sight.status).toBe("Snake Paused Score 0")
      expect(play.state).toMatchObject({ head, direction: "right", turns: 0, hintText: "" })
    },
  )

  test.each([0, 10, 19, 23])("a gesture begun %i steps into the countdown's last quarter second pauses", (delay) => {
    const play = onBytecode(snake)
    play.tap("right", "pause")
    play.wait("200ms")
    play.hold("right", 3)
    play.until(() => play.sight.status === "Ready 1")
    play.wait(33 + delay)
    play.hold(["left", "right"], "400ms")
    expect(play.sight.status).toBe("Snake Paused Score 0")
  })

  test.each([0, 7, 14])("the gesture on Snake's start screen, its arrows %i steps apart, leaves it waiting", (gap) => {
    const play = onBytecode(snake)
    play.press("left")
    play.wait(gap)
    play.hold(["left", "right"], "400ms")
    expect(play.sight.status).toBe("Snake Menu")
    expect(play.state).toMatchObject({ phase: Phase.Waiting, x: 16 })
    expect(play.handheld.saves).toEqual({})
  })

  test.each([
    ["up", "down"],
    ["down", "up"],
    ["left", "right"],
  ])("pausing with %s and then %s leaves Blocks' piece and Navigator's player as they were", (first, second) => {
    for (const game of [blocks, navigator]) {
      const play = onBytecode(game)
      play.tap("right")
      play.until(() => play.state.phase === Phase.Playing && play.status.waiting)
      play.wait("2.3s")
      const { time, due, held, report, ...before } = play.handheld.inspector.read("activeState")
      play.press(first)
      play.wait(8)
      play.hold([first, second], "450ms")
      expect(play.status.screen).toBe("pause menu")
      expect(play.handheld.inspector.read("activeState")).toMatchObject(before)
    }
  })

  test("a turn just before the gesture stays, even if its arrow is still down", () => {
    const play = onBytecode(snake)
    play.tap("right")
    play.press("up")
    play.wait(12)
    play.hold(["left", "right"], "400ms")
    expect([play.status.screen, play.state.aim]).toEqual(["pause menu", Key.Up])
  })

  test("a gesture that is given up costs the game no time", () => {
    const moves = (keys) => {
      const play = onBytecode(snake)
      play.wait(5)
      play.tap("right")
      play.hold(keys, "200ms")
      play.wait("500ms")
      return play.trace("x", "1s").changes
    }
    expect(moves(["left", "right"])).toEqual(moves(["right"]))
  })

  test("an arrow that is held as the countdown ends steers the first move", () => {
    const play = onBytecode(snake)
    play.tap("right", "pause")
    play.settle()
    const { x, y } = play.state
    play.tap("right")
    play.wait("1s")
    play.press("up")
    play.until((state) => state.x !== x || state.y !== y)
    expect(play.state).toMatchObject({ x, y: y - 1 })
  })

  test("in the menus A chooses and B goes back", () => {
    const play = onBytecode(snake)
    play.pause()
    play.tap("down", "down", "a")
    play.settle()
    expect(play.status.screen).toBe("games")
    play.tap("b")
    play.settle()
    expect(play.status.screen).toBe("pause menu")
  })

  test("Again starts Blocks at one press, and leaves Snake waiting for its direction", () => {
    const phaseAfterAgain = (play) => {
      play.until(() => play.sight.status.endsWith("Again"), { within: "5min" })
      play.tap("a")
      play.settle()
      return play.state.phase
    }
    const stacking = onBytecode(blocks)
    stacking.tap("right")
    while (stacking.state.phase === Phase.Playing) stacking.tap("a", "down", "down")
    const crashing = onBytecode(snake)
    dieWith(crashing, 1)
    expect([stacking, crashing].map(phaseAfterAgain)).toEqual([Phase.Playing, Phase.Waiting])
  })

  test("at half the speed no tap of 50 ms is lost, whenever it comes in a redraw", () => {
    const play = onBytecode(snake, { halfSpeed: true })
    for (let delay = 0; delay < 24; delay++) {
      play.press("pause")
      play.until(() => play.status.screen === "pause menu")
      play.release("pause")
      play.wait(3 + delay)
      play.tap("down")
      play.settle()
      expect(play.sight.rows[1]).toBe("> Restart")
      play.tap("left")
      play.settle()
    }
  })

  test("a key held across a change of screen is dead until released", () => {
    const play = onBytecode(snake)
    play.hold(["up", "down"], "2s")
    expect(play.sight.rows[0]).toBe("> Resume")
    play.tap("down")
    expect(play.sight.rows[1]).toBe("> Restart")
  })

  test("with a button stuck from power-on, the menus work", () => {
    const play = onBytecode(snake)
    play.press("up")
    play.restart()
    play.hold(["left", "right"], "400ms")
    play.choose("Games")
    expect(play.sight.rows[0]).toBe("> Snake")
  })
})
