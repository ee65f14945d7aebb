import { expect, test, vi } from "vitest"
import { LINGER_MS } from "../../server/navigator/contest"
import { dealFrom } from "../../server/navigator/race"
import { PING_MS, SEAT_KEPT_MS, SILENCE_MS, Tell } from "../../src/console/link/protocol"
import { SHOW_TICKS, SIZE_UP_TICKS } from "../../src/games/navigator/rules/fight"
import { KEY_SHIFT, setSide, Thing } from "../../src/games/navigator/rules/house"
import { Heading, VIEW_BYTES, View } from "../../src/games/navigator/rules/seat-view"
import { Command, Item, Mode, News, RACE_SECONDS, START_GOLD } from "../../src/games/navigator/rules/state"
import { createWorld, isRacing, TICK_MS, writeSeatView } from "../../src/games/navigator/rules/world"
import { Key } from "../../src/hardware/keys"
import { settle } from "../../tools/online/manual-clock"
import { repeatableSeeds } from "../../tools/online/seeds"
import { aroundMiddle, chest, house, MIDDLE } from "./houses"
import { choose, create, dial, give, people, race, screenOf, seen, sees, serve, shows, soon } from "./support"

const SIZE_UP_MS = SIZE_UP_TICKS * TICK_MS

async function racing(count, settings = {}) {
  const server = await serve(settings)
  const clients = await people(server, ...["Ann", "Bob", "Cy"].slice(0, count))
  await race(...clients)
  return [server, ...clients]
}

test("the first out wins, all learn who by name, and accounts keep games, wins and best times", async () => {
  const [server, ann, bob] = await racing(2)
  for (const [round, [winner, ms]] of [
    [bob, 4200],
    [bob, 6100],
    [ann, 3000],
  ].entries()) {
    if (round) await race(ann, bob)
    const loser = winner === ann ? bob : ann
    await server.pass(ms)
    await give(winner, Command.Act)
    await sees(winner, { heading: Heading.Escaped })
    await sees(loser, { heading: Heading.Outrun, name: winner.name })
    await server.pass(LINGER_MS)
    await shows(winner, `You won!\nTime\t0:0${(ms / 1000).toFixed(1)}`)
    await shows(loser, `${winner.name} won`)
    for (const client of [ann, bob]) await choose(client, "> Go on", `Last winner\t${winner.name}`)
  }
  await choose(bob, "My record", "Normal\t2 of 3 won\n  best time\t0:04.2")
  expect((await ann.browser.get("/players/bob")).words).toMatch(
    /Easy 0 0 - Normal 3 2 0:04.2 .* Normal, 2 players Ann 0:03.0/,
  )
  expect((await ann.browser.get("/leaderboard")).words).toMatch(
    /Games 1. Bob 2 3 2. Ann you 1 3 .* Normal Player Time 1. Ann you 0:03.0 2. Bob 0:04.2 /,
  )
})

test("of two people at one chest, only the first gets its gold", async () => {
  // Two in one room fight before anything else, so the second comes to the chest as the first walks off.
  const [, ann, bob] = await racing(2, { deal: house(aroundMiddle(), chest) })
  await give(ann, Command.Act, Command.TurnRight, Command.Act, Command.TurnLeft, Command.StepBack)
  await give(bob, Command.Act, Command.TurnLeft, Command.Act)
  expect(seen(ann).gold).toBe(START_GOLD + 9)
  expect(seen(bob)).toMatchObject({ room: MIDDLE, news: News.Nothing, gold: START_GOLD })
})

test("two who reach for one chest in the same instant must fight for it, and its gold is found once", async () => {
  const [server, ann, bob] = await racing(2, { deal: house(aroundMiddle(30, 20), chest) })
  await Promise.all([
    give(ann, Command.Act, Command.TurnRight, Command.Act),
    give(bob, Command.Act, Command.TurnLeft, Command.Act),
  ])
  await sees(ann, { mode: Mode.Fighting, name: "Bob" })
  await server.pass(SIZE_UP_MS)
  await give(ann, ...(seen(ann).facing === Key.Down ? [] : [Command.TurnRight]), Command.Act)
  expect(seen(ann).gold).toBe(30 + 20 + 9)
})

test.each(["locker", "walker"])("a door is locked as another goes through: the %s is first", async (first) => {
  const door = Thing.Door | (Item.FirstKey << KEY_SHIFT)
  const players = [
    { room: MIDDLE, facing: Key.Right, door, goods: { [Item.FirstKey]: 1 } },
    { room: MIDDLE + 1, facing: Key.Left },
  ]
  const [, locker, walker] = await racing(2, { deal: house(players) })
  const moves = [() => give(locker, Command.Lock), () => give(walker, Command.Act)]
  for (const move of first === "locker" ? moves : moves.reverse()) await move()
  if (first === "locker") {
    await sees(walker, { room: MIDDLE + 1, heading: Heading.LockedDoor, news: News.Needs })
    await sees(locker, { mode: Mode.Navigating, news: News.Locked })
  } else {
    await sees(walker, { room: MIDDLE, mode: Mode.Fighting, name: "Ann" })
    await sees(locker, { mode: Mode.Fighting, news: News.WhileFighting })
  }
})

