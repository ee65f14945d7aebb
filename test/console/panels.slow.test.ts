import { describe, expect, test } from "vitest"
import { BUILT_IN_PANEL } from "../../sim/core/board-config"
import { STALL_MS } from "../../sim/core/bus"
import { Handheld } from "../../sim/core/handheld"
import { blocks } from "../../sim/harness/games/blocks"
import { goose } from "../../sim/harness/games/goose"
import { navigator } from "../../sim/harness/games/navigator"
import { snake } from "../../sim/harness/games/snake"
import { BytecodePlay } from "../../sim/harness/on-bytecode"
import { Phase } from "../../src/shell/rules"
import { loadBuild } from "../../tools/load-build"
import { layTrap } from "../games/snake/positions"
import { onBytecode } from "../support/play"

/** With a chip whose bus stalls after a refusal, and one whose bus does not. */
const PANELS = ["ssd1306", "sh1106"].flatMap((chip) =>
  [0x3c, 0x3d].flatMap((address) => [true, false].map((stalls) => ({ chip, address, stalls }))),
)

/** Checks that five seconds of Snake have their twenty moves, and no long pass. */
function expectSmoothPlay(play) {
  let longest = 0
  play.handheld.onPass = ({ ms }) => {
    longest = Math.max(longest, ms)
  }
  play.tap("right")
  expect(play.trace("x", "5s").changes).toHaveLength(20)
  expect([play.sight.status, longest <= 20]).toEqual([expect.stringMatching(/^Score/), true])
}

function booting(prepare, setup = {}) {
  const handheld = new Handheld(loadBuild(), setup)
  prepare(handheld)
  const play = new BytecodePlay(snake, handheld)
  handheld.boot()
  return play
}

describe.each(PANELS)("%j", (setup) => {
  const within = setup.stalls ? "6s" : "2s"
  const running = () => {
    const play = onBytecode(snake, setup)
    play.tap("right")
    play.wait("1s")
    return play
  }

  test("shows the same picture, with no setting touched", () => {
    const [here, usual] = [setup, {}].map((each) => {
      const play = onBytecode(snake, each)
      play.tap("left")
      play.wait("4.1s")
      return play.handheld.pixels()
    })
    expect(here).toEqual(usual)
  })

  test("is not switched on while its RAM is still noise", () => {
    const play = new BytecodePlay(snake, new Handheld(loadBuild(), setup))
    while (!play.handheld.bus.panel.lit) play.wait(1)
    expect(play.sight.showsFrame).toBe(true)
  })

  test("lights within 6 s of the power, and play never stalls", () => {
    const play = booting(() => {}, setup)
    expect([play.sight.showsFrame, play.handheld.time < 6000]).toEqual([true, true])
    expectSmoothPlay(play)
  })

  test.each(["glitch", "brownout"])(
    "after a %s the game is paused and back, and saved once the power is steady",
    (fault) => {
      const play = running()
      play.handheld.apply(fault)
      play.until(() => play.status.screen === "pause menu", { within: "2s" })
      expect(play.handheld.saves).toEqual({})
      play.until(() => play.sight.status.startsWith("Snake Paused") && play.sight.showsFrame, { within })
      play.until(() => "snake.p" in play.handheld.saves, { within: "2.5s" })
    },
  )

  test("unplugged, it pauses the game at the next move and ignores keys; back, it is redrawn", () => {
    for (const away of [1000, 1030, 1070, 1110, 1160, 1220]) {
      const play = running()
      const { x } = play.state
      let longest = 0
      play.handheld.onPass = ({ ms }) => {
        longest = Math.max(longest, ms)
      }
      play.handheld.apply("unplug")
      play.wait("1s")
      play.tap("down", "right", "right")
      play.wait(away)
      play.handheld.apply("plug")
      play.until(() => play.sight.rows[0] === "> Resume" && play.sight.showsFrame, { within })
      expect(play.state.x).toBeAtMost(x + 1)
      expect(longest).toBeBelow(STALL_MS + 50)
    }
  })

  test("a write that fails at any point of the set-up is made good", () => {
    for (const failing of [1, 2, 3, 4, 5, 6, 7, 20, 67, 68, 69, 70, 71, 72]) {
      const play = booting(({ bus }) => {
        const transfer = bus.transfer.bind(bus)
        bus.transfer = (...args) => {
          if (bus.transactions + 1 === failing) bus.inject("glitch")
          return transfer(...args)
        }
      }, setup)
      play.until(() => play.sight.status.startsWith("Press any") && play.sight.showsFrame, { within })
    }
  })
})

