import { readdirSync, readFileSync, renameSync } from "node:fs"
import { join } from "node:path"
import { expect, test, vi } from "vitest"
import { today } from "../../server/ranked/leaderboards"
import { setFact } from "../../server/store/facts"
import { BIN, background, cli, homeIn, scratch } from "../support/cli"
import { folderWith } from "../support/games"
import { BROKEN, beginRound, endRound, maker, tapper } from "./makers"
import { Browser, PASSWORD, serve, shows } from "./support"

const command = ({ data }, ...args) => cli([...args, "--data", data], scratch())
/** Behind a proxy, strangers can reach a server that listens on loopback. */
const PUBLIC = { proxies: ["127.0.0.2"] }
const PARTS = ["", "/play", "/source", "/files", "/picture.png", "/firmware.js"]
const pathsOf = (id) => [
  ...PARTS.map((part) => `/games/${id}${part}`),
  ...["", "/firmware.js", "/flasher", "/flasher.html"].map((part) => `/handheld${part}?game=${id}`),
  `/tables/${id}/${today()}`,
]

test("where strangers can publish, a game shows only once it is approved, version by version", async () => {
  const server = await serve(PUBLIC)
  await setFact(server.services.database, "url", server.url)
  const [ann, bob] = [await maker(server, "Ann"), await maker(server, "Bob")]
  const id = await ann.publish(tapper())
  for (const path of pathsOf(id)) expect((await bob.get(path)).status, path).toBe(404)
  for (const path of ["/games", "/players/Ann"]) expect((await bob.get(path)).words).not.toContain("Tapper")
  const own = await ann.pageOf()
  expect((await ann.get(own)).words).toContain("This is a preview of version 1")
  for (const other of [bob, new Browser(server)]) expect((await other.get(own)).status).toBe(404)

  const { stdout } = await command(server, "games", "list")
  expect(stdout).toMatch(new RegExp(`^${id} +Tapper by Ann +version 1 waits for approval\n`))
  const { search } = new URL(/http\S+/.exec(stdout)[0])
  for (const part of PARTS) expect((await new Browser(server).get(`/games/${id}${part}${search}`)).status).toBe(200)
  const { ranked } = await server.services.catalog.find(id, search.split("=")[1])
  await shows(await bob.dialFrom(id, { words: `${id} ${ranked.ranked.fingerprint}` }), "does not have this game")
  expect((await command(server, "games", "approve", "tapper")).stdout).toContain("Version 1 of Tapper by Ann")
  await endRound(await beginRound(await bob.dialFrom(id)), 1)

  const shown = (await bob.get(`/games/${id}`)).html.match(/<time.*?>/)[0]
  for (const name of ["Harmless", "Rudeword"]) await ann.publish(tapper({ name, points: "10" }))
  expect((await command(server, "games", "approve", id, "2")).stderr).toContain("is not 2. Look at it again")
  for (const path of ["/games", `/games/${id}`, `/games/${id}/source`, `/games/${id}/firmware.js`, "/players/Ann"])
    expect((await bob.get(path)).html, path).toMatch(/^(?!.*Rudeword).*Tapper/s)
  expect((await bob.get(`/games/${id}`)).html).toContain(shown)
  await endRound(await beginRound(await bob.dialFrom(id)), 1)
  await command(server, "games", "approve", id, "3")
  expect((await bob.get(`/games/${id}`)).words).toMatch(/Rudeword .*version 3/)
})

test("in a closed class a game shows at once, and strangers see no game, source or picture", async () => {
  const folders = [{ name: "secret", shownAs: "", files: tapper({ name: "Teachers", fields: "ranked: true" }) }]
  const server = await serve({ ...PUBLIC, invite: "otters", folders })
  const [ann, bob] = [
    await maker(server, "Ann", { invite: "otters" }),
    await maker(server, "Bob", { invite: "otters" }),
  ]
  const id = await ann.publish(tapper())
  const stranger = new Browser(server)
  for (const path of ["/games", ...pathsOf(id), ...pathsOf("test")]) {
    expect((await stranger.get(path)).headers.location, path).toMatch(/^\/sign-in\?onward=/)
    expect((await bob.get(path)).status, path).toBe(200)
  }
  for (const path of ["/", "/play/", "/play/firmware.js", "/play/studio.html"])
    expect((await stranger.get(path)).html, path).not.toMatch(/Tapper|Teachers/)
})

