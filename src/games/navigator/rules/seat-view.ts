import { KEY_SHIFT, Light, LOCKED, ROOMS, roomBeyond, THING_BITS, Thing, turned } from "./house"
import { CHECKED, noteAt, WING_MEMORY } from "./memory"
import { canSee, playerBeyond, sideAhead, worthOf } from "./people"
import { Field, Hand, Item, Mode, NOBODY, type Table, TICKS_PER_SECOND, type World } from "./state"

export const NAME_LENGTH = 10
/** More is shown as this much, which is all that the screen has room for. */
export const MOST_GOLD = 9999

/** The bytes of a seat view: all that one player can see. A wide value takes two, the low one first. */
export enum View {
  // The scene.
  Heading = 0,
  Mode = 1,
  /** Light.Dark if the walls are not lit, and Light.Daylight if the door ahead is the exit's. */
  Light = 2,
  /** Like the next two: a Thing, SEARCHED, and if it is LOCKED its key. */
  Ahead = 3,
  Right = 4,
  Left = 5,
  /** While trading, a bit for each Item that the trader has. */
  Stock = 6,
  Hand = 7,
  /** 0 until the player's own is chosen. */
  FoeHand = 8,
  /** Wide, like the next. */
  Worth = 9,
  FoeWorth = 11,
  /** Differs between the players whose name may follow each other. */
  NameTag = 13,
  // The dashboard.
  /** Wide. */
  Gold = 14,
  /** The count of each Item but gold lies that far after this. */
  Items = 15,
  /** Within the wing. */
  Room = 22,
  /** From 0. Only a server's house has more than one. */
  Wing = 23,
  Facing = 24,
  // What changes while the scene stays.
  /** Wide. */
  SecondsLeft = 25,
  /** Ticks left for choosing a hand. */
  FightTimer = 27,
  /** 1 while another player is behind an open door. */
  Footsteps = 28,
  News = 29,
  NewsItem = 30,
  /** Wide. */
  NewsGold = 31,
  NewsCount = 33,
  /** Of the foe, the player ahead or the winner: up to NAME_LENGTH ASCII letters, and then zeros. */
  Name = 34,
  /** The player's memory of the present wing; see memory.ts. */
  Map = 45,
}

export const VIEW_BYTES = View.Map + WING_MEMORY
export const SEARCHED = 128

/** What the player faces: the first line of the status row. It begins as Thing does. */
export enum Heading {
  Wall,
  Door,
  Chest,
  Mirror,
  Painting,
  Trader,
  Searched,
  Exit,
  Dark,
  DarkWithSwitch,
  DarkWithFlashlight,
  LockedDoor,
  LockedChest,
  Unlockable,
  Poorer,
  Equal,
  Richer,
  Trading,
  Fighting,
  Choosing,
  Waiting,
  Escaped,
  Outrun,
  Beaten,
  TimeUp,
  // These are the handheld's own.
  Actions = 25,
  Inventory,
  Map,
  Building,
}

export function readWide(view: Buffer, at: View): number {
  return view[at] | (view[at + 1] << 8)
}

export function writeWide(view: Buffer, at: View, value: number): void {
  if (value > MOST_GOLD) value = MOST_GOLD
  view[at] = value & 255
  view[at + 1] = value >> 8
}

/** A side without the key that it hides or would take. */
function lookOf(world: World, side: number, note: number): number {
  const content = world.sides[side]
  return (content & LOCKED ? content : content & THING_BITS) | (note & (CHECKED << (side & 3)) ? SEARCHED : 0)
}

