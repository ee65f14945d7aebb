import { copyFileSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { PNG } from "pngjs"
import { expect, test } from "vitest"
import { bytesOf } from "../../builder/files"
import { unpackFiles } from "../../builder/packed-files"
import { GAMES_ON_PAGE } from "../../server/gallery/pages"
import { today } from "../../server/ranked/leaderboards"
import { Ask } from "../../src/console/link/protocol"
import { Arena } from "../../tools/online/arena"
import { scratch } from "../support/cli"
import { changed, filesOf } from "../support/games"
import { sample } from "../support/samples"
import { BROKEN, beginRound, endRound, Maker, maker, onHandheld, playTaps, tapper } from "./makers"
import { Browser, serve, shows } from "./support"

test("a published game is in the gallery at once, with its picture, source, round and tables, and a remix names it", async () => {
  const server = await serve()
  const [ann, bob] = [await maker(server, "Ann"), await maker(server, "Bob")]
  const files = tapper()
  const id = await ann.publish({ ...files, "firmware.devs": bytesOf("bytecode from a browser") })
  const stranger = new Browser(server)
  expect((await stranger.get("/games")).words).toMatch(/Tapper by Ann .* Snake Built in .* Navigator Built in/)
  for (const game of [id, "snake", "goose"]) {
    expect((await stranger.get(`/games/${game}/picture.png`)).html.slice(1, 4)).toBe("PNG")
    expect((await stranger.get(`/games/${game}/source`)).words).toContain("index.ts")
  }
  const source = unpackFiles((await stranger.get(`/games/${id}/files`)).html)
  expect(source).toEqual(files)

  const build = await bob.buildOf(id)
  const handheld = await onHandheld(new Arena(build, server), build, "Bob")
  expect(await playTaps(handheld, 3)).toBe(3)
  await handheld.shows("> Again")
  await handheld.tap("left")
  expect(await playTaps(handheld, 2, "Free round")).toBe(2)
  expect((await stranger.get("/games")).words).toMatch(/Tapper by Ann Best today: 3, Bob Best free round: 2, Bob/)
  expect((await stranger.get("/players/Bob")).words).toMatch(/Tapper Table Best Place Today 3 1st of 1/)
  expect((await stranger.get("/players/Ann")).words).toContain("Has made: Tapper")

  // It has the same id in its code as its origin.
  const remix = await bob.publish(changed(source, ["index.ts", "Tapper", "Mixed"]), { origin: id })
  expect((await stranger.get(`/games/${remix}`)).words).toMatch(/A remix of Tapper , by Ann .* Nobody has scored/)
})

test("a game that does not build harms nothing, and its last good version stays up", async () => {
  const ann = await maker(await serve(), "Ann")
  expect(await ann.tryToPublish(BROKEN)).toMatch(/^index.ts\(5,\d+\): error: .*nonsense/)
  expect(await ann.pageOf()).toBeUndefined()
  const id = await ann.publish(tapper())
  const good = await ann.buildOf(id)
  for (const [files, words] of [
    [BROKEN, "nonsense"],
    [tapper({ update: "while (true) state.count++" }), "index.ts(5"],
    [tapper({ top: 'import { transact } from "snake-handheld/src/hardware/oled"' }), "A game cannot import"],
    [tapper({ points: `${"(".repeat(20_000)}1${")".repeat(20_000)}` }), "nested too deeply"],
    [{ "notes.txt": bytesOf("") }, "A game needs this file"],
  ])
    expect(await ann.tryToPublish(files)).toContain(words)
  expect((await ann.buildOf(id)).bytecode).toEqual(good.bytecode)
  expect((await ann.get(`/games/${id}`)).words).toContain("version 1,")
})

test.each([
  [{ buildMs: 1 }, "takes over 0.001 seconds"],
  [{ buildMegabytes: 24 }, "takes over 24 MB"],
])("a build beyond %j is stopped, and the server goes on", async (limits, words) => {
  const ann = await maker(await serve({ limits }), "Ann")
  for (const _ of [1, 2]) expect(await ann.tryToPublish(tapper())).toContain(words)
  expect((await ann.get("/games")).status).toBe(200)
})

test("new code starts new tables, the old can be read, and a round under way ends on the version that it began with", async () => {
  const server = await serve()
  const [ann, bob, cy] = [await maker(server, "Ann"), await maker(server, "Bob"), await maker(server, "Cy")]
  const id = await ann.publish(tapper())
  const words = `${id} ${(await ann.buildOf(id)).games[0].ranked.fingerprint}`
  const [staying, dropping] = [await beginRound(await bob.dialFrom(id)), await beginRound(await cy.dialFrom(id))]
  dropping.hangUp()
  expect(await ann.publish(tapper({ points: "10" }))).toBe(id)
  await endRound(staying, 1)
  staying.choose("Again")
  await shows(staying, "This game has changed")
  const back = await cy.dialFrom(id, { words, proof: Ask.ProofAgain })
  await shows(back, "Sending")
  await endRound(back, 1)

  await endRound(await beginRound(await ann.dialFrom(id)), 10)
  const page = await ann.get(`/games/${id}`)
  expect(page.words).toMatch(/version 2,.*Today Player Score 1. Ann you 10 (?!2\.)/)
  const [, older] = /other versions: <a href="(.*?)\/free"/.exec(page.html)
  expect((await ann.get(`${older}/${today()}`)).words).toMatch(/another version.* 1. Bob 1 2. Cy 1 (?!3\.)/)
})

test("a changed map starts new tables, and a changed picture keeps them", async () => {
  const server = await serve()
  const ann = await maker(server, "Ann")
  const tablesAfter = async (files) => (await server.services.catalog.find(await ann.publish(files))).ranked.tables
  const files = filesOf("starters/sokoban")
  const first = await tablesAfter(files)
  const swapped = { "maps/room1.txt": files["maps/room2.txt"], "maps/room2.txt": files["maps/room1.txt"] }
  expect(await tablesAfter({ ...files, ...swapped })).not.toBe(first)
  const picture = PNG.sync.read(Buffer.from(files["pictures/keeper.png"]))
  picture.data.fill(255, 0, 4 * picture.width)
  expect(await tablesAfter({ ...files, "pictures/keeper.png": PNG.sync.write(picture) })).toBe(first)
})

test("only its author withdraws a game, which comes back with its tables", async () => {
  const server = await serve()
  const [ann, bob] = [await maker(server, "Ann"), await maker(server, "Bob")]
  const id = await ann.publish(tapper())
  const playing = await beginRound(await bob.dialFrom(id))
  expect((await bob.post(`/games/${id}/withdraw`)).status).toBe(404)
  expect((await bob.get(`/games/${id}`)).words).not.toContain("Withdraw")
  expect((await ann.post(`/games/${id}/withdraw`)).status).toBe(303)
  await endRound(playing, 1)
  for (const part of ["", "/play", "/source", "/files", "/picture.png", "/firmware.js"])
    expect((await bob.get(`/games/${id}${part}`)).status, part).toBe(404)
  for (const path of ["/games", "/players/Ann", "/players/Bob", `/tables/${id}/${today()}`, `/handheld?game=${id}`])
    expect((await bob.get(path)).words, path).not.toContain("Tapper")
  expect(await ann.publish(tapper())).toBe(id)
  expect((await ann.get(`/games/${id}`)).words).toContain("1. Bob 1")
})

test("an account has one build at a time, so many games, and so many tries", async () => {
  const settings = { limits: { publishedPerAccount: 1 }, quotas: { publishingByAccount: [3, 600] } }
  const ann = await maker(await serve(settings), "Ann")
  await ann.save(tapper())
  const twice = await Promise.all([1, 2].map(() => ann.call("POST", "drafts/draft/publish")))
  expect(twice.map(({ status }) => status).sort()).toEqual([200, 429])
  expect(await ann.tryToPublish(tapper(), { id: "second" })).toContain("Withdraw one first")
  await ann.post(`${await ann.pageOf()}/withdraw`)
  for (const _ of [1, 2]) await ann.publish(tapper(), { id: "second" })
  expect(await ann.tryToPublish(tapper(), { id: "second" })).toContain("Too many tries")
})

test("after an upgrade a game is built again from its source and keeps its tables; one that no longer builds says so", async () => {
  const before = await serve()
  const ann = await maker(before, "Ann")
  const [id, other] = [await ann.publish(tapper()), await ann.publish(tapper(), { id: "other" })]
  await endRound(await beginRound(await ann.dialFrom(id)), 1)
  const { database } = before.services
  const { info } = await database.selectFrom("versions").select("info").where("game", "=", id).executeTakeFirst()
  // As if the earlier release had given other bytecode, and even another fingerprint.
  const earlier = info.replace(/(fingerprint":")\w+/, "$1earlier")
  await database.updateTable("versions").set({ builder: "0.0.1", firmware: "old", prepared: "old" }).execute()
  await database.updateTable("versions").set({ info: earlier }).where("game", "=", id).execute()
  await database.updateTable("editions").set({ fingerprint: "earlier" }).where("game", "=", id).execute()
  await database.updateTable("versions").set({ source: "[]" }).where("game", "=", other).execute()
  await before.stop()

  const after = await serve({ data: before.data })
  ann.server = after
  await endRound(await beginRound(await (await maker(after, "Bob")).dialFrom(id)), 1)
  expect((await ann.get(`/games/${id}`)).words).toMatch(/version 1,.* 1. Ann you 1 2. Bob 1/)
  for (const _ of [1, 2]) expect((await ann.get(`/games/${other}/play`)).words).toContain("no longer builds")
  expect(after.faults.splice(0)).toEqual([expect.stringContaining(`The game ${other} no longer builds`)])
})

test("the games and drafts in a database of 0.4.0 open whole, and the same source still has the same tables", async () => {
  const data = scratch()
  copyFileSync(sample("0.4.0", "server.db"), join(data, "server.db"))
  const { password, game } = JSON.parse(readFileSync(sample("0.4.0", "server.json"), "utf8"))
  const server = await serve({ data, proxies: ["127.0.0.2"] })
  const ann = new Maker(server)
  await ann.post("/sign-in", { name: "Ann", password })
  ann.owner = (await server.services.accounts.named("Ann")).id
  const drafts = (await ann.call("GET", "drafts")).answer
  expect(drafts.map(({ name, isDeleted }) => [name, isDeleted]).sort()).toEqual([
    ["Comet", true],
    ["Sokoban", false],
  ])
  expect((await ann.call("GET", "drafts/sokoban/earlier")).answer).toHaveLength(1)
  const tables = /free rounds Player \w+ 1. Bob 42 Tables of other versions/
  expect((await ann.get(`/games/${game.id}`)).words).toMatch(/by Ann , version 2,/)
  expect((await ann.get(`/games/${game.id}`)).words).toMatch(tables)

  // It is built afresh, as a folder of --games would be after an upgrade.
  expect((await ann.call("POST", "drafts/sokoban/publish")).answer).toEqual([])
  await server.services.published.approve(game.id, 3)
  expect((await ann.buildOf(game.id)).games[0].ranked.fingerprint).toBe(game.fingerprint)
  expect((await ann.get(`/games/${game.id}`)).words).toMatch(tables)
})

test("a long gallery has pages and a search, and ticks stay from page to page", async () => {
  const server = await serve()
  const ann = await maker(server, "Ann")
  const id = await ann.publish(tapper())
  const { published, database } = server.services
  const version = await database.selectFrom("versions").selectAll().executeTakeFirst()
  for (let nth = 0; nth < GAMES_ON_PAGE; nth++) {
    const [game, name] = [await published.idFor(ann.owner, `copy${nth}`, `copy${nth}`), `Copy ${nth}`]
    const info = JSON.stringify({ ...JSON.parse(version.info), id: game, name })
    await published.add({ ...version, game, name, info }, "", false)
  }
  const first = await ann.get("/games")
  expect([first.words.includes("Tapper"), first.words.includes("Older games")]).toEqual([false, true])
  const second = await ann.get(`/games?after=${GAMES_ON_PAGE}&game=snake&game=${id}`)
  expect(second.html).toMatch(new RegExp(`type="hidden" name="game" value="snake".*value="${id}" checked`, "s"))
  const found = async (words) => (await ann.get(`/games?words=${words}`)).html.match(/class="tile"/g)?.length
  expect([await found("TAPP"), await found("sna"), await found("ann"), await found("%25%25x")]).toEqual([
    1,
    1,
    GAMES_ON_PAGE,
    undefined,
  ])
})
