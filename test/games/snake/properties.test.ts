import fc from "fast-check"
import { describe, expect, test } from "vitest"
import { snake } from "../../../sim/harness/games/snake"
import { tourStep } from "../../../sim/harness/games/snake/bot"
import { CELLS, neighbour, WALL } from "../../../src/games/snake/rules/field"
import { placeBonus, placeFood } from "../../../src/games/snake/rules/food"
import { MAZE_NAMES } from "../../../src/games/snake/rules/mazes"
import { Action } from "../../../src/shell/input"
import { randomBelow } from "../../../src/shell/random"
import { Phase, sendKey, sendTick } from "../../../src/shell/rules"
import { onBytecode, onRules } from "../../support/play"

const { rules } = snake
const MAZES = ["None", ...MAZE_NAMES.split("|")].map((_, maze) => maze)
const ARROWS = ["up", "right", "down", "left"]
const check = (property, numRuns) => fc.assert(property, { seed: 20, numRuns })
const create = (options, seed) => rules.create(Buffer.concat([Buffer.from(options)], 8), seed)
const anyOptions = fc.tuple(fc.constantFrom(...MAZES), fc.nat(8), fc.nat(1), fc.nat(1))

/** Moves from the head to each cell, over cells that are free now. */
function distances(state, blocked = (cell) => state.cells[cell]) {
  const distance = new Map([[state.head, 0]])
  for (const [cell, steps] of distance) {
    for (const next of [0, 1, 2, 3].map((way) => neighbour(cell, way))) {
      if (!blocked(next) && !distance.has(next)) distance.set(next, steps + 1)
    }
  }
  return distance
}

/** Mostly towards the food, so that snakes grow, and now and then anywhere. */
function greedyWay(state, chance) {
  const toFood = distances({ ...state, head: state.food })
  const ways = [0, 1, 2, 3].sort(
    (a, b) => (toFood.get(neighbour(state.head, a)) ?? 999) - (toFood.get(neighbour(state.head, b)) ?? 999),
  )
  return randomBelow(chance, 8) ? ways[0] : randomBelow(chance, 4)
}

test("whatever is pressed, the field agrees with the body, and food and bonus lie on free cells", () => {
  let longest = 0
  check(
    fc.property(anyOptions, fc.nat(), (options, seed) => {
      const state = create(options, seed)
      const chance = { seed }
      for (let move = 0; move < 300 && state.phase <= Phase.Playing; move++) {
        sendKey(rules, state, state.time, greedyWay(state, chance), Action.Press)
        sendTick(rules, state)
        const counted = Buffer.from(state.cells.map((content) => (content === WALL ? WALL : 0)))
        for (const [x, y] of snake.observe(state).body()) counted[32 * y + x]++
        expect(counted.equals(state.cells)).toBe(true)
        expect([state.cells[state.food], state.cells[state.bonus] ?? 0, state.beat % 10]).toEqual([0, 0, 0])
        expect(state.length).toBe(4 + state.eaten)
        expect(state.bonus).not.toBe(state.food)
      }
      longest = Math.max(longest, state.length)
    }),
    25,
  )
  expect(longest).toBeAbove(15)
})

test.each(MAZES)("maze %i seals off no cell, and leaves room to start in every direction", (maze) => {
  const state = create([maze], 1)
  expect(distances(state, (cell) => state.cells[cell] === WALL).size).toBe(state.room)
  for (const arrow of ARROWS) {
    const play = onRules(snake, { options: [maze] })
    play.tap(arrow)
    play.during("300ms", (now) => !now.peril, `the first move ${arrow} is free`)
  }
})

test.each([4, 370])("with a snake of %i, each free cell is equally likely to get the food", (length) => {
  const state = create([], 5)
  snake.commands.tour(state, length)
  const free = CELLS - length
  const counts = new Map()
  for (let draw = 0; draw < 200 * free; draw++) {
    placeFood(state)
    counts.set(state.food, (counts.get(state.food) ?? 0) + 1)
  }
  const chiSquare = [...counts.values()].reduce((sum, count) => sum + (count - 200) ** 2 / 200, 0)
  expect(counts.size).toBe(free)
  expect(chiSquare).toBeBelow(free + 4 * Math.sqrt(2 * free))
})

