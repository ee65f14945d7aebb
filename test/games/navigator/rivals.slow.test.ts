import { expect, test } from "vitest"
import { newRace, raceWithBot, winRate } from "../../../sim/harness/games/navigator"
import { HERE, MOON, position, RIVAL } from "../../../sim/harness/games/navigator/position"
import { copyOf } from "../../../sim/harness/subject"
import { runCommand } from "../../../src/games/navigator/rules/commands"
import { COLUMNS, KEY_SHIFT, Light, LOCKED, THING_BITS, Thing } from "../../../src/games/navigator/rules/house"
import { hintText, YOU } from "../../../src/games/navigator/rules/index"
import { noteAt, SEEN, WING_MEMORY } from "../../../src/games/navigator/rules/memory"
import { canSee } from "../../../src/games/navigator/rules/people"
import { RIVAL_REST } from "../../../src/games/navigator/rules/race"
import { decide } from "../../../src/games/navigator/rules/rival"
import { Command, Field, Mode, RACE_TICKS, RECORD, TICK_MS } from "../../../src/games/navigator/rules/state"
import { createWorld, leave, resultOf, tick } from "../../../src/games/navigator/rules/world"
import { randomBelow } from "../../../src/shell/random"
import { Phase } from "../../../src/shell/rules"
import { modeOf, runTicks } from "./support"

const ONE_RIVAL = 2
const seeds = (count) => Array.from({ length: count }, (_, seed) => seed + 1)

/** The same state for the first rival's eyes and memory, with noise for all else. */
function scrambleUnseen(state, noise) {
  const copy = copyOf(state)
  const scramble = (bytes, keep) => {
    for (let at = 0; at < bytes.length; at++) if (!keep(at)) bytes[at] = randomBelow(noise, 256)
  }
  const room = state.people[RIVAL + Field.Room]
  const seen = (side) => state.memory[noteAt(state, RIVAL, side >> 2)] & (SEEN << (side & 3))
  scramble(copy.sides, (side) => side >> 2 === room && seen(side))
  for (let way = 0; way < 4; way++) {
    const side = 4 * room + way
    const thing = state.sides[side] & THING_BITS
    if (thing === Thing.Mirror || thing === Thing.Painting) copy.sides[side] ^= randomBelow(noise, 8) << KEY_SHIFT
    const inView = canSee(state, RIVAL) && way !== (state.people[RIVAL + Field.Facing] ^ 2)
    if (!inView) copy.sides[side] ^= randomBelow(noise, 2) * LOCKED
  }
  scramble(copy.lights, (at) => at === room)
  scramble(copy.chests, () => false)
  scramble(copy.people, (at) => at >= RIVAL && at < RIVAL + RECORD)
  scramble(copy.occupants, () => false)
  scramble(copy.memory, (at) => at >= WING_MEMORY && at < 2 * WING_MEMORY)
  // A door that it has seen shows whether it is the exit's.
  for (const [way, step] of [-COLUMNS, 1, COLUMNS, -1].entries()) {
    if ((state.sides[4 * room + way] & THING_BITS) !== Thing.Door || !seen(4 * room + way)) continue
    copy.lights[room + step] =
      (copy.lights[room + step] & ~Light.Daylight) | (state.lights[room + step] & Light.Daylight)
  }
  copy.exit = randomBelow(noise, 54)
  return copy
}

test("a rival decides the same, whatever lies in the parts of the game that it has not seen", () => {
  const noise = { seed: 1 }
  let decisions = 0
  for (const seed of seeds(40)) {
    raceWithBot(newRace(seed, [2]), (state) => {
      if (modeOf(state, RIVAL) !== Mode.Navigating || state.people[RIVAL + Field.Rest] !== 1) return
      expect(decide(scrambleUnseen(state, noise), RIVAL)).toBe(decide(copyOf(state), RIVAL))
      decisions++
    })
  }
  expect(decisions).toBeAbove(2000)
})

test("a rival keeps a human pace, even on hard", () => {
  const state = newRace(1, [2, ONE_RIVAL])
  const place = () => state.people.readUInt16LE(RIVAL + Field.Room)
  const moves = []
  while (state.phase === Phase.Playing) {
    const before = place()
    runTicks(state, 1)
    if (place() !== before) moves.push(-state.ticksLeft * TICK_MS)
  }
  const gaps = moves.slice(1).map((time, move) => time - moves[move])
  expect(Math.min(...gaps)).toBe(RIVAL_REST.charCodeAt(2) * TICK_MS)
  expect(Math.min(...gaps)).toBeAtLeast(300)
})

test("left to itself, a rival finds its keys and the exit of most houses", () => {
  const escapes = seeds(100).filter((seed) => {
    const world = createWorld(seed, 2, 1, 1)
    leave(world, 0)
    for (let ticks = 0; ticks < RACE_TICKS; ticks++) tick(world)
    return resultOf(world).winner === 1
  })
  expect(escapes.length).toBeAbove(80)
})

test("no tick ends a race without `peril` having been set before it", () => {
  const endings = new Set()
  for (const seed of seeds(60)) {
    const state = newRace(seed, [seed % 3, seed % 2])
    for (let peril = state.peril; state.phase === Phase.Playing; peril = state.peril) {
      runTicks(state, 1)
      if (state.phase !== Phase.Playing) endings.add(`${hintText(state)}, ${peril}`)
    }
  }
  expect([...endings].sort()).toEqual(["Knocked out, true", "Rival won, true", "Time is up, true"])
})

test("a rival buys a key that it lacks", () => {
  const state = position({ sides: [Thing.Trader], players: [{ room: HERE + 1 }, {}], trader: { items: [MOON] } })
  state.people[RIVAL + Field.Rest] = 1
  runTicks(state, 50)
  expect([state.people[RIVAL + MOON], modeOf(state, RIVAL)]).toEqual([1, Mode.Navigating])
})

test("a seed and a list of commands always give the same game, and another list gives another", () => {
  const replay = (commandSeed) => {
    const state = newRace(7, [1])
    const source = { seed: commandSeed }
    while (state.phase === Phase.Playing) {
      runCommand(state, YOU, randomBelow(source, Command.Leave + 1))
      runTicks(state, 3)
    }
    return state
  }
  expect(replay(1)).toEqual(replay(1))
  expect(replay(1)).not.toEqual(replay(2))
})

test.each([
  ["easy", 0.7, 0],
  ["normal", 0.45, 1],
  ["hard", 0.2, 2],
])("on %s, a sensible bot at a human pace wins about %f of its games", (_, share, difficulty) => {
  expect(winRate([difficulty], 1000)).toBeBetween(share - 0.05, share + 0.05)
})
