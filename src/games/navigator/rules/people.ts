import { Light, PASSAGE_BITS, roomBeyond, Thing } from "./house"
import { Change, Field, Item, type News, NOBODY, type Table, type World } from "./state"

export const KEY_PRICE = 10
export const FLASHLIGHT_PRICE = 2

export function priceOf(item: Item): number {
  return item === Item.Flashlight ? FLASHLIGHT_PRICE : KEY_PRICE
}

/** Gold plus the value of all items. */
export function worthOf(people: Table, who: number): number {
  let keys = 0
  for (let key = Item.FirstKey; key < Item.Flashlight; key++) keys += people[who + key]
  return people[who + Item.Gold] + keys * KEY_PRICE + people[who + Item.Flashlight] * FLASHLIGHT_PRICE
}

/** Nothing changes hands in any other way, so trades and fights neither make nor lose anything. */
export function give(people: Table, from: number, to: number, item: Item, count: number): void {
  people[from + item] -= count
  people[to + item] += count
}

export function sideAhead(people: Table, who: number): number {
  return (people[who + Field.Room] << 2) | people[who + Field.Facing]
}

export function canSee(world: World, who: number): boolean {
  const people = world.people
  return !(world.lights[people[who + Field.Room]] & Light.Dark) || people[who + Field.Beam] !== 0
}

/** Notes that a person's view has to be written again. Rivals have none. */
export function markChanged(world: World, who: number, change: Change): void {
  if (who >= world.firstRival) return
  const people = world.people
  if (!people[who + Field.Changed] && world.changed) world.changed.push(who)
  people[who + Field.Changed] |= change
}

export function tell(world: World, who: number, news: News, item?: number, gold?: number): void {
  const people = world.people
  people[who + Field.News] = news
  people[who + Field.NewsItem] = item ?? 0
  people[who + Field.NewsGold] = gold ?? 0
  people[who + Field.NewsCount] = (people[who + Field.NewsCount] + 1) & 255
  markChanged(world, who, Change.News)
}

/** The first player in the room behind an open door, or NOBODY. */
export function playerBeyond(world: World, side: number): number {
  return (world.sides[side] & PASSAGE_BITS) === Thing.Door ? world.occupants[roomBeyond(side)] : NOBODY
}

/** Those next door hear who is in a room, and can tell who is richer. */
export function alertNeighbours(world: World, room: number): void {
  const sides = world.sides
  for (let side = room << 2, end = side + 4; side < end; side += 1) {
    if ((sides[side] & PASSAGE_BITS) !== Thing.Door) continue
    const neighbour = world.occupants[roomBeyond(side)]
    if (neighbour) markChanged(world, neighbour, Change.Sight)
  }
}
