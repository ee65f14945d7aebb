import { expect, test } from "vitest"
import { BEAT_MS } from "../../server/cluster/cluster"
import { LIMITS } from "../../server/limits"
import * as common from "../../server/lobby/menus"
import { REFRESH_MS } from "../../server/lobby/screen"
import * as menus from "../../server/navigator/menus"
import { MOST_PEOPLE } from "../../server/navigator/race"
import { frame, prove } from "../../server/net/frames"
import * as rankedMenus from "../../server/ranked/menus"
import { Handheld } from "../../sim/core/handheld"
import { Ask, Ending, LINK_ID_BYTES, MAX_ROWS, MenuStyle, SEAT_KEPT_MS, Tell } from "../../src/console/link/protocol"
import { View } from "../../src/games/navigator/rules/seat-view"
import { createWorld } from "../../src/games/navigator/rules/world"
import { enrol } from "../../tools/bench/server/crowd"
import { loadBuild } from "../../tools/load-build"
import { choose, closes, create, dial, joinGame, people, person, race, screenOf, serve, shows, soon } from "./support"

test("an open game appears in the list, shows who has joined, and leaves the list when it starts", async () => {
  const server = await serve()
  const [ann, bob, cy] = await people(server, "Ann", "Bob", "Cy")
  await choose(cy, "Join a game", "None is open")
  await create(ann, "Hard")
  await joinGame(bob, ann)
  await server.pass(BEAT_MS)
  await shows(cy, "Ann\tHard 2")
  await shows(ann, /Hard\t2 players.*@ Ann\n@ Bob/s)
  expect(ann.menu.style).toBe(MenuStyle.Update)
  await choose(ann, "Computer rivals", "Computer rivals\t1")
  await server.pass(REFRESH_MS)
  await shows(bob, /3 players.*1 computer rival/s)
  await choose(ann, "Start", "A race")
  await shows(bob, "A race")
  await choose(cy, "Ann", "That game has started")
  cy.answer(0)
  await shows(cy, "Join a game\t0 open")
})

test("a race needs two, and only the host starts it or adds rivals", async () => {
  const server = await serve()
  const [ann, bob] = await people(server, "Ann", "Bob")
  await create(ann)
  ann.choose("Start")
  await joinGame(bob, ann)
  for (const row of [0, 1, 200]) bob.answer(row)
  await server.pass(BEAT_MS)
  expect(screenOf(ann)).toMatch(/2 players.*Computer rivals\t0/s)
})

test("when the creator leaves the waiting room the next is host, and an empty room closes", async () => {
  const server = await serve()
  const [ann, bob, cy] = await people(server, "Ann", "Bob", "Cy")
  await create(ann)
  for (const guest of [bob, cy]) await joinGame(guest, ann)
  ann.back()
  await shows(bob, "Start\n")
  await server.pass(REFRESH_MS)
  await shows(cy, "Bob will start")
  await shows(ann, "1 open")
  for (const guest of [cy, bob]) guest.back()
  await server.pass(BEAT_MS)
  await shows(ann, "0 open")
})

test("a host who drops out of the waiting room has 30 s to come back", async () => {
  const server = await serve()
  const [ann, bob] = await people(server, "Ann", "Bob")
  await create(ann)
  await joinGame(bob, ann)
  ann.hangUp()
  await server.pass(SEAT_KEPT_MS - 1000)
  const again = dial(server, { secret: ann.secret })
  await shows(again, /Start\n.*@ Bob/s)
  again.hangUp()
  await server.pass(SEAT_KEPT_MS + 1000)
  await shows(bob, "Start\n")
})

test("a game that is never started is closed", async () => {
  const server = await serve({ limits: { waitingRoomMs: 60_000 } })
  const ann = await person(server, "Ann")
  await create(ann)
  await server.pass(59_000)
  expect(screenOf(ann)).toMatch("Start\n")
  await server.pass(1000)
  await shows(ann, "That game is over")
})

test("a choice means the row that the player saw, though the list has changed since", async () => {
  const server = await serve()
  const [ann, bob, cy] = await people(server, "Ann", "Bob", "Cy")
  for (const host of [ann, bob]) await create(host)
  await choose(cy, "Join a game", /Ann.*Bob/s)
  const stale = cy.menu
  ann.back()
  await server.pass(BEAT_MS)
  await shows(cy, /Players\n\(no longer open\)\nBob/)
  cy.menu = stale
  await choose(cy, "Bob", "Bob will start")
})