test("of three in one room the third fights the winner, and the beaten can stay to learn who won", async () => {
  const [server, ann, bob, cy] = await racing(3, { deal: house(aroundMiddle(20, 30, 40)) })
  for (const client of [ann, bob, cy]) await give(client, Command.Act)
  await sees(ann, { mode: Mode.Fighting, name: "Bob" })
  await sees(cy, { mode: Mode.Waiting })
  await server.pass(SIZE_UP_MS)
  await sees(ann, { heading: Heading.Beaten, name: "Bob" })
  await sees(cy, { mode: Mode.Fighting, name: "Bob", gold: 50 })
  await server.pass(LINGER_MS)
  await shows(ann, "You are out\nBeaten by Bob")
  await sees(cy, { mode: Mode.Navigating, gold: 90 })

  ann.hangUp()
  const again = dial(server, { secret: ann.secret })
  await shows(again, "Beaten by Bob")
  await server.pass(RACE_SECONDS * 1000)
  for (const client of [again, bob, cy]) await shows(client, "No one won\nTime\t5:00.0")
})

test("a tie between people goes to rock, paper, scissors, and no byte gives the other's hand away", async () => {
  const [server, ann, bob] = await racing(2, { deal: house(aroundMiddle()) })
  for (const client of [ann, bob]) await give(client, Command.Act)
  await server.pass(SIZE_UP_MS)
  await sees(bob, { heading: Heading.Choosing })
  const before = Buffer.from(bob.view)
  await give(ann, Command.Paper)
  await settle()
  expect(bob.view).toEqual(before)
  await give(bob, Command.Rock)
  expect(bob.view[View.FoeHand]).toBe(Command.Paper)
  await server.pass(SHOW_TICKS * TICK_MS)
  await sees(bob, { heading: Heading.Beaten, name: "Ann" })
})

test("the race goes on when its creator leaves, whose gold is shared and who still learns who won", async () => {
  const [server, ann, bob, cy] = await racing(3)
  ann.leave()
  await shows(ann, "Online")
  for (const client of [bob, cy]) await sees(client, { gold: START_GOLD * 1.5 })
  ann.command(Command.Act)
  await server.pass(1000)
  await give(cy, Command.Act)
  await server.pass(LINGER_MS)
  await shows(bob, "Cy won")
  await shows(ann, "Last winner\tCy")
  await choose(ann, "My record", "Normal\t0 of 1 won")
})

test("a player who drops out and is back within 30 s is in the same room, and no secret is written", async () => {
  const [server, ann, bob] = await racing(2, { deal: house(aroundMiddle()) })
  await give(ann, Command.Act, Command.TurnLeft)
  ann.hangUp()
  await server.pass(SEAT_KEPT_MS - 1000)
  const again = dial(server, { over: "ws", secret: ann.secret })
  await shows(again, "A race")
  expect(seen(again)).toMatchObject({ room: MIDDLE, facing: Key.Up, secondsLeft: RACE_SECONDS - 29 })
  expect(again.secret).toBe(ann.secret)
  await server.pass(5000)
  await give(again, Command.TurnLeft)
  expect([seen(again).facing, seen(bob).gold]).toEqual([Key.Left, START_GOLD])
})

test("a link that goes dead without closing is noticed, and after 30 s more the seat is lost", async () => {
  const [server, ann, bob] = await racing(2)
  ann.onFrame = () => false
  await server.pass(PING_MS + SILENCE_MS + SEAT_KEPT_MS - 1000)
  expect([ann.isClosed, seen(bob).gold]).toEqual([true, START_GOLD])
  await server.pass(2000)
  await sees(bob, { gold: 2 * START_GOLD })
  await shows(dial(server, { secret: ann.secret }), "You lost your seat")
})

test("a player who was away when the race ended is told its result, once", async () => {
  const [server, ann, bob] = await racing(2)
  ann.hangUp()
  await give(bob, Command.Act)
  await server.pass(LINGER_MS)
  for (const words of ["Bob won", "Last winner\tBob"]) await shows(dial(server, { secret: ann.secret }), words)
})

test("a computer rival can win, and has a name that no account can have", async () => {
  const server = await serve()
  const [ann] = await people(server, "Ann")
  await create(ann)
  await choose(ann, "Computer rivals", "rivals\t1")
  await choose(ann, "Start", "A race")
  await server.pass(30_000)
  await shows(ann, "Rival 1 won")
})

