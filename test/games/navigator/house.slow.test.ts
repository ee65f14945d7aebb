import { describe, expect, test } from "vitest"
import { navigator, newRace } from "../../../sim/harness/games/navigator"
import { COLUMNS, KEY_SHIFT, Light, LOCKED, ROOMS, THING_BITS, Thing } from "../../../src/games/navigator/rules/house"
import { YOU } from "../../../src/games/navigator/rules/index"
import { Field, GOLD_SHIFT, RACE_TICKS, START_GOLD, Stage } from "../../../src/games/navigator/rules/state"
import { createWorld } from "../../../src/games/navigator/rules/world"
import { onRules } from "../../support/play"
import { allGoods, playersOf } from "./support"

const SEEDS = 10_000
const THREE_RIVALS = 1

// The solver has a geometry of its own, and shares only the meaning of the bits with the game.
function beyond(room, way) {
  const x = (room % COLUMNS) + [0, 1, 0, -1][way]
  const y = Math.floor(room / COLUMNS) + [-1, 0, 1, 0][way]
  return x < 0 || y < 0 || x >= COLUMNS ? undefined : y * COLUMNS + x
}
const thingAt = (house, side) => house.sides[side] & THING_BITS
const isExit = (house, room) => house.lights[room] & Light.Daylight
const startsOf = (house) => playersOf(house).map((who) => house.people[who + Field.Room])

/** Takes no help from chests, traders, flashlights or other players. */
function canEscape(house, start) {
  const rooms = new Set([start])
  const keys = new Set()
  for (let known = 0; known < rooms.size + keys.size; ) {
    known = rooms.size + keys.size
    for (const room of rooms) {
      const lit = house.lights[room] !== Light.Dark
      for (let way = 0; way < 4; way++) {
        const content = house.sides[4 * room + way]
        const thing = content & THING_BITS
        const key = content >> KEY_SHIFT
        if (lit && (thing === Thing.Mirror || thing === Thing.Painting)) keys.add(key)
        if (thing === Thing.Door && (!(content & LOCKED) || (lit && keys.has(key)))) rooms.add(beyond(room, way))
      }
    }
    if ([...rooms].some((room) => isExit(house, room))) return true
  }
  return false
}

/** For each room, however the doors are locked. */
function doorsToExit(house) {
  const doors = new Map([...house.lights.keys()].filter((room) => isExit(house, room)).map((room) => [room, 0]))
  for (const [room, count] of doors) {
    for (let way = 0; way < 4; way++) {
      const next = beyond(room, way)
      if (thingAt(house, 4 * room + way) === Thing.Door && !doors.has(next)) doors.set(next, count + 1)
    }
  }
  return doors
}

describe.each([
  ["easy", 0],
  ["normal", 1],
  ["hard", 2],
])(`${SEEDS} %s houses`, (_, difficulty) => {
  const houses = Array.from({ length: SEEDS }, (_, seed) => newRace(seed, [difficulty, THREE_RIVALS]))
  // And some for any number of players, up to 100.
  for (let players = 1; players <= 100; players++) houses.push(createWorld(players, difficulty, players, 0))
  const seedsWithout = (holds) => houses.flatMap((house, seed) => (holds(house) ? [] : [seed]))

  test("from every start, an independent solver reaches the exit", () => {
    expect(seedsWithout((house) => startsOf(house).every((start) => canEscape(house, start)))).toEqual([])
  })

  test("at least 50 rooms, and 13 for each player, lead to an exit and no start is within four doors of the exit", () => {
    const holds = (house) => {
      const doors = doorsToExit(house)
      return (
        doors.size >= Math.max(50, 13 * playersOf(house).length) &&
        startsOf(house).every((start) => doors.get(start) > 4)
      )
    }
    expect(seedsWithout(holds)).toEqual([])
  })

  test("both sides of each door agree", () => {
    const agrees = (house, content, side) =>
      thingAt(house, side) !== Thing.Door || content === house.sides[4 * beyond(side >> 2, side & 3) + ((side + 2) & 3)]
    expect(seedsWithout((house) => house.sides.every((content, side) => agrees(house, content, side)))).toEqual([])
  })

  test("the players start in different rooms, in the light, with 20 gold", () => {
    const ready = (house, who) =>
      house.people[who] === START_GOLD && !(house.lights[house.people[who + Field.Room]] & Light.Dark)
    const holds = (house) =>
      new Set(startsOf(house)).size === playersOf(house).length && playersOf(house).every((who) => ready(house, who))
    expect(seedsWithout(holds)).toEqual([])
  })

  test("all the gold in a handheld's house fits one byte", () => {
    const gold = (house) => house.chests.reduce((sum, loot) => sum + (loot >> GOLD_SHIFT), allGoods(house)[0])
    expect(seedsWithout((house) => house.lights.length > ROOMS || gold(house) <= 255)).toEqual([])
  })
})

test("in a large house every room can be reached from every other, and the outer walls have no door", () => {
  for (let seed = 0; seed < 100; seed++) {
    const house = createWorld(seed, 2, 40, 0)
    const rooms = new Set([0])
    for (const room of rooms) {
      for (let way = 0; way < 4; way++) if (thingAt(house, 4 * room + way) === Thing.Door) rooms.add(beyond(room, way))
    }
    expect([...rooms].sort((a, b) => a - b)).toEqual([...house.lights.keys()])
  }
})

test("the solver is stopped by a house whose hiding places are empty", () => {
  const house = newRace(1, [0, THREE_RIVALS])
  for (let side = 0; side < 4 * ROOMS; side++) if (thingAt(house, side) > Thing.Chest) house.sides[side] &= THING_BITS
  expect(startsOf(house).filter((start) => canEscape(house, start))).toEqual([])
})

test("a house has every kind of side, and a harder one has more locks and more darkness", () => {
  const count = (difficulty, field, test) =>
    Array.from({ length: 100 }, (_, seed) => [...newRace(seed, [difficulty])[field].filter(test)]).flat().length
  expect(new Set(newRace(1).sides.map((content) => content & THING_BITS)).size).toBe(Thing.Trader + 1)
  for (const harder of [1, 2]) {
    for (const [field, test] of [
      ["sides", (content) => content & LOCKED],
      ["lights", (light) => light === Light.Dark],
    ]) {
      expect(count(harder, field, test)).toBeAbove(count(harder - 1, field, test))
    }
  }
})

test("the option gives two, three or one rivals", () => {
  const players = (option) => newRace(1, [0, option]).remaining
  expect([0, 1, 2].map(players)).toEqual([3, 4, 2])
})

test("the house is built in under a second, before the clock starts, whatever is pressed meanwhile", () => {
  const play = onRules(navigator, { seed: 5 })
  play.tap("right", "up", "left")
  expect(play.state.hintText).toContain("Building")
  play.until((state) => state.stage === Stage.Racing)
  expect(play.steps * play.stepSeconds).toBeBelow(1)
  const { sides, people } = newRace(5)
  expect([play.state.ticksLeft, play.state.sides, play.state.facing]).toEqual([
    RACE_TICKS,
    sides,
    people[YOU + Field.Facing],
  ])
})
