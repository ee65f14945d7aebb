import { copyFileSync, readFileSync, rmSync } from "node:fs"
import { join } from "node:path"
import { afterAll, expect, onTestFinished, test } from "vitest"
import { frame } from "../../server/net/frames"
import { ACTION_SHIFT, Ask, Ending, Note } from "../../src/console/link/protocol"
import { Heading } from "../../src/games/navigator/rules/seat-view"
import { Command, START_GOLD } from "../../src/games/navigator/rules/state"
import { Key } from "../../src/hardware/keys"
import { Action } from "../../src/shell/input"
import { cli, scratch } from "../support/cli"
import { sample } from "../support/samples"
import { startPostgres, startRedis } from "./daemons"
import { beginRound, endRound, Maker, maker, tapper } from "./makers"
import {
  Browser,
  choose,
  closes,
  codeOn,
  create,
  dial,
  gameOf,
  give,
  instance,
  PASSWORD,
  people,
  person,
  race,
  seen,
  sees,
  serve,
  shows,
  signUp,
  soon,
} from "./support"

const postgres = await startPostgres()
afterAll(() => postgres.remove())

/** Two processes, started at once on an empty database. */
async function pair() {
  const redis = await startRedis()
  onTestFinished(redis.stop)
  const settings = { postgres: postgres.newDatabase(), redis: redis.url }
  return [...(await Promise.all([instance(settings), instance(settings)])), redis]
}

test("players on two instances meet in one game, and both instances keep its result", async () => {
  const [one, two] = await pair()
  const ann = await person(one, "Ann")
  const bob = await person(two, "Bob", { over: "ws" })
  for (const round of [1, 2]) {
    await race(ann, bob)
    await give(bob, Command.TurnLeft)
    await sees(bob, { facing: Key.Left })
    await give(bob, Command.TurnRight, Command.Act)
    await sees(ann, { heading: Heading.Outrun, name: "Bob" })
    await shows(ann, "Bob won")
    await shows(bob, "You won")
    for (const client of [ann, bob]) await choose(client, "> Go on", "Online")
    for (const { browser } of [ann, bob]) {
      expect((await browser.get("/leaderboard")).words).toMatch(
        new RegExp(`1. Bob (you )?${round} ${round} .* 1. Bob (you )?0:`),
      )
      expect((await browser.get("/players/Ann")).words).toContain(`Normal ${round} 0 -`)
    }
  }
  expect([one, two].map((each) => each.output().split("\n").length)).toEqual([2, 2])
})

test("codes, sessions, revocations, limits and an account's one connection hold across instances", async () => {
  const [one, two] = await pair()
  const browser = await signUp(one, "Ann")
  const handheld = dial(two)
  const code = await codeOn(handheld)
  await browser.post("/link", { code })
  await shows(handheld, "Online\tAnn")
  browser.server = two
  expect((await (await signUp(two, "Eve")).post("/link", { code })).status).toBe(404)

  const again = dial(one, { secret: handheld.secret })
  await shows(handheld, "End: You are now playing on another device")
  await browser.post("/unlink", { link: (await browser.links())[0] })
  await closes(again)
  expect(again.ending.why).toBe(Ending.Revoked)

  const signIn = (server, password) => new Browser(server).post("/sign-in", { name: "Ann", password })
  for (const server of [one, two, one, two, one]) expect((await signIn(server, "guess")).status).toBe(401)
  expect((await signIn(two, PASSWORD)).status).toBe(429)
})

test("when one instance is killed, its races are said to be over, and the other's go on with its players", async () => {
  const [doomed, survivor] = await pair()
  const [ann, di, ed] = await people(doomed, "Ann", "Di", "Ed")
  const [bob, cy] = await people(survivor, "Bob", "Cy")
  await race(ann, bob)
  await race(cy, di)
  await give(di, Command.TurnLeft)
  await create(ed)
  await doomed.kill("SIGKILL")

  const diAgain = dial(survivor, { secret: di.secret })
  await shows(diAgain, "A race")
  await sees(diAgain, { facing: Key.Left })
  await shows(bob, "Your race is over")
  await shows(dial(survivor, { secret: ann.secret }), "Your race is over")
  await choose(bob, "> Go on", "0 open")
  await give(diAgain, Command.TurnRight, Command.Act)
  await shows(cy, "Di won")
})