test.each(PANELS.filter(({ chip }) => chip === "ssd1306"))(
  "a clone that refuses reads, %j, lights within 6 s, and play never stalls",
  (setup) => {
    const play = booting(() => {}, { ...setup, readable: false })
    expect([play.handheld.bus.panel.lit, play.handheld.time < 6000]).toEqual([true, true])
    const { stallMs } = play.handheld.bus
    play.tap("right")
    expect(play.trace("x", "5s").changes).toHaveLength(20)
    expect(play.handheld.bus.stallMs).toBe(stallMs)
  },
)

test("a built-in panel needs its power switch and its reset pin, also after a brown-out", () => {
  const { "pins.OLED_RESET": _, ...withoutReset } = BUILT_IN_PANEL
  for (const config of [withoutReset, { ...BUILT_IN_PANEL, "sPin.OLED_POWER": 1 }]) {
    expect(booting(() => {}, { builtIn: true, config }).handheld.bus.panel.lit).toBe(false)
  }
  const play = booting(() => {}, { builtIn: true, config: BUILT_IN_PANEL })
  play.handheld.apply("brownout")
  play.until(() => play.sight.status.startsWith("Press any"), { within: "6s" })
  play.settle()
  expectSmoothPlay(play)
})

describe.each(["unplug", "brownout"])("after a %s", (fault) => {
  test.each(
    [
      [blocks, ["down", "down"]],
      [blocks, ["a"]],
      [goose, ["right"]],
      [navigator, ["up"]],
      [snake, ["up"]],
    ].map(([game, keys]) => [game.name, keys, game]),
  )("in %s, %j does nothing in the dark", (_, keys, game) => {
    const play = onBytecode(game)
    play.tap("right")
    play.until(() => play.state.phase === Phase.Playing && play.status.waiting)
    play.wait("2.3s")
    const { time, due, held, report, ...before } = play.handheld.inspector.read("activeState")
    play.handheld.apply(fault)
    play.tap(...keys)
    expect(play.handheld.inspector.read("activeState")).toMatchObject(before)
    play.until(() => play.status.screen === "pause menu", { within: "2s" })
  })
})

test.each(["unplug", "brownout"])("the snake never dies unseen: %s at any step before the crash", (fault) => {
  for (let delay = 0; delay < 48; delay += 3) {
    const play = onBytecode(snake)
    layTrap(play)
    play.wait(delay)
    play.handheld.apply(fault)
    play.wait("3s")
    expect(play.state.phase).toBe(Phase.Playing)
  }
})

test("a start screen that went blank from a power loss comes back within 2 s", () => {
  const play = onBytecode(snake)
  for (const delay of [0, 37, 91, 160]) {
    play.wait(delay)
    play.handheld.apply("brownout")
    play.until(() => play.sight.status.startsWith("Press any"), { within: "2s" })
  }
})

test("a key on a blank start screen does nothing, even in the pass that notices the loss", () => {
  const play = onBytecode(snake)
  play.handheld.apply("brownout")
  let tries = 0
  for (; !play.sight.status.startsWith("Press any"); tries++) {
    const restore = play.handheld.snapshot()
    play.tap("up")
    play.wait("400ms")
    expect(play.state.phase, `at step ${tries}`).toBe(Phase.Waiting)
    restore()
    play.wait(1)
    if (!play.status.waiting) break
  }
  expect(tries).toBeAbove(20)
})

test("a power loss just before the panel dims is noticed all the same", () => {
  const play = onBytecode(snake)
  play.tap("other")
  play.wait("59.8s")
  play.handheld.apply("brownout")
  play.wait("2s")
  expect([play.sight.showsFrame, play.handheld.bus.panel.contrast]).toEqual([true, 1])
})