test("the teacher removes a game with its tables while the server runs, and a title cannot steer the terminal", async () => {
  const server = await serve()
  const [ann, bob] = [await maker(server, "Ann"), await maker(server, "Bob")]
  const files = tapper({ name: "Rude\x1b[2J" })
  const [id, twin] = [await ann.publish(files), await bob.publish(files)]
  await endRound(await beginRound(await bob.dialFrom(id)), 1)
  expect((await command(server, "games", "list")).stdout).toMatch(/Rude\?\[2J by Ann +version 1 shows\n.*\n2 games\n$/)
  expect((await command(server, "games", "remove", "Rude?[2J")).stderr).toContain("2 games are called")
  expect((await command(server, "games", "remove", id)).stderr).toContain("Add --yes")
  expect((await command(server, "games", "remove", id, "--yes")).code).toBe(0)
  for (const path of pathsOf(id)) expect((await bob.get(path)).status, path).toBe(404)
  expect(await server.services.database.selectFrom("bests").selectAll().execute()).toEqual([])
  expect((await bob.get(`/games/${twin}`)).status).toBe(200)
  expect((await ann.call("GET", "drafts")).answer).toHaveLength(1)
})

test("renaming and deleting an account cover its games, and say so first", async () => {
  const server = await serve()
  const [ann, bob] = [await maker(server, "Rudeword"), await maker(server, "Bob")]
  const id = await ann.publish(tapper({ name: "Hidden" }))
  const remix = await bob.publish(tapper(), { origin: id })
  await endRound(await beginRound(await bob.dialFrom(id)), 1)
  const games = "has 1 game in the studio and 1 in the gallery"
  expect((await command(server, "accounts", "rename", "Rudeword", "Ann")).stdout).toMatch(`Rudeword ${games}`)
  expect((await bob.get(`/games/${remix}`)).words).toContain("A remix of Hidden , by Ann")

  const asked = await command(server, "accounts", "delete", "Ann")
  expect([asked.code, asked.stdout]).toEqual([1, expect.stringContaining(`Ann ${games}. They go too`)])
  await command(server, "accounts", "delete", "Ann", "--yes")
  expect((await bob.get(`/games/${remix}`)).words).toContain("A remix of a game that has left the gallery")
  const files = readdirSync(server.data).filter((name) => name.startsWith("server.db"))
  expect(files.map((name) => readFileSync(join(server.data, name), "latin1")).join()).not.toMatch(/Hidden|rudeword/i)

  expect((await bob.get("/")).words).toContain("So do your 1 game in the studio and 1 in the gallery")
  await bob.post("/delete", { password: PASSWORD, viewer: bob.owner })
  expect((await bob.get("/games")).words).not.toContain("Tapper")
})

test("serve --games takes folders that share an id, and starts though one has an error", async () => {
  const home = scratch()
  const folders = [tapper({ name: "One" }), tapper({ name: "Two" }), BROKEN].map((files, at) => {
    const folder = join(home, `pupil${at}`)
    renameSync(folderWith(files), folder)
    return folder
  })
  const args = [BIN, "serve", "--port", "0", "--games", ["snake", ...folders].join()]
  const running = background(args, { cwd: home, env: { ...process.env, ...homeIn(home) } })
  const [, port] = await vi.waitFor(() => /:(\d+)\/ /.exec(running.output()) ?? expect.fail(running.output()), 200_000)
  expect(running.output()).toMatch(/pupil2\/? is left out:\npupil2\/index.ts\(5/)
  expect((await new Browser({ port }).get("/games")).words).toMatch(/Snake Built in .* One From .* Two From/)
})
