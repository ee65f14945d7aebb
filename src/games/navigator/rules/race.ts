import { randomBelow } from "../../../shell/random"
import { endRace, runCommand } from "./commands"
import { tickFight } from "./fight"
import { SEATS } from "./house"
import { look } from "./memory"
import { markChanged, tell } from "./people"
import { decide } from "./rival"
import {
  Change,
  FIRST_PLAYER,
  Field,
  Hand,
  Mode,
  News,
  NOBODY,
  RECORD,
  Stage,
  TICKS_PER_SECOND,
  type World,
} from "./state"

/** For each difficulty, the fewest ticks between a rival's commands; it takes up to REST_SPREAD more. */
export const RIVAL_REST = "\x0d\x06\x03"
export const REST_SPREAD = 2
const HURRY_TICKS = 300

/** Starts the clock, once the builder has given each player a room. */
export function startRace(world: World): void {
  for (let who = FIRST_PLAYER; who < world.firstTrader; who += RECORD) {
    world.occupants[world.people[who + Field.Room]] = who
    world.people[who + Field.Mode] = Mode.Navigating
    world.remaining++
    look(world, who)
    tell(world, who, News.Start)
  }
}

/** Lets a rival that has rested give a command, if it has one to give. True if it did. */
function wakeRival(world: World, who: number): boolean {
  const people = world.people
  const mode = people[who + Field.Mode]
  if (mode === Mode.Finished) return false
  people[who + Field.Rest] = randomBelow(world, REST_SPREAD + 1) + RIVAL_REST.charCodeAt(world.difficulty)
  if (mode === Mode.Waiting) return false
  if (mode === Mode.Fighting && people[who + Field.Hand] !== Hand.Choosing) return false
  runCommand(world, who, decide(world, who))
  return true
}

export function tickRace(world: World): void {
  const people = world.people
  const firstRival = world.firstRival
  const left = world.ticksLeft - 1
  world.ticksLeft = left
  let nextThinker = firstRival
  for (let who = FIRST_PLAYER, end = world.firstTrader; who < end; who += RECORD) {
    const mode = people[who + Field.Mode]
    if (mode === Mode.Fighting) tickFight(world, who)
    if (who < firstRival) {
      if (left % TICKS_PER_SECOND === 0) markChanged(world, who, Change.News)
      if (left === HURRY_TICKS && mode) tell(world, who, News.Hurry)
    } else if (people[who + Field.Rest] > 1) people[who + Field.Rest]--
    // A handheld has time for one rival's thinking in a tick, so the others of its wing wait.
    else if (who >= nextThinker && wakeRival(world, who)) nextThinker = who + (SEATS - 1) * RECORD
  }
  if (!left && world.stage === Stage.Racing) endRace(world, NOBODY)
}