test("with no panel it logs the addresses tried, and keeps trying", () => {
  const play = booting((handheld) => handheld.apply("unplug"))
  play.wait("30s")
  expect(play.handheld.log.filter((line) => /0x3C.*0x3D/.test(line)).length).toBeAbove(8)
  play.handheld.apply("plug")
  play.until(() => play.sight.status.startsWith("Press any"), { within: "6s" })
})

test.each([0x00, 0xff])("a clone whose status reads as %s plays all the same", (status) => {
  const play = booting(({ bus }) => {
    const transfer = bus.transfer.bind(bus)
    bus.transfer = (address, written, read) => {
      const result = transfer(address, written, read)
      read.fill(status)
      return result
    }
  })
  play.tap("right")
  expect(play.trace("x", "5s").changes).toHaveLength(20)
  expect(play.sight.status).toMatch(/^Score/)
})

describe("a panel whose status has no id", () => {
  const withoutId = (chip) =>
    booting(
      ({ bus }) => {
        const transfer = bus.transfer.bind(bus)
        bus.transfer = (address, written, read) => {
          // To a real SH1106 the SSD1306's own commands are nothing, and their arguments move its pointer.
          const heard = chip === "sh1106" && written[1] === 0x2e ? Uint8Array.of(0, written[3], written[5]) : written
          const result = transfer(address, heard, read)
          if (read.length) read[0] &= 0xf0
          return result
        }
      },
      { chip },
    )

  test("is taken for an SH1106", () => expect(withoutId("sh1106").sight.showsFrame).toBe(true))

  test("still lights up if it is an SSD1306", () => expect(withoutId("ssd1306").handheld.bus.panel.lit).toBe(true))
})

test("on a bus that stalls each transfer for a second, the runtime gets its turn between tries", () => {
  const play = onBytecode(snake)
  const { handheld } = play
  const transfer = handheld.bus.transfer
  handheld.bus.transfer = () => {
    handheld.bus.stallMs += STALL_MS
    return -1
  }
  const passes = []
  handheld.onPass = ({ ms }) => passes.push(ms)
  play.wait("20s")
  expect(passes.filter((ms) => ms < 20).length).toBeAbove(200)
  handheld.bus.transfer = transfer
  play.wait("5s")
  play.tap("up")
  play.until(() => play.sight.status.startsWith("Score"))
})

test("the panel setting moves the picture by two columns, and a wrong choice leaves it readable", () => {
  const play = onBytecode(snake, { chip: "sh1106" })
  play.pause()
  play.choose("System", "Panel")
  expect(play.sight.line(40, 0, 126)).toMatch(/Panel SSD1306$/)
  expect(play.sight.showsFrame).toBe(false)
  play.tap("right")
  play.settle()
  expect([play.sight.rows[3], play.sight.showsFrame]).toEqual(["> Panel SH1106", true])
})

test("an SSD1306 set to SH1106 stays readable, so the choice can be undone", () => {
  const play = onBytecode(snake)
  play.pause()
  play.choose("System", "Panel", "Panel")
  expect(play.sight.line(40, 8, 100)).toBe("Panel")
})

test("a round that a lost panel has paused is saved even if it is resumed at once, and paused in the countdown", () => {
  const play = onBytecode(snake, { stalls: false })
  play.tap("up")
  play.handheld.apply("brownout")
  play.tap("up")
  play.until(() => play.sight.status.startsWith("Snake Paused") && play.status.waiting)
  play.tap("right")
  play.wait("1.5s")
  expect([play.status.screen, play.handheld.saves]).toEqual(["countdown", {}])
  play.pause()
  expect(Object.keys(play.handheld.saves)).toEqual(["snake.p"])
})

test("an SH1106 is never taken for an unreadable clone, whichever two writes of its set-up fail", () => {
  for (let first = 1; first < 8; first++) {
    for (let second = first + 1; second < 10; second++) {
      const play = booting(
        ({ bus }) => {
          const transfer = bus.transfer.bind(bus)
          bus.transfer = (...args) => {
            if ([first, second].includes(bus.transactions + 1)) bus.inject("glitch")
            return transfer(...args)
          }
        },
        { chip: "sh1106", stalls: false },
      )
      play.until(() => play.sight.status.startsWith("Press any") && play.sight.showsFrame, { within: "2s" })
    }
  }
})
