import { describe, expect, test } from "vitest"
import { navigator, newRace, playWithBot, raceWithBot } from "../../../sim/harness/games/navigator"
import {
  door,
  EXIT,
  HERE,
  locked,
  MOON,
  position,
  SKULL,
  STAR,
  SUN,
} from "../../../sim/harness/games/navigator/position"
import { copyOf } from "../../../sim/harness/subject"
import { Page } from "../../../src/games/navigator/rules/controls"
import { COLUMNS, Light, setSide, Thing } from "../../../src/games/navigator/rules/house"
import { YOU } from "../../../src/games/navigator/rules/index"
import { Command, Field, Item, Stage } from "../../../src/games/navigator/rules/state"
import { Key } from "../../../src/hardware/keys"
import { randomBelow } from "../../../src/shell/random"
import { Phase } from "../../../src/shell/rules"
import { expectPicture, onBytecode } from "../../support/play"
import { doAction, playAt } from "./support"

function startRace(play) {
  play.tap("right")
  play.until((state) => state.stage === Stage.Racing)
}

const picture = (play, name) => {
  play.wait("150ms")
  return expectPicture(play, `navigator-${name}`)
}

test("a whole game is won through the buttons, the same in Node as on the runtime, and sets a best time", () => {
  const play = onBytecode(navigator)
  const comparison = play.compareWithNode()
  for (let round = 0; round < 10 && play.state.phase !== Phase.Won; round++) {
    if (round) play.tap("right")
    play.wait("200ms")
    startRace(play)
    playWithBot(play)
    play.wait("1s")
  }
  expect(play.sight.status).toBe(`You escaped! Seconds ${play.state.score} New best! <> menu > Again`)
  expect(comparison.checks).toBeAbove(200)
})

test("random keys on hard give the same game in Node and on the runtime", () => {
  const play = onBytecode(navigator, { seed: 2, options: [2, 1] })
  const comparison = play.compareWithNode()
  const keys = ["up", "up", "left", "right", "right", "down"]
  const source = { seed: 1 }
  for (let press = 0; press < 600; press++) play.tap(keys[randomBelow(source, keys.length)])
  expect(comparison.checks).toBeAbove(2000)
})

test.each([
  ["while the house is built", (play) => play.tap("right")],
  ["in mid-race", (play) => [startRace(play), playWithBot(play, (state) => state.time > 10_000)]],
])("a game paused %s survives a power cycle, and goes on", (_, reach) => {
  const play = onBytecode(navigator)
  reach(play)
  play.pause()
  play.wait("500ms")
  const paused = play.state
  play.restart()
  play.settle()
  expect(play.state).toEqual(paused)
  play.resume()
  play.until((state) => state.ticksLeft < paused.ticksLeft)
})

test.each([[["left", "right"]], [["up", "down"]]])(
  "pausing with %j leaves the race as it was, even at the exit's door",
  (arrows) => {
    const state = position({ players: [{ room: EXIT + COLUMNS }] })
    setSide(state.sides, 4 * (EXIT + COLUMNS), door())
    const play = onBytecode(navigator)
    play.command("position", state)
    play.press(arrows[0])
    play.wait("60ms")
    play.hold(arrows, "400ms")
    play.settle()
    expect(play.status.screen).toBe("pause menu")
    expect(play.state).toMatchObject({ phase: Phase.Playing, room: EXIT + COLUMNS, facing: Key.Up, page: Page.Room })
  },
)

test("the recorded time and the clock add up to five minutes", () => {
  for (const ticksLeft of [2871, 2875, 2880]) {
    const state = Object.assign(position({ players: [{ room: EXIT + COLUMNS }] }), { ticksLeft })
    setSide(state.sides, 4 * (EXIT + COLUMNS), door())
    const play = onBytecode(navigator)
    play.command("position", state)
    play.tap("up")
    play.wait("500ms")
    const [, minutes, seconds] = /(\d):(\d\d)/.exec(play.sight.line(16, 91)).map(Number)
    expect(play.sight.status).toContain(`Seconds ${300 - 60 * minutes - seconds} `)
  }
})

test("a long list of deals scrolls", () => {
  const goods = { items: [1, 2, 3, 4, 5, Item.Flashlight] }
  const play = playAt({ sides: [Thing.Trader], players: [goods], trader: goods }, onBytecode)
  play.tap("up", "up")
  play.wait("150ms")
  expect([48, 56].map((y) => play.sight.line(y, 0, 88))).toEqual(["Sell Skull key 10", "> Sell Flashlight 2"])
})

describe("pictures", () => {
  test("the start screen", () => picture(onBytecode(navigator), "start"))

  test.each([
    ["race", Page.Room],
    ["actions", Page.Actions],
    ["map", Page.Map],
  ])("the %s, 45 s after the start", (name, page) => {
    const positions = []
    raceWithBot(newRace(4), (state) => state.time === 45_000 && positions.push(copyOf(state)))
    const play = onBytecode(navigator)
    play.command("position", { ...positions[0], page })
    return picture(play, name)
  })

  test.each([
    ["door", [locked(Thing.Door, MOON), Thing.Painting, Thing.Wall, door()]],
    ["chest", [locked(Thing.Chest, STAR), Thing.Mirror, Thing.Wall, locked(Thing.Door, SUN)]],
    ["mirror", [Thing.Mirror, Thing.Trader, Thing.Wall, Thing.Chest]],
    ["painting", [Thing.Painting, door()]],
    ["trader", [Thing.Trader]],
  ])("a %s ahead", (name, sides) => picture(playAt({ sides }, onBytecode), name))

  test("on the map, a locked door does not hide a trader", () => {
    const play = playAt({ sides: [Thing.Trader, locked(Thing.Door, MOON), door()] }, onBytecode)
    play.tap("right", "right", "up")
    play.wait("200ms")
    doAction(play, Command.Map)
    return picture(play, "map-trader")
  })

  test("the deals and the inventory", async () => {
    const players = [{ items: [SUN, SKULL] }]
    const play = playAt({ sides: [Thing.Trader], players, trader: { items: [MOON, Item.Flashlight] } }, onBytecode)
    play.tap("up")
    await picture(play, "deals")
    play.tap("right")
    doAction(play, Command.Inventory)
    await picture(play, "inventory")
  })

  test("darkness, a flashlight and a tie", async () => {
    const items = [Item.Flashlight]
    const players = [{ items }, { items, room: HERE - COLUMNS }]
    const play = playAt({ sides: [door(), Thing.Mirror], light: Light.Dark, players }, onBytecode)
    await picture(play, "dark")
    doAction(play, Command.Flashlight)
    await picture(play, "flashlight")
    play.tap("up")
    play.until((state) => state.people[YOU + Field.FightTimer] === 60)
    await picture(play, "tie")
  })
})
