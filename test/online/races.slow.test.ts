import { describe, expect, test } from "vitest"
import { BUSY, CLEAR } from "../../sim/core/wifi"
import { SEAT_KEPT_MS, SILENCE_MS } from "../../src/console/link/protocol"
import { KEY_SHIFT, Thing } from "../../src/games/navigator/rules/house"
import { Heading } from "../../src/games/navigator/rules/seat-view"
import { Item, Mode, News, START_GOLD } from "../../src/games/navigator/rules/state"
import { createWorld } from "../../src/games/navigator/rules/world"
import { Key } from "../../src/hardware/keys"
import { aroundMiddle, chest, house, MIDDLE } from "../server/houses"
import { seen } from "../server/support"
import { expectPicture, racing, sees } from "./support"

describe.each([
  ["a clear", CLEAR],
  ["a busy", BUSY],
])("on %s network", (_, weather) => {
  test("the first out wins, and all learn who by name", async () => {
    const [arena, ann, bob] = await racing(2, {}, weather)
    await bob.shows("The exit!")
    await bob.tap("up")
    await bob.shows("You escaped!")
    await ann.shows("Bob won")
    await bob.shows("You won!")
    await ann.shows("Go on")
    await arena.wait(500)
    for (const racer of [ann, bob]) await racer.choose("Go on", "Last winner Bob")
    await bob.choose("My record", "Normal 1 of 1 won")
  })

  test("of two people at one chest, only the first gets its gold", async () => {
    const [arena, ann, bob] = await racing(2, { deal: house(aroundMiddle(), chest) }, weather)
    await ann.tap("up", "right", "up", "left", "b")
    await sees(arena, ann, { room: MIDDLE - 1, gold: START_GOLD + 9 })
    await bob.tap("up", "left", "up")
    await sees(arena, bob, { room: MIDDLE, news: News.Nothing, gold: START_GOLD })
  })

  test("of three in one room, the third fights the winner", async () => {
    const [arena, ann, bob, cy] = await racing(3, { deal: house(aroundMiddle(20, 30, 40)) }, weather)
    await ann.tap("up")
    await bob.shows("Ann is poorer")
    await bob.tap("up")
    await ann.shows("Fight with Bob!")
    await cy.tap("up")
    await cy.shows("You will fight the winner")
    await ann.shows("Beaten by Bob")
    await bob.shows("Beaten by Cy")
    await sees(arena, cy, { mode: Mode.Navigating, gold: 90 })
  })

  test("a tie goes to rock, paper, scissors", async () => {
    const [, ann, bob] = await racing(2, { deal: house(aroundMiddle()) }, weather)
    for (const racer of [ann, bob]) await racer.tap("up")
    for (const racer of [ann, bob]) await racer.shows("< rock ^ paper > scissors")
    await ann.tap("up")
    await bob.tap("left")
    await bob.shows("Beaten by Ann")
  })
})

test.each(["locker", "walker"])("a door is locked as another goes through: the %s is first", async (first) => {
  const door = Thing.Door | (Item.FirstKey << KEY_SHIFT)
  const players = [
    { room: MIDDLE, facing: Key.Right, door, goods: { [Item.FirstKey]: 1 } },
    { room: MIDDLE + 1, facing: Key.Left },
  ]
  const [arena, locker, walker] = await racing(2, { deal: house(players) })
  await locker.tap("down", "down", "down", "down")
  await locker.shows("> Lock or unlock")
  // One step apart, so that neither has seen what the other did.
  const presses = [
    [locker, "a"],
    [walker, "a"],
  ]
  for (const [racer, key] of first === "locker" ? presses : presses.reverse()) {
    racer.handheld.setKey(key, true)
    await arena.wait(20)
  }
  if (first === "locker") await sees(arena, walker, { room: MIDDLE + 1, heading: Heading.LockedDoor, news: News.Needs })
  else await locker.shows("Fight with Bob!")
})

test("the race goes on when its creator leaves through the pause menu", async () => {
  const [arena, ann, bob, cy] = await racing(3)
  await ann.hold(["left", "right"], 300)
  await ann.shows("> Resume")
  await expectPicture(ann, "pause")
  await ann.choose("Leave the race", "Online Ann")
  await sees(arena, bob, { gold: START_GOLD * 1.5 })
  await cy.tap("up")
  await bob.shows("Cy won")
  await ann.shows("Last winner Cy")
})