test("a double press chooses once", async () => {
  const ann = await person(await serve(), "Ann")
  ann.choose("Create")
  await choose(ann, "Create", "How hard?")
  ann.choose("Easy")
  await choose(ann, "Easy", "Computer rivals")
  ann.back()
  await shows(ann, "0 open")
})

test("others' fidgeting does not flood a handheld with menus", async () => {
  const server = await serve()
  const [ann, bob] = await people(server, "Ann", "Bob")
  await create(ann)
  await joinGame(bob, ann)
  let sent = 0
  bob.onFrame = (kind) => (sent += Number(kind === Tell.Menu))
  for (let press = 1; press <= 14; press++) await choose(ann, "Computer rivals", `rivals\t${press % 4}`)
  await server.pass(REFRESH_MS)
  await shows(bob, "2 computer rivals")
  expect(sent).toBe(1)
})

test("creating and leaving games without end is refused", async () => {
  const ann = await person(await serve({ limits: { frameBurst: 1000 } }), "Ann")
  for (let round = 0; round < LIMITS.quotas.seatsByAccount[0]; round++) {
    await create(ann)
    ann.back()
    await shows(ann, "Online")
  }
  await choose(ann, "Create", "How hard?")
  await choose(ann, "Easy", "Too many tries")
})

test("an account has one connection: a newer one takes the seat over", async () => {
  const server = await serve()
  const [ann, bob] = await people(server, "Ann", "Bob")
  await race(ann, bob)
  const inBrowser = ann.browser.play()
  await closes(ann)
  expect(ann.ending.why).toBe(Ending.Replaced)
  await server.pass(SEAT_KEPT_MS + 1000)
  await shows(inBrowser, "A race")
})

test("a game takes 200 people, each in a room of their own, and refuses one more", async () => {
  const server = await serve({ deal: (...size) => createWorld(1, ...size) })
  const members = await enrol(server.data, MOST_PEOPLE + 1)
  const [host, ...guests] = members.map(({ name, secret }) => Object.assign(dial(server, { secret }), { name }))
  for (const client of [host, ...guests]) await shows(client, "Online")
  const late = guests.pop()
  await create(host)
  await Promise.all(guests.map((guest) => joinGame(guest, host)))
  await choose(late, "Join a game", "Normal 200")
  await choose(late, host.name, "That game is full")
  await server.pass(REFRESH_MS)
  await shows(host, "and 189 more")
  host.choose("Start")
  for (const client of [host, ...guests]) await shows(client, "A race")
  expect(new Set([host, ...guests].map(({ view }) => `${view[View.Wing]} ${view[View.Room]}`)).size).toBe(MOST_PEOPLE)
})

const WIDEST = "W".repeat(10)
const listing = { table: "", host: WIDEST, difficulty: 1, people: MOST_PEOPLE, opened: 0 }

test("every game of a long list can be reached", () => {
  const all = Array.from({ length: 40 }, (_, n) => ({ ...listing, host: `Host${n}` }))
  const hosts = []
  for (let page = 0, shown = -1; page > shown; shown++) {
    const { rows } = menus.games(all, page, { turnTo: (next) => (page = next), join: () => {} })
    expect(rows.length).toBeAtMost(MAX_ROWS)
    for (const [label, choose] of rows) label === "More games" ? choose() : hosts.push(label.split("\t")[0])
  }
  expect(hosts).toEqual(all.map(({ host }) => host))
})