test("a bonus can always be reached in its time", () => {
  check(
    fc.property(
      fc.constantFrom(...MAZES),
      fc.integer({ min: 4, max: 380 }),
      fc.nat(CELLS - 1),
      fc.nat(),
      (maze, length, tail, seed) => {
        const state = create([maze], seed)
        if (!maze) snake.commands.tour(state, length, tail)
        Object.assign(state, { phase: Phase.Playing, bonusOwed: true, report: 0 })
        placeBonus(state)
        expect(distances(state).get(state.bonus)).toBeBetween(1, 20)
      },
    ),
    300,
  )
})

describe.each([
  [1, []],
  [2, [3, 8, 1]],
  [3, [0, 5, 0, 1]],
  [4, [5, 2, 1, 1]],
])("a random game on the bytecode, seed %i", (seed, options) => {
  test("gives the same states as in Node, and after every flush the panel equals the frame", () => {
    const play = onBytecode(snake, { seed, options })
    const twin = play.compareWithNode()
    const chance = { seed }
    for (let press = 0; press < 400; press++) {
      play.hold(randomBelow(chance, 20) ? ARROWS[greedyWay(play.state, chance)] : "other", 3 + randomBelow(chance, 12))
      if (play.sight.flushed) expect(play.sight.showsFrame).toBe(true)
      if (play.status.screen === "end") play.wait("800ms")
    }
    expect(twin.checks).toBeAbove(800)
  })

  test("draws move by move what it would draw afresh", () => {
    const play = onBytecode(snake, { seed, options })
    const chance = { seed }
    const field = () => Buffer.from(play.handheld.pixels().subarray(16 * 128))
    let compared = 0
    for (let round = 0; round < 12; round++) {
      for (let press = 0; press < 40; press++) play.hold(ARROWS[greedyWay(play.state, chance)], 5)
      play.until(() => play.sight.flushed)
      const before = { picture: field(), head: play.state.head }
      if (play.state.phase !== Phase.Playing) continue
      play.pause()
      play.tap("right")
      play.wait("500ms")
      if (play.state.head === before.head) {
        expect(field().equals(before.picture)).toBe(true)
        compared++
      }
      play.wait("1.4s")
    }
    expect(compared).toBeAbove(2)
  })
})

test.each([1, 2])("a snake that keeps crossing itself is drawn move by move as it would be afresh, seed %i", (seed) => {
  const play = onBytecode(snake, { seed, options: [0, 0, 0, 1] })
  const chance = { seed }
  const field = () => Buffer.from(play.handheld.pixels().subarray(16 * 128))
  play.command("food", undefined)
  play.command("snake", [5, 5], "rrrrrrrrrrrrrrrrrrrr")
  let crossed = 0
  for (let move = 0; move < 120; move++) {
    const { head, heading, cells } = play.state
    if (cells.some((parts) => parts > 1)) crossed++
    if (randomBelow(chance, 3)) play.hold(ARROWS[(heading + (randomBelow(chance, 4) ? 1 : 3)) % 4], 3)
    play.until((state) => state.head !== head)
    play.wait(4)
    const drawn = field()
    const restore = play.handheld.snapshot()
    play.pause()
    play.tap("right")
    play.wait("500ms")
    expect(field().equals(drawn), `move ${move}`).toBe(true)
    restore()
  }
  expect(crossed).toBeAbove(60)
})

test.each([280, 370])(
  "with a snake of %i, no search for food and bonus keeps the buttons unread for 20 ms",
  (length) => {
    const play = onBytecode(snake)
    play.command("tour", length)
    const { handheld, state } = play
    const aim = tourStep(state.head)
    const restore = handheld.snapshot()
    let longest = 0
    handheld.onPass = ({ ms }) => {
      longest = Math.max(longest, ms)
    }
    for (let seed = 0; seed < 400; seed++) {
      restore()
      handheld.inspector.write("activeState", {
        ...state,
        seed: 7919 * seed,
        eaten: 4,
        aim,
        food: neighbour(state.head, aim),
      })
      handheld.run(300)
    }
    expect([play.state.length, longest < 20]).toEqual([length + 1, true])
  },
)