test("an instance that is stopped ends its own races, and lets players of others call back", async () => {
  const [leaving, staying] = await pair()
  const [ann, di] = await people(leaving, "Ann", "Di")
  const [bob, cy] = await people(staying, "Bob", "Cy")
  await race(ann, bob)
  await race(cy, di)
  expect(await leaving.kill("SIGTERM")).toBe(0)
  for (const client of [ann, bob]) await shows(client, "Your race is over")
  await closes(di)
  expect(di.ending).toBeUndefined()
  await shows(dial(staying, { secret: di.secret }), "A race")
})

test("a race outlives a restart of Redis, and what was missed meanwhile is made up for", async () => {
  const [one, two, redis] = await pair()
  const [ann, cy] = await people(one, "Ann", "Cy")
  const bob = await person(two, "Bob")
  await race(ann, bob, cy)
  await redis.stop()
  cy.leave()
  await sees(ann, { gold: 1.5 * START_GOLD })
  await redis.start()
  await sees(bob, { gold: 1.5 * START_GOLD })
  // A command that is on its way while the instances find each other again is lost.
  await soon(() => {
    bob.command(Command.Act)
    expect(seen(ann).heading).toBe(Heading.Outrun)
  }, 200)
})

test("while PostgreSQL is away races go on, and a result is stored when it is back", async () => {
  const [one] = await pair()
  const [ann, bob] = await people(one, "Ann", "Bob")
  await race(ann, bob)
  await postgres.stop()
  await give(ann, Command.TurnLeft, Command.TurnRight)
  expect((await ann.browser.get("/")).status).toBe(500)
  ann.command(Command.Act)
  await postgres.start()
  await shows(bob, "Ann won")
  expect((await ann.browser.get("/players/Ann")).words).toContain("Normal 1 1")
})

test.each([
  ["its instance is killed", (host) => host.kill("SIGKILL")],
  ["Redis goes away", (_, redis) => redis.stop()],
])("a result that was stored just before %s is told", async (_, mishap) => {
  const [one, two, redis] = await pair()
  const ann = await person(one, "Ann")
  const bob = await person(two, "Bob")
  await race(ann, bob)
  await give(ann, Command.Act)
  await mishap(one, redis)
  await shows(bob, "Ann won")
})

test("a race that is said not to count for a player never does, though it goes on for the others", async () => {
  const [one, two, redis] = await pair()
  const ann = await person(one, "Ann")
  const bob = await person(two, "Bob")
  await race(ann, bob)
  await redis.stop()
  await shows(bob, "does not count for you")
  await give(ann, Command.Act)
  await shows(ann, "You won")
  await choose(bob, "> Go on", "Online")
  await choose(bob, "My record", "Normal\t0 of 0")
})

test("a Redis that cannot be reached is named", async () => {
  const redis = await startRedis()
  await redis.stop()
  await expect(serve({ postgres: postgres.newDatabase(), redis: redis.url })).rejects.toThrow(
    "Cannot reach Redis: connect ECONNREFUSED",
  )
})

test("an embedded database moves into PostgreSQL whole, where accounts can be looked after while it runs", async () => {
  const data = scratch()
  copyFileSync(sample("0.3.0", "server.db"), join(data, "server.db"))
  const { secrets } = JSON.parse(readFileSync(sample("0.3.0", "server.json"), "utf8"))
  const url = postgres.newDatabase()
  const command = (...args) => cli([...args, "--data", data, "--postgres", url], data)
  expect((await command("accounts", "list")).stderr).toContain("no server has kept its accounts there")
  expect((await command("move-to-postgres")).stdout).toContain("3 accounts")
  expect(readFileSync(join(data, "server.db")).equals(readFileSync(sample("0.3.0", "server.db")))).toBe(true)
  for (const args of [
    ["accounts", "list"],
    ["backup", "copy.db"],
    ["serve", "--port", "0"],
  ])
    expect((await cli([...args, "--data", data], data)).stderr).toContain("it has moved into PostgreSQL")
  rmSync(join(data, "server.moved"))
  expect((await command("move-to-postgres")).stderr).toContain("has accounts already")
  const server = await instance({ postgres: url })
  const page = async (path) => (await new Browser(server).get(path)).words
  expect(await page("/players/Ann")).toMatch(/Free rounds 17 1st of 1.* Normal 3 2 0:12.3 .* Bob 0:08.1/)
  const bob = dial(server, { secret: Buffer.from(secrets.Bob, "hex") })
  await shows(bob, "Your race is over")
  for (const args of [
    ["rename", "Ann", "Anna"],
    ["reset", "Anna", "--url", "http://127.0.0.1"],
    ["delete", "Bob", "--yes"],
  ]) {
    expect(await command("accounts", ...args)).toMatchObject({ code: 0 })
  }
  await shows(bob, "End: This account was deleted")
  expect(await page("/players/Anna")).toMatch(/Anna 0:20.5 .* Ex player 0:08.1/)
  expect((await command("accounts", "list")).stdout).toMatch(
    /^Anna .*3 races +has to choose a password\n.*\n2 accounts\n/,
  )
  expect(await page("/health")).toContain("ok")
})

