import { Key } from "../../../hardware/keys"
import { randomBelow } from "../../../shell/random"
import {
  backOf,
  COLUMNS,
  isOuterWall,
  KEY_SHIFT,
  Light,
  LOCKED,
  PASSAGE_BITS,
  ROOMS,
  roomBeyond,
  SEATS,
  setSide,
  Thing,
  TRADERS,
  turned,
} from "./house"
import { WING_MEMORY } from "./memory"
import {
  FIRST_PLAYER,
  Field,
  GOLD_SHIFT,
  GOODS,
  Item,
  KEY_KINDS,
  NOBODY,
  RACE_TICKS,
  RECORD,
  START_GOLD,
  Stage,
  type World,
} from "./state"

// A wing is a tree of doors grown from the exit, cut into zones by rings of locked doors. All
// doors of a ring take the same key, which is hidden on the side from which a player comes.

/** The rooms that lie five or more rooms from every corner. Players start in the corners. */
const EXITS = "\x0d\x15\x16\x17\x1e\x1f\x20\x28"
/** The first two are opposite. */
const CORNERS = "\x00\x35\x08\x2d"
const EASY_RINGS = 3
const ZONE_DEPTH = 4
/** How many sides along a zone's walls its key may lie from its door. */
const KEY_RANGE = 40
// With these, all the gold in a wing fits a byte.
const CHESTS = 12
const LEAST_CHEST_GOLD = 2
const CHEST_GOLD_SPREAD = 8
const TRADER_GOLD = 15
const EASY_DECOYS = 12
const DECOYS_PER_LEVEL = 5
// In ticks. A rival that starts nearer the exit than the first player sets off later.
const START_REST = 30
const REST_PER_DOOR = 12
const LONGEST_REST = 250
/** For each stage, as many steps as a handheld has time for in a tick. The last tick also starts the race. */
const STEPS_PER_SLICE = "\x05\x05\x01\x03"

// The plan: three tables in the borrowed `memory`.
/** For each room, 1 more than the doors to the exit; 0 until it has been carved. */
const DEPTH = 0
/** For each room, the side that leads towards the exit. */
const WAY_OUT = ROOMS
/** While carving, the `step` rooms from which the tree may still grow. */
const OPEN_ENDS = 2 * ROOMS
/** Afterwards, for each room, KEY_HIDDEN if the lock on its way out has its key. */
const PROVIDED = OPEN_ENDS
const KEY_HIDDEN = 255

/** A world of one wing, which `buildSlice` has yet to build. Its first player is a person. */
export function planWing(seed: number, difficulty: number, players: number): World {
  const world: World = {
    people: Buffer.alloc(FIRST_PLAYER + SEATS * RECORD + TRADERS * GOODS),
    sides: Buffer.alloc(4 * ROOMS),
    lights: Buffer.alloc(ROOMS),
    occupants: Buffer.alloc(ROOMS),
    memory: Buffer.alloc(SEATS * WING_MEMORY),
    chests: Buffer.alloc(ROOMS),
    firstRival: FIRST_PLAYER + RECORD,
    firstTrader: FIRST_PLAYER + players * RECORD,
    remaining: 0,
    winner: NOBODY,
    ticksLeft: RACE_TICKS,
    seed,
    difficulty,
    stage: Stage.Carving,
    step: 1,
    exit: 0,
  }
  const exit = EXITS.charCodeAt(randomBelow(world, EXITS.length))
  world.exit = world.memory[OPEN_ENDS] = exit
  world.memory[DEPTH + exit] = 1
  return world
}

function randomKey(world: World): number {
  return randomBelow(world, KEY_KINDS) + Item.FirstKey
}

/** Ring 1 is the exit's own door. */
function keyOfRing(world: World, ring: number): number {
  return ((world.exit + ring) % KEY_KINDS) + Item.FirstKey
}

/** How many rings lie between a room of some depth and the exit. */
function zoneOf(world: World, depth: number): number {
  return Math.min(Math.ceil((depth - 1) / ZONE_DEPTH), EASY_RINGS + world.difficulty)
}

function addOpenDoor(world: World, side: number): void {
  setSide(world.sides, side, Thing.Door | (randomKey(world) << KEY_SHIFT))
}

// Each of the four kinds of step returns true when its stage is over.

/** Grows the tree by a room, or gives up an end that has no room to grow. */
function carveRoom(world: World): boolean {
  const { memory: plan, step: ends, lights, exit } = world
  // One throw holds three: which way to try first, one chance in four, and any of the ends.
  const dice = randomBelow(world, 16 * ends)
  const firstWay = dice & 3
  const forks = (dice & 12) === 0
  // Going on from the newest end makes corridors.
  const end = OPEN_ENDS + (forks ? dice >> 4 : ends - 1)
  const room = plan[end]
  const depth = plan[DEPTH + room]
  for (let quarters = 0; quarters < 4; quarters++) {
    const side = (room << 2) | ((firstWay + quarters) & 3)
    if (isOuterWall(side)) continue
    const next = roomBeyond(side)
    if (plan[DEPTH + next]) continue
    plan[DEPTH + next] = depth + 1
    plan[WAY_OUT + next] = backOf(side)
    // The exit has one door, so that all ways meet.
    plan[room === exit ? end : OPEN_ENDS + world.step++] = next
    const zone = zoneOf(world, depth + 1)
    if (zone === zoneOf(world, depth)) addOpenDoor(world, side)
    else {
      setSide(world.sides, side, Thing.Door | LOCKED | (keyOfRing(world, zone) << KEY_SHIFT))
      // Nobody can work a lock in the dark.
      lights[room] = lights[next] = Light.Switch
    }
    return false
  }
  plan[end] = plan[OPEN_ENDS + ends - 1]
  return !--world.step
}

