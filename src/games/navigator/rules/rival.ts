import { randomBelow } from "../../../shell/random"
import { randomHand } from "./fight"
import { isOuterWall, KEY_SHIFT, Light, LOCKED, ROOMS, roomBeyond, THING_BITS, Thing } from "./house"
import { CHECKED, GUESS, noteAt, SEEN } from "./memory"
import { canSee, priceOf, sideAhead } from "./people"
import { Command, Field, Item, Mode, News, type Table, type World } from "./state"

// A rival reads only its own record, notes and guesses, and the sides of its room that it has seen.
// It checks all that it finds, then takes the door with the lowest guess behind it, and raises its
// guess for the room that it leaves. So it drains out of dead ends without searching a map.
// It keeps to its wing. In its notes, a CHECKED door is one that would not let it through when last tried.

/** The ranks of a side, besides a door's guess. The lowest is chosen. */
const EXIT = -2
const WORTH_A_LOOK = -1
const USELESS = 255
const BEHIND = 2

function shop(people: Table, who: number): Command {
  const trader = people[who + Field.Partner]
  for (let item = Item.FirstKey; item <= Item.Flashlight; item++) {
    if (people[trader + item] && !people[who + item] && people[who + Item.Gold] >= priceOf(item)) {
      return Command.Buy + item
    }
  }
  return Command.Leave
}

/** Brings the note of this room up to date with the sides in view, and returns it. */
function noteObstacles(world: World, who: number, at: number, sees: boolean): number {
  const { people, sides } = world
  const facing = people[who + Field.Facing]
  const north = people[who + Field.Room] << 2
  let note = world.memory[at]
  if (people[who + Field.News] === News.Groped) note |= CHECKED << facing
  for (let way = 0, ways = sees ? 4 : 0; way < ways; way += 1) {
    const content = sides[north | way]
    if ((content & THING_BITS) !== Thing.Door) continue
    if (way === (facing ^ BEHIND)) continue
    if (content & LOCKED && !people[who + (content >> KEY_SHIFT)]) note |= CHECKED << way
    else note &= ~(CHECKED << way)
  }
  world.memory[at] = note
  return note
}

/** `note` is shifted so that its lowest bits are those of this side; `at` is where it lies. */
function rank(world: World, who: number, side: number, at: number, note: number, sees: boolean): number {
  const seen = note & SEEN
  // In the dark, any side may be a door.
  let content: number = Thing.Door
  if (seen) content = world.sides[side]
  else if (sees) return WORTH_A_LOOK
  const thing = content & THING_BITS
  if (thing === Thing.Wall) return USELESS
  const key = content >> KEY_SHIFT
  const hasKey = !key || world.people[who + key]
  if (thing === Thing.Door) {
    if (isOuterWall(side)) return USELESS
    if (note & CHECKED && !(sees && hasKey)) return USELESS
    const next = roomBeyond(side)
    if (seen && world.lights[next] & Light.Daylight) return EXIT
    const nextAt = at + next - (side >> 2)
    if (!world.memory[nextAt]) return 0
    return world.memory[nextAt + GUESS] + 1
  }
  if (!sees) return USELESS
  if (note & CHECKED) return USELESS
  return thing !== Thing.Chest || hasKey ? WORTH_A_LOOK : USELESS
}

function explore(world: World, who: number, at: number): Command {
  const people = world.people
  const ahead = sideAhead(people, who)
  const room = ahead >> 2
  const sees = canSee(world, who)
  if (!sees) {
    if (people[who + Item.Flashlight]) return Command.Flashlight
    // A switch is felt by the door.
    if (world.lights[room] & Light.Switch) return Command.Switch
  }
  const news = people[who + Field.News]
  // What it has just gained may open a door that it gave up on.
  if (news === News.Found || news === News.Bought) world.memory.set(Buffer.alloc(ROOMS), at - (room % ROOMS) + GUESS)

  const note = noteObstacles(world, who, at, sees)
  let best = USELESS
  let bestTurn = 1
  // Among equals it goes straight on, and turns round last.
  const hand = randomBelow(world, 2) ? 1 : 3
  const turns = [0, hand, hand ^ BEHIND, BEHIND]
  for (let nth = 0; nth < 4; nth += 1) {
    const turn = turns[nth]
    const way = (ahead + turn) & 3
    const value = rank(world, who, (room << 2) | way, at, note >> way, sees)
    if (value >= best) continue
    best = value
    bestTurn = turn
  }
  if (bestTurn) return bestTurn === 3 ? Command.TurnLeft : Command.TurnRight
  if (best >= 0) world.memory[at + GUESS] = Math.min(best, USELESS - 2)
  return Command.Act
}

/** The next command of a rival that is navigating, trading, or has a hand to choose. */
export function decide(world: World, who: number): Command {
  const people = world.people
  const mode = people[who + Field.Mode]
  if (mode === Mode.Fighting) return randomHand(world)
  const at = noteAt(world, who, people[who + Field.Room])
  if (mode === Mode.Navigating) return explore(world, who, at)
  // One visit to each trader is enough.
  world.memory[at] |= CHECKED << people[who + Field.Facing]
  return shop(people, who)
}