/** Writes the room as a navigating player sees it, and returns its heading. */
function writeRoom(world: World, who: number, view: Buffer, note: number): Heading {
  const people = world.people
  const side = sideAhead(people, who)
  const light = world.lights[side >> 2]
  view[View.Light] = light & Light.Dark
  if (!canSee(world, who)) {
    if (light & Light.Switch) return Heading.DarkWithSwitch
    return people[who + Item.Flashlight] ? Heading.DarkWithFlashlight : Heading.Dark
  }
  const ahead = lookOf(world, side, note)
  const thing = ahead & THING_BITS
  const exitAhead = thing === Thing.Door ? world.lights[roomBeyond(side)] & Light.Daylight : 0
  view[View.Light] |= exitAhead
  view[View.Ahead] = ahead
  view[View.Right] = lookOf(world, turned(side, 1), note)
  view[View.Left] = lookOf(world, turned(side, 3), note)

  if (ahead & LOCKED) {
    if (people[who + keyOf(ahead)]) return Heading.Unlockable
    return thing === Thing.Door ? Heading.LockedDoor : Heading.LockedChest
  }
  if (ahead & SEARCHED) return Heading.Searched
  const other = playerBeyond(world, side)
  if (!other) return exitAhead ? Heading.Exit : thing
  const lead = worthOf(people, other) - worthOf(people, who)
  return lead < 0 ? Heading.Poorer : lead > 0 ? Heading.Richer : Heading.Equal
}

/** The key that a locked side of a view takes. */
export function keyOf(look: number): number {
  return (look & ~SEARCHED) >> KEY_SHIFT
}

function writeFight(people: Table, who: number, foe: number, view: Buffer): Heading {
  const hand = people[who + Field.Hand]
  view[View.Hand] = hand
  writeWide(view, View.FoeWorth, worthOf(people, foe))
  if (hand === Hand.Choosing) {
    view[View.FightTimer] = people[Math.min(who, foe) + Field.FightTimer]
    return Heading.Choosing
  }
  view[View.FoeHand] = people[foe + Field.Hand]
  return Heading.Fighting
}

/** Writes the news and the clock. */
export function writeNews(world: World, who: number, view: Buffer): void {
  const people = world.people
  view[View.News] = people[who + Field.News]
  view[View.NewsItem] = people[who + Field.NewsItem]
  view[View.NewsCount] = people[who + Field.NewsCount]
  writeWide(view, View.SecondsLeft, Math.ceil(world.ticksLeft / TICKS_PER_SECOND))
  writeWide(view, View.NewsGold, people[who + Field.NewsGold])
}

/** Writes all of a person's view but the name, and returns whose name belongs there. */
export function writeView(world: World, who: number, view: Buffer): number {
  const people = world.people
  const mode = people[who + Field.Mode]
  const room = people[who + Field.Room]
  const place = room % ROOMS
  const map = noteAt(world, who, room) - place
  let named = people[who + Field.Partner]
  view.set(Buffer.alloc(View.Name))
  view.set(world.memory.slice(map, map + WING_MEMORY), View.Map)
  view[View.Mode] = mode
  view[View.Room] = place
  view[View.Facing] = people[who + Field.Facing]
  writeNews(world, who, view)
  writeWide(view, View.Gold, people[who + Item.Gold])
  writeWide(view, View.Worth, worthOf(people, who))
  for (let item = Item.FirstKey; item <= Item.Flashlight; item++) {
    view[View.Items + item] = people[who + item]
    if (mode === Mode.Trading) if (people[named + item]) view[View.Stock] |= 1 << item
  }
  let heading = Heading.Waiting
  if (mode === Mode.Fighting) heading = writeFight(people, who, named, view)
  else if (world.winner) {
    named = world.winner
    heading = named === who ? Heading.Escaped : Heading.Outrun
  } else if (mode === Mode.Finished && world.ticksLeft) heading = Heading.Beaten
  else {
    named = NOBODY
    if (mode === Mode.Finished) heading = Heading.TimeUp
    else if (mode !== Mode.Waiting) {
      for (let way = 0; way < 4; way++) if (playerBeyond(world, (room << 2) | way)) view[View.Footsteps] = 1
      heading = mode === Mode.Trading ? Heading.Trading : writeRoom(world, who, view, view[View.Map + place])
      if (view[View.Ahead]) named = playerBeyond(world, sideAhead(people, who))
    }
  }
  view[View.Heading] = heading
  return named
}