test("every menu fits the panel, with the widest names and the largest numbers", () => {
  const handheld = new Handheld(loadBuild())
  handheld.run(2000)
  const font = handheld.inspector.read("font")
  const glyphWidth = (code) => (code <= 32 ? 2 : font.indexOf(0, code * 6) - code * 6 + 1)
  const widthOf = (text) => Buffer.from(text).reduce((sum, code) => sum + glyphWidth(code), -1)
  expect(widthOf(WIDEST)).toBeAbove(50)
  function linesOf(text) {
    const [first, ...words] = text.split(" ")
    const lines = [first]
    for (const word of words) {
      if (widthOf(`${lines.at(-1)} ${word}`) <= 128) lines.push(`${lines.pop()} ${word}`)
      else lines.push(word)
    }
    return lines
  }

  const act = () => {}
  const standing = { best: 999_999, place: 9999, of: 20_000 }
  const room = { ...listing, rivals: 3, names: Array(12).fill(WIDEST) }
  const outcome = { winner: WIDEST, difficulty: 1, racers: 203, ms: 300_000 }
  const all = [
    common.unlinked(act, act),
    common.codeExpired(act, act),
    common.hasty(act),
    rankedMenus.home(WIDEST, "Maze: Tunnel", undefined, {}),
    rankedMenus.waiting(act),
    rankedMenus.table("free", Array(6).fill({ name: WIDEST, score: 999_999 }), standing, act),
    ...["over", "left", "cut", "long", "foul"].flatMap((ending) =>
      [act, undefined].map((again) =>
        rankedMenus.result({ ending, score: 9_999_999, day: "free" }, loadBuild().games[0], standing, {
          again,
          back: act,
        }),
      ),
    ),
    ...[60, 61].map((length) => common.code("WWW-WWW-WWW", "w".repeat(length), act)),
    menus.home(WIDEST, outcome, {}, 9999),
    menus.difficulties(act, act),
    ...[[], Array(40).fill(listing)].map((list) => menus.games(list, 0, { back: act })),
    ...[WIDEST, "Guest"].map((name) => menus.waitingRoom(room, name, { leave: act })),
    menus.out(WIDEST, act),
    menus.result(outcome, "Ann", false, act),
    menus.record(WIDEST, Array(3).fill({ difficulty: 1, games: 9999, wins: 9999, best: 300_000 }), act),
    ...["started", "full", "closed", "away", "lost", "fault", "unknown"].map((why) => menus.refusal(why, act)),
  ]
  for (const { title, rows, onward } of all) {
    expect(title.split("\n").flatMap(linesOf).length, title).toBeAtMost(2)
    for (const line of title.split("\n").flatMap(linesOf)) expect(widthOf(line), line).toBeAtMost(128)
    expect(rows.length, title).toBeAtMost(onward ? 6 : MAX_ROWS)
    for (const [label] of rows) expect(widthOf(label), label).toBeAtMost(121)
  }
})

test("a proof that comes late, on a call that the handheld has given up, does not end its next call", async () => {
  const server = await serve()
  const { secret } = await person(server, "Ann")
  const earlier = dial(server, { secret })
  const challenges = []
  earlier.onFrame = (_, body) => challenges.push(Buffer.from(body)) < 0
  await soon(() => expect(challenges.length).toBe(1))
  const later = dial(server, { secret })
  await shows(later, "Online\tAnn")
  earlier.send(frame(Ask.Proof, secret.subarray(0, LINK_ID_BYTES), prove(secret, challenges[0])))
  await closes(earlier)
  await choose(later, "My record", "My record\tAnn")
})

test("a race against the computer is one step, and a rival who wins after all have left is named", async () => {
  const server = await serve({ deal: (...size) => createWorld(1, ...size) })
  const ann = await person(server, "Ann")
  await choose(ann, "Race the computer", "A race")
  ann.leave()
  await soon(async () =>
    expect((await ann.browser.get("/players/Ann")).words).toMatch(/3 players, left early Rival \d/),
  )
})

test("a joiner wakes the host; one who has gone is not listed, and is charged no race", async () => {
  const server = await serve()
  const [ann, bob, cy] = await people(server, "Ann", "Bob", "Cy")
  const frames = []
  await create(ann)
  ann.onFrame = (kind) => void frames.push(kind)
  for (const guest of [bob, cy]) await joinGame(guest, ann)
  cy.hangUp()
  await server.pass(BEAT_MS)
  await shows(ann, /2 players.*@ Bob$/s)
  expect(frames.filter((kind) => kind === Tell.Wake)).toHaveLength(2)
  await choose(ann, "Start", "A race")
  await shows(dial(server, { secret: cy.secret }), "That game has started")
  for (const client of [ann, bob]) client.leave()
  await soon(async () => expect((await ann.browser.get("/players/Bob")).words).toContain("Normal 1 0"))
  expect((await ann.browser.get("/players/Cy")).words).toContain("Normal 0 0")
})
