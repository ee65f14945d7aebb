import { expect, test } from "vitest"
import { BEAT_MS } from "../../server/cluster/cluster"
import { REFRESH_MS } from "../../server/lobby/screen"
import { LINGER_MS } from "../../server/navigator/contest"
import { SIZE_UP_TICKS } from "../../src/games/navigator/rules/fight"
import { Command } from "../../src/games/navigator/rules/state"
import { TICK_MS } from "../../src/games/navigator/rules/world"
import { aroundMiddle, house } from "./houses"
import { choose, create, dial, give, joinGame, people, race, serve, shows, soon } from "./support"

test("a race is not offered while its only player is away", async () => {
  const server = await serve()
  const [ann, bob] = await people(server, "Ann", "Bob")
  await create(ann)
  await server.pass(BEAT_MS)
  await shows(bob, "1 open")
  ann.hangUp()
  await server.pass(2 * BEAT_MS)
  await shows(bob, "0 open")
  await shows(dial(server, { secret: ann.secret }), "Start\n")
  await server.pass(2 * BEAT_MS)
  await shows(bob, "1 open")
})

test("when the host closes the page, the next player can start at once", async () => {
  const server = await serve()
  const [ann, bob, cy] = await people(server, "Ann", "Bob", "Cy")
  await create(ann)
  for (const guest of [bob, cy]) await joinGame(guest, ann)
  ann.hangUp()
  await shows(bob, "Start\n")
  await server.pass(REFRESH_MS)
  await shows(cy, "Bob will start")
  await choose(bob, "Start", "A race")
})

test("Start with one player says what is missing, until the host goes back or someone joins", async () => {
  const server = await serve()
  const [ann, bob] = await people(server, "Ann", "Bob")
  await create(ann)
  await choose(ann, "Start", /A race needs two.*computer rival/s)
  await choose(ann, "< Back", "Start\n")
  await choose(ann, "Start", "needs two")
  await joinGame(bob, ann)
  await shows(ann, /2 players.*Start\n/s)
})

const hasLeft = async ({ services }, { name }) => {
  const { id } = await services.accounts.named(name)
  return (await services.races.latest(id, 1))[0]?.hasLeft
}

test("a race is stored as left for those who walked out of it, even the last, but not for one who was beaten", async () => {
  const server = await serve({ deal: house(aroundMiddle(20, 30, 40)) })
  const racers = await people(server, "Ann", "Bob", "Cy")
  const [ann, bob] = racers
  await race(...racers)
  for (const fighter of [ann, bob]) await give(fighter, Command.Act)
  await server.pass(SIZE_UP_TICKS * TICK_MS + LINGER_MS)
  await shows(ann, "Beaten by Bob")
  for (const racer of racers) {
    racer.leave()
    await shows(racer, "Online")
  }
  await soon(async () =>
    expect(await Promise.all(racers.map((each) => hasLeft(server, each)))).toEqual([false, true, true]),
  )
})
