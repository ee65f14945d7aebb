// A race of any size, as a server runs it. The firmware imports nothing from this file.
//
//   const world = createWorld(seed, difficulty, people, rivals)
//   perform(world, seat, command)                   // for each byte that a person sends
//   tick(world)                                     // every TICK_MS
//   leave(world, seat)
//   for (const seat of takeChangedSeats(world)) {   // after each of those four
//     writeSeatView(world, seat, view, names)       // into VIEW_BYTES; send what differs from last time
//   }
//   resultOf(world)                                 // undefined until the race is over
//
// Seats count from 0: first the people, then the computer rivals.

import { Key } from "../../../hardware/keys"
import { buildSlice, planWing } from "./build"
import { endRace, runCommand } from "./commands"
import { defeat, knockOut } from "./fight"
import { COLUMNS, ROOMS, SEATS, setSide, Thing, TRADERS } from "./house"
import { WING_MEMORY } from "./memory"
import { startRace, tickRace } from "./race"
import { NAME_LENGTH, View, writeView } from "./seat-view"
import {
  Command,
  FIRST_PLAYER,
  Field,
  GOODS,
  ITEM_BITS,
  Item,
  Mode,
  NOBODY,
  RACE_TICKS,
  RECORD,
  Stage,
  TICKS_PER_SECOND,
  type World,
} from "./state"

export { NAME_LENGTH, VIEW_BYTES } from "./seat-view"
export { TICK_MS, type World } from "./state"

export const DIFFICULTY_LEVELS = 3
const DOORS_BETWEEN_WINGS = 2
/** More of one item is shown as this many. */
const MOST_ITEMS = 99

export interface Result {
  /** The seat, or undefined if the time ran out or everyone left. */
  winner: number | undefined
  /** How long the race took, by the clock on the screen. */
  seconds: number
}

export function recordOf(seat: number): number {
  return FIRST_PLAYER + seat * RECORD
}

function seatOf(who: number): number {
  return (who - FIRST_PLAYER) / RECORD
}