/** Gives a room its lighting, and one time in four a short cut within its zone. */
function fitRoom(world: World): boolean {
  const { memory: plan, step: room, lights } = world
  if (randomBelow(world, 10) <= world.difficulty && room !== world.exit) lights[room] |= Light.Dark
  const dice = randomBelow(world, 32)
  const hasSwitch = dice & 1
  const side = (room << 2) | (dice & 2 ? Key.Right : Key.Down)
  const wantsShortCut = dice < 8 && !isOuterWall(side)
  if (hasSwitch) lights[room] |= Light.Switch
  if (wantsShortCut && zoneOf(world, plan[DEPTH + room]) === zoneOf(world, plan[DEPTH + roomBeyond(side)])) {
    addOpenDoor(world, side)
  }
  return ++world.step === ROOMS
}

function hidingPlace(world: World, key: number): number {
  return (randomBelow(world, 2) ? Thing.Painting : Thing.Mirror) | (key << KEY_SHIFT)
}

/** Follows the walls from a locked door, passing only open ones, and hides its key in a bare wall. */
function hideKey(world: World, door: number): void {
  const sides = world.sides
  const distance = randomBelow(world, KEY_RANGE)
  let side = door
  for (let walked = 0; walked < KEY_RANGE + COLUMNS; walked++) {
    if ((sides[side] & PASSAGE_BITS) === Thing.Door) side = backOf(side)
    side = turned(side, 1)
    if (walked < distance) continue
    if (sides[side] !== Thing.Wall) continue
    sides[side] = hidingPlace(world, sides[door] >> KEY_SHIFT)
    world.lights[side >> 2] |= Light.Switch
    return
  }
  // The zone has no wall left, so the door must not need a key.
  setSide(sides, door, sides[door] ^ LOCKED)
}

/** Walks from a corner towards the exit, and provides for the first lock that has no key yet. */
function hideNextKey(world: World): boolean {
  const { memory: plan, sides, exit } = world
  let room = CORNERS.charCodeAt(world.step)
  while (room !== exit) {
    const side = plan[WAY_OUT + room]
    if (sides[side] & LOCKED && plan[PROVIDED + room] !== KEY_HIDDEN) {
      plan[PROVIDED + room] = KEY_HIDDEN
      hideKey(world, side)
      return false
    }
    room = roomBeyond(side)
  }
  return ++world.step === SEATS
}

/** Tries a side for the next trader, chest or decoy. */
function furnishSide(world: World): boolean {
  const { sides, people, chests, step } = world
  const side = randomBelow(world, 4 * ROOMS)
  const room = side >> 2
  if (sides[side] !== Thing.Wall) return false
  if (room === world.exit) return false
  // Any key but the exit's, which has to be searched for.
  const spareKey = keyOfRing(world, randomBelow(world, KEY_KINDS - 1) + 2)
  if (step < TRADERS) {
    const trader = world.firstTrader + step * GOODS
    sides[side] = Thing.Trader | (step << KEY_SHIFT)
    people[trader + Item.Gold] = TRADER_GOLD
    people[trader + spareKey] = people[trader + Item.Flashlight] = 1
  } else if (step < TRADERS + CHESTS) {
    if (chests[room]) return false
    // Every other chest is locked and holds a key. Every other one of the rest holds a flashlight.
    const locked = step & 1
    sides[side] = locked ? Thing.Chest | LOCKED | (randomKey(world) << KEY_SHIFT) : Thing.Chest
    const item = locked ? spareKey : step & 2 ? Item.Flashlight : 0
    chests[room] = ((randomBelow(world, CHEST_GOLD_SPREAD) + LEAST_CHEST_GOLD) << GOLD_SHIFT) | item
  } else sides[side] = hidingPlace(world, 0)
  return ++world.step === TRADERS + CHESTS + EASY_DECOYS + DECOYS_PER_LEVEL * world.difficulty
}

function placePlayers(world: World): void {
  const { people, memory: plan, lights } = world
  const first = randomBelow(world, SEATS)
  for (let who = FIRST_PLAYER, seat = 0; who < world.firstTrader; who += RECORD, seat++) {
    const room = CORNERS.charCodeAt(seat ^ first)
    people[who + Item.Gold] = START_GOLD
    people[who + Field.Room] = room
    people[who + Field.Facing] = room < COLUMNS ? Key.Down : Key.Up
    const lead = Math.max(0, plan[DEPTH + CORNERS.charCodeAt(first)] - plan[DEPTH + room])
    people[who + Field.Rest] = Math.min(START_REST + lead * REST_PER_DOOR, LONGEST_REST)
    lights[room] &= ~Light.Dark
  }
  lights[world.exit] |= Light.Daylight
  plan.set(Buffer.alloc(plan.length))
}

/** Builds a little more of the wing. After the last slice, the stage is Racing. */
export function buildSlice(world: World): void {
  const stage = world.stage
  const takeStep = [carveRoom, fitRoom, hideNextKey, furnishSide][stage]
  for (let left = STEPS_PER_SLICE.charCodeAt(stage); left > 0; left--) {
    if (!takeStep(world)) continue
    world.step = 0
    if (++world.stage === Stage.Racing) placePlayers(world)
    return
  }
}
