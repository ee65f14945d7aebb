import { randomBelow } from "../../../shell/random"
import { alertNeighbours, give, markChanged, tell, worthOf } from "./people"
import { Change, Command, FIRST_PLAYER, Field, Hand, Item, Mode, News, RECORD, type World } from "./state"

/** Long enough to read who is worth more, and to stop pressing keys that would now choose a hand. */
export const SIZE_UP_TICKS = 20
export const CHOOSE_TICKS = 70
export const SHOW_TICKS = 12
const HANDS = 3

export function setMode(world: World, who: number, mode: Mode): void {
  world.people[who + Field.Mode] = mode
  markChanged(world, who, Change.Sight)
}

function openRound(world: World, who: number, foe: number, hand: Hand, news: News): void {
  const people = world.people
  for (const each of [who, foe]) {
    setMode(world, each, Mode.Fighting)
    people[each + Field.Partner] = each === who ? foe : who
    people[each + Field.Hand] = hand
    // A rival that has not set off yet must not keep its foe waiting.
    people[each + Field.Rest] = 0
    people[each + Field.FightTimer] = hand === Hand.Choosing ? CHOOSE_TICKS : SIZE_UP_TICKS
    tell(world, each, news)
  }
}

/** Puts a player into a room, to fight whoever is there or to wait for the winner of their fight. */
export function enter(world: World, who: number, room: number): void {
  const { people, occupants } = world
  const first = occupants[room]
  people[who + Field.Room] = room
  alertNeighbours(world, room)
  if (!first) {
    occupants[room] = who
    return
  }
  let last = first
  while (people[last + Field.Next]) last = people[last + Field.Next]
  people[last + Field.Next] = who
  if (last === first) openRound(world, first, who, Hand.SizingUp, News.Fight)
  else setMode(world, who, Mode.Waiting)
}

/** Takes a player out of the race, and shares the gold evenly among all who remain. */
export function knockOut(world: World, loser: number): void {
  const people = world.people
  setMode(world, loser, Mode.Finished)
  tell(world, loser, News.None)
  alertNeighbours(world, people[loser + Field.Room])
  world.remaining--
  const share = Math.floor(people[loser + Item.Gold] / world.remaining)
  for (let who = FIRST_PLAYER; share && who < world.firstTrader; who += RECORD) {
    if (!people[who + Field.Mode]) continue
    give(people, loser, who, Item.Gold, share)
    markChanged(world, who, Change.Sight)
    if (who < world.firstRival) tell(world, who, News.Share, 0, share)
  }
}

export function defeat(world: World, winner: number, loser: number): void {
  const people = world.people
  const goldBefore = people[winner + Item.Gold]
  const room = people[winner + Field.Room]
  const cameSecond = world.occupants[room] === winner ? loser : winner
  const challenger = people[cameSecond + Field.Next]
  world.occupants[room] = winner
  people[winner + Field.Next] = challenger
  knockOut(world, loser)
  // The winner takes the items, and the coins that would not divide.
  for (let item = Item.Gold; item <= Item.Flashlight; item++) {
    const count = people[loser + item]
    if (count) give(people, loser, winner, item, count)
  }
  setMode(world, winner, Mode.Navigating)
  tell(world, winner, News.Victory, 0, people[winner + Item.Gold] - goldBefore)
  if (challenger) openRound(world, winner, challenger, Hand.SizingUp, News.Fight)
}

export function randomHand(world: World): Command {
  return Command.Rock + randomBelow(world, HANDS)
}

export function chooseHand(world: World, who: number, hand: Command): void {
  const people = world.people
  const foe = people[who + Field.Partner]
  if (people[who + Field.Hand] !== Hand.Choosing) {
    tell(world, who, News.WhileFighting)
    return
  }
  people[who + Field.Hand] = hand
  tell(world, who, News.Chosen)
  if (people[foe + Field.Hand] !== Hand.Choosing) people[Math.min(who, foe) + Field.FightTimer] = SHOW_TICKS
  markChanged(world, who, Change.Sight)
  markChanged(world, foe, Change.Sight)
}

/** A tick of a fight, which the first of its two fighters runs for both. */
export function tickFight(world: World, who: number): void {
  const people = world.people
  const foe = people[who + Field.Partner]
  const mine = people[who + Field.Hand]
  // The time left for choosing is on show.
  if (mine === Hand.Choosing) markChanged(world, who, Change.Sight)
  if (foe < who) return
  if (--people[who + Field.FightTimer]) return
  const theirs = people[foe + Field.Hand]
  if (mine === Hand.Choosing || theirs === Hand.Choosing) {
    if (mine === Hand.Choosing) chooseHand(world, who, randomHand(world))
    if (theirs === Hand.Choosing) chooseHand(world, foe, randomHand(world))
    return
  }
  const sizingUp = mine === Hand.SizingUp
  let lead = worthOf(people, who) - worthOf(people, foe)
  if (!sizingUp) {
    lead = mine - theirs
    // Each hand beats the one before it, but rock, the first, beats scissors.
    if (Math.abs(lead) > 1) lead = -lead
  }
  if (lead > 0) defeat(world, who, foe)
  else if (lead < 0) defeat(world, foe, who)
  else openRound(world, who, foe, Hand.Choosing, sizingUp ? News.Tie : News.Draw)
}