function checkRange(name: string, value: number, least: number, most: number): void {
  if (value !== (value | 0) || value < least || value > most) {
    throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${value}`)
  }
}

function personAt(world: World, seat: number): number {
  checkRange("A person's seat", seat, 0, seatOf(world.firstRival) - 1)
  return recordOf(seat)
}

function zeros(length: number): number[] {
  const table: number[] = []
  while (table.length < length) table.push(0)
  return table
}

/** Opens doors to the wing in the north, where both have a bare wall. False if there is no such place. */
function joinToNorth(world: World, firstRoom: number): boolean {
  let doors = 0
  // Not in the corners, where the players start, and from both ends inwards.
  for (const column of [2, 6, 1, 7, 3, 5, 4]) {
    const side = 4 * (firstRoom + column) + Key.Up
    const back = 4 * (firstRoom + column - COLUMNS) + Key.Down
    if (doors === DOORS_BETWEEN_WINGS) continue
    if (world.sides[side] !== Thing.Wall) continue
    if (world.sides[back] !== Thing.Wall) continue
    setSide(world.sides, side, Thing.Door)
    doors++
  }
  return doors > 0
}

function hasBareSouthWall(wing: World): boolean {
  for (let room = ROOMS - COLUMNS + 1; room < ROOMS - 1; room++) {
    if (wing.sides[4 * room + Key.Down] === Thing.Wall) return true
  }
  return false
}

/** Builds a wing for some seats as a handheld would, and copies it in. False if it cannot be joined to the others. */
function addWing(world: World, number: number, firstSeat: number, players: number): boolean {
  const wing = planWing(world.seed, world.difficulty, players)
  while (wing.stage !== Stage.Racing) buildSlice(wing)
  world.seed = wing.seed
  const firstRoom = number * ROOMS
  world.sides.set(wing.sides, 4 * firstRoom)
  world.lights.set(wing.lights, firstRoom)
  world.chests.set(wing.chests, firstRoom)
  for (let at = 0; at < players * RECORD; at++) world.people[recordOf(firstSeat) + at] = wing.people[FIRST_PLAYER + at]
  for (let seat = 0; seat < players; seat++) world.people[recordOf(firstSeat + seat) + Field.Room] += firstRoom
  const traders = world.firstTrader + number * TRADERS * GOODS
  for (let at = 0; at < TRADERS * GOODS; at++) world.people[traders + at] = wing.people[wing.firstTrader + at]
  const isLast = firstRoom + ROOMS === world.lights.length
  return (isLast || hasBareSouthWall(wing)) && (number === 0 || joinToNorth(world, firstRoom))
}

/** Each player remembers the whole house, so memory grows with the square of the players: 27 MB at this many. */
export const MOST_PLAYERS = 1000

/** A race that begins now, in a house with a wing for every four players. `difficulty` counts from 0. */
export function createWorld(seed: number, difficulty: number, people: number, rivals: number): World {
  checkRange("The difficulty", difficulty, 0, DIFFICULTY_LEVELS - 1)
  checkRange("The number of people", people, 1, MOST_PLAYERS)
  checkRange("The number of rivals", rivals, 0, MOST_PLAYERS - people)
  const players = people + rivals
  const wings = Math.ceil(players / SEATS)
  const world: World = {
    people: zeros(recordOf(players) + wings * TRADERS * GOODS),
    sides: Buffer.alloc(4 * wings * ROOMS),
    lights: Buffer.alloc(wings * ROOMS),
    occupants: zeros(wings * ROOMS),
    memory: Buffer.alloc(players * wings * WING_MEMORY),
    chests: Buffer.alloc(wings * ROOMS),
    firstRival: recordOf(people),
    firstTrader: recordOf(players),
    remaining: 0,
    winner: NOBODY,
    ticksLeft: RACE_TICKS,
    seed: seed | 0,
    difficulty,
    stage: Stage.Racing,
    step: 0,
    exit: 0,
    changed: [],
  }
  for (let wing = 0; wing < wings; ) {
    const firstSeat = Math.ceil((wing * players) / wings)
    if (addWing(world, wing, firstSeat, Math.ceil(((wing + 1) * players) / wings) - firstSeat)) wing++
  }
  startRace(world)
  return world
}

function isCommand(byte: number): boolean {
  const deal = byte & ~ITEM_BITS
  const item = byte & ITEM_BITS
  if (deal !== Command.Buy && deal !== Command.Sell) return byte <= Command.Leave
  return item >= Item.FirstKey && item <= Item.Flashlight
}

/** A person's command. Any byte will do: one that is no command, or is out of place, only gives a hint. */
export function perform(world: World, seat: number, command: number): void {
  checkRange("A command", command, 0, 255)
  runCommand(world, personAt(world, seat), isCommand(command) ? command : Command.Unknown)
}

/** Moves the clock, the fights and the computer rivals on by TICK_MS. */
export function tick(world: World): void {
  if (world.stage === Stage.Racing) tickRace(world)
}

function stepOutOfLine(world: World, who: number): void {
  const { people, occupants } = world
  const room = people[who + Field.Room]
  let before = occupants[room]
  if (before === who) occupants[room] = NOBODY
  else {
    while (people[before + Field.Next] !== who) before = people[before + Field.Next]
    people[before + Field.Next] = people[who + Field.Next]
  }
}

/** Puts a person out of the race, whose gold is shared. To leave a fight is to lose it. */
export function leave(world: World, seat: number): void {
  const who = personAt(world, seat)
  const people = world.people
  const mode = people[who + Field.Mode]
  if (mode === Mode.Fighting) defeat(world, people[who + Field.Partner], who)
  else if (mode !== Mode.Finished) {
    // Nobody has beaten them.
    people[who + Field.Partner] = NOBODY
    stepOutOfLine(world, who)
    knockOut(world, who)
    if (!world.remaining) endRace(world, NOBODY)
  }
}

/** Whether a person is still in the race. The world goes on while anyone is, even if only computer rivals. */
export function isRacing(world: World, seat: number): boolean {
  return world.people[personAt(world, seat) + Field.Mode] !== Mode.Finished
}

/** The people whose views may have changed since the last call, each once. At first, all. */
export function takeChangedSeats(world: World): number[] {
  const changed = world.changed ?? []
  world.changed = []
  for (const who of changed) world.people[who + Field.Changed] = 0
  return changed.map(seatOf)
}

export function resultOf(world: World): Result | undefined {
  if (world.stage !== Stage.Over) return undefined
  const seconds = Math.floor((RACE_TICKS - world.ticksLeft) / TICKS_PER_SECOND)
  return { winner: world.winner ? seatOf(world.winner) : undefined, seconds }
}

/**
 * Writes all that a person can see, and nothing more, over the VIEW_BYTES of `view`. `names` is by seat, and
 * a seat without one is "Rival". A name is cut to NAME_LENGTH, and what is not printable ASCII becomes "?".
 */
export function writeSeatView(world: World, seat: number, view: Buffer, names: string[]): void {
  const who = personAt(world, seat)
  const named = writeView(world, who, view)
  for (let item = Item.FirstKey; item <= Item.Flashlight; item++) {
    view[View.Items + item] = Math.min(world.people[who + item], MOST_ITEMS)
  }
  const name = named ? (names[seatOf(named)] || "Rival").slice(0, NAME_LENGTH) : ""
  view[View.Wing] = Math.floor(world.people[who + Field.Room] / ROOMS)
  if (named) view[View.NameTag] = 1 + (seatOf(named) % 255)
  for (let at = 0; at <= NAME_LENGTH; at++) {
    const code = at < name.length ? name.charCodeAt(at) : 0
    view[View.Name + at] = at >= name.length || (code >= 32 && code < 127) ? code : "?".charCodeAt(0)
  }
}