test("a ranked round goes on through another instance", async () => {
  const [one, two] = await pair()
  const { game } = gameOf("blocks")
  const first = await person(one, "Ann", { game })
  await choose(first, "Today's round", "Sending")
  first.send(frame(Ask.Notes, Note.Start, 0, 0, 0, (Action.Click << ACTION_SHIFT) | Key.A, 0, 0, 0))
  await soon(() => expect(first.taken).toBe(1))
  first.hangUp()
  const second = dial(two, { game, secret: first.secret, proof: Ask.ProofAgain })
  await soon(() => expect(second.taken).toBe(1))
  second.send(frame(Ask.Notes, Key.A, 0, 0, 0))
  await soon(() => expect(second.taken).toBe(2))
  second.leave()
  await shows(second, /Cut off\tScore [1-9]\d*\n1st of 1 today/)
})

test("a game that is published on one instance is played on the other, and a round of it moves between them", async () => {
  const [one, two] = await pair()
  const [ann, bob] = [await maker(one, "Ann"), await maker(two, "Bob")]
  const id = await ann.publish(tapper({ name: "Nul\0" }))
  expect((await bob.get("/games?words=NUL")).words).toContain("by Ann")
  const words = `${id} ${(await bob.buildOf(id)).games[0].ranked.fingerprint}`
  const first = await beginRound(await bob.dialFrom(id))
  first.hangUp()

  ann.server = two
  await ann.publish(tapper({ points: "10" }))
  bob.server = one
  const second = await bob.dialFrom(id, { words, proof: Ask.ProofAgain })
  await shows(second, "Sending")
  await endRound(second, 1)
  await endRound(await beginRound(await bob.dialFrom(id)), 10)
  expect((await ann.get(`/games/${id}`)).words).toMatch(/1. Bob 10 .* Tables of other versions/)

  const saves = [one, two].map((server, at) => {
    const device = Object.assign(new Maker(server), { cookie: ann.cookie, owner: ann.owner })
    return device.save(tapper({ points: `${at}` }), { revision: `device${at}:1`, base: "writer:2" })
  })
  expect((await Promise.all(saves)).map(({ answer }) => answer).sort()).toEqual(["conflict", "saved"])
  expect([one, two].map((each) => each.output().split("\n").length)).toEqual([2, 2])
})

test("games, their tables, approvals and drafts move into PostgreSQL, where the teacher's commands work", async () => {
  const embedded = await serve()
  const ann = await maker(embedded, "Ann")
  const id = await ann.publish(tapper())
  await endRound(await beginRound(await ann.dialFrom(id)), 1)
  await embedded.services.published.approve(id, 1)
  await ann.publish(tapper({ name: "Next" }))
  await embedded.stop()
  const { data } = embedded
  const url = postgres.newDatabase()
  const command = async (...args) => (await cli([...args, "--data", data, "--postgres", url], data)).stdout
  expect(await command("move-to-postgres")).toContain("1 account")

  ann.server = await serve({ postgres: url, proxies: ["127.0.0.2"] })
  expect((await ann.get("/games")).words).toContain("Tapper by Ann Best today: 1, Ann")
  expect((await ann.call("GET", "drafts/draft/earlier")).answer).toHaveLength(1)
  await ann.publish(tapper({ name: "Last" }))
  expect(await command("games", "list")).toContain("version 3 waits for approval")
  await command("games", "approve", id)
  await endRound(await beginRound(await ann.dialFrom(id)), 1)
  expect((await ann.get("/players/Ann")).words).toMatch(/Has made: Last .* Last Table/)
  expect(await command("accounts", "delete", "Ann", "--yes")).toContain("1 game in the studio and 1 in the gallery")
  expect(await command("games", "list")).toBe("0 games\n")
})