test("a race that all have left ends, and leaves no timer behind", async () => {
  const server = await serve()
  const [ann, bob] = await people(server, "Ann", "Bob")
  await server.pass(1000)
  const timers = server.clock.pending
  await race(ann, bob)
  for (const client of [ann, bob]) client.leave()
  await server.pass(LINGER_MS + 1000)
  await shows(ann, "Last winner\tno one")
  expect(server.clock.pending).toBe(timers)
})

test("in a real house, each handheld holds its own seat's view byte for byte, and is sent only what changed", async () => {
  const world = createWorld(5, 1, 3, 0)
  const [server, ...clients] = await racing(3, { deal: () => world, limits: { frameBurst: 1e6 } })
  const view = Buffer.alloc(VIEW_BYTES)
  const rooms = new Set()
  let bytes = 0
  let commands = 0
  for (const client of clients) client.onFrame = (_, body) => (bytes += 2 + body.length)
  for (let step = 0; step < 60; step++) {
    const racers = clients.filter((client) => client.view)
    const walk = [Command.Act, Command.Act, step % 3 ? Command.TurnLeft : Command.TurnRight]
    await Promise.all(racers.map((client) => give(client, ...walk)))
    commands += racers.length * walk.length
    await server.pass(TICK_MS)
    for (const client of clients.filter((each, seat) => each.view && isRacing(world, seat))) {
      writeSeatView(world, clients.indexOf(client), view, ["Ann", "Bob", "Cy"])
      await soon(() => expect(client.view.subarray(0, VIEW_BYTES)).toEqual(view))
      rooms.add(seen(client).room)
    }
  }
  expect(rooms.size).toBeAbove(5)
  expect(bytes / commands).toBeBelow(VIEW_BYTES / 4)
})

test("what a player is sent does not depend on what is hidden, or on what others do out of sight", async () => {
  const streams = []
  for (const [hidden, move] of [
    [1, Command.TurnLeft],
    [2, Command.Inventory],
  ]) {
    const players = [
      { room: 10, facing: Key.Up },
      { room: 30 + hidden, facing: Key.Up, goods: { [hidden]: 1 } },
    ]
    const hide = (world) => setSide(world.sides, 4 * 10 + Key.Up, Thing.Mirror | (hidden << KEY_SHIFT))
    const server = await serve({ deal: house(players, hide) })
    const [ann, bob] = await people(server, "Ann", "Bob")
    const frames = []
    ann.onFrame = (kind, body) => kind < Tell.Race || frames.push([kind, ...body])
    await race(ann, bob)
    await give(bob, ...Array(hidden).fill(move))
    await server.pass(1500)
    await give(ann, Command.TurnLeft)
    streams.push(frames)
  }
  expect(streams[0].length).toBeAbove(5)
  expect(streams[0]).toEqual(streams[1])
})

test("a command moves only its sender's seat, and every byte is answered", async () => {
  const [, ann, bob] = await racing(2, {
    deal: house(aroundMiddle().map(({ door, ...rest }) => rest)),
    limits: { frameBurst: 1000 },
  })
  const before = Buffer.from(bob.view)
  await give(ann, ...Array(255).keys())
  await give(ann, 255)
  expect(bob.view).toEqual(before)
  expect(seen(ann).gold).toBe(START_GOLD)
})

test("nobody hears of a result before it is stored, and storing is tried again", async () => {
  const [server, ann, bob] = await racing(2)
  vi.spyOn(server.services.races, "finish").mockRejectedValueOnce(new Error("disk full"))
  ann.command(Command.Act)
  await server.pass(1000)
  expect(server.faults.splice(0)).toEqual([new Error("disk full")])
  expect(seen(bob).mode).toBe(Mode.Navigating)
  await server.pass(1000 + LINGER_MS)
  await shows(bob, "Ann won")
  expect((await bob.browser.get("/players/Ann")).words).toContain("Normal 1 1")
})

test("a result that cannot be stored says so", async () => {
  const [server, ann] = await racing(2)
  vi.spyOn(server.services.races, "finish").mockRejectedValue(new Error("disk full"))
  ann.command(Command.Act)
  await server.pass(15_000)
  await shows(ann, /You won.*not saved/s)
  expect(server.faults.splice(0).length).toBeAbove(1)
  vi.restoreAllMocks()
  await server.pass(2000)
  expect((await ann.browser.get("/players/Ann")).words).toContain("Normal 1 1")
})

test("a fault in one race ends that race alone", async () => {
  const worlds = []
  const deal = dealFrom(repeatableSeeds())
  const server = await serve({ deal: (...setup) => worlds[worlds.push(deal(...setup)) - 1] })
  const [ann, bob, cy, di] = await people(server, "Ann", "Bob", "Cy", "Di")
  await race(ann, bob)
  await race(cy, di)
  worlds[0].people = undefined
  await server.pass(1000)
  await shows(bob, "The server had a fault")
  expect(server.faults.splice(0)).toHaveLength(1)
  expect(screenOf(di)).toBe("A race")
  await sees(cy, { secondsLeft: RACE_SECONDS - 1 })
})