test("a paused player keeps the link and the seat, and the clock runs on", async () => {
  const [arena, ann] = await racing(2)
  await ann.tap("pause")
  await arena.wait(SILENCE_MS + SEAT_KEPT_MS + 5000)
  expect(ann.screen).toBe("online pause")
  expect(seen(ann.seat).secondsLeft).toBeBelow(256)
  await ann.tap("pause", "up")
  await ann.shows("You escaped!")
})

describe("the pause gesture", () => {
  const chords = [0, 70, 140].flatMap((gap) => [
    ["up", "down", gap],
    ["down", "up", gap],
    ["left", "right", gap],
    ["right", "left", gap],
  ])

  async function gestures(arena, racer, check) {
    for (const [first, second, gap] of chords) {
      racer.handheld.setKey(first, true)
      await arena.wait(gap)
      await racer.hold([first, second], 300)
      await racer.shows("> Resume")
      await racer.tap("pause")
      await arena.wait(100)
      expect(racer.screen).toBe("online race")
      check()
    }
  }

  test("neither moves nor turns the player, nor opens a page", async () => {
    const [arena, ann] = await racing(2)
    await gestures(arena, ann, () => {
      expect(seen(ann.seat)).toMatchObject({ room: 10, facing: Key.Up, mode: Mode.Navigating })
      expect(ann.sight.status).toMatch("The exit!")
    })
  })

  test("chooses no hand in a tie", async () => {
    const [arena, ann, bob] = await racing(2, { deal: house(aroundMiddle()) })
    for (const racer of [ann, bob]) await racer.tap("up")
    await ann.shows("< rock")
    for (const chord of [
      ["left", "right"],
      ["up", "down"],
    ]) {
      await ann.hold(chord, 300)
      await ann.tap("pause")
      await arena.wait(200)
      expect(ann.sight.status).toMatch("< rock")
    }
  })

  test("loses no key of a player who rolls from one arrow to its opposite, or holds one down", async () => {
    const [arena, ann] = await racing(2, { deal: house(aroundMiddle()) })
    await ann.hold(["left", "right"], 100)
    await ann.tap("right")
    await sees(arena, ann, { facing: Key.Down })
    await ann.tap("left")
    ann.handheld.setKey("up", true)
    await sees(arena, ann, { room: MIDDLE }, 400)
  })
})

describe("dropping out", () => {
  test("a handheld that loses its Wi-Fi says so, and comes back to the same room", async () => {
    const [arena, ann] = await racing(2, { deal: house(aroundMiddle()) })
    await ann.tap("up", "left")
    await sees(arena, ann, { room: MIDDLE, facing: Key.Up })
    ann.handheld.apply("wifi-off")
    await ann.shows("Waiting for the server...", 4000)
    await ann.shows("The link is lost")
    await expectPicture(ann, "lost")
    await ann.shows("No Wi-Fi")
    ann.handheld.apply("wifi-on")
    await sees(arena, ann, { room: MIDDLE, facing: Key.Up, mode: Mode.Navigating })
    await ann.tap("left")
    await sees(arena, ann, { facing: Key.Left })
  })

  test("so does one that was switched off and on", async () => {
    const [, ann] = await racing(2)
    ann.handheld.apply("restart")
    await ann.shows("starts a race")
    await ann.goOnline("The exit!")
    await ann.tap("up")
    await ann.shows("You won!")
  })

  test("one that stays away too long is told that the seat is gone", async () => {
    const [arena, ann] = await racing(3)
    ann.handheld.apply("wifi-off")
    await arena.wait(SILENCE_MS + SEAT_KEPT_MS + 5000)
    ann.handheld.apply("wifi-on")
    await ann.shows("You lost your seat")
  })
})

test("after any run of keys, the panel is as if the view had been drawn afresh", async () => {
  const [arena, ann] = await racing(2, { deal: (...size) => createWorld(3, ...size) }, BUSY)
  const field = () => ann.handheld.pixels().slice(24 * 128)
  let seed = 7
  for (let round = 0; round < 12; round++) {
    for (let count = 0; count < 12; count++) {
      seed = (seed * 48271) % 0x7fffffff
      await ann.tap(["up", "up", "left", "b", "right"][seed % 5])
    }
    await arena.wait(1500)
    const drawn = field()
    ann.handheld.apply("net-reset")
    ann.wifi.cut()
    await ann.shows("The link is lost")
    await sees(arena, ann, {})
    expect(field()).toEqual(drawn)
  }
})
