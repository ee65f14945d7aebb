import { spawn } from "node:child_process"
import { once } from "node:events"
import { copyFileSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import Sqlite from "libsql"
import { expect, test, vi } from "vitest"
import { LINGER_MS } from "../../server/navigator/contest"
import { setFact } from "../../server/store/facts"
import { Command } from "../../src/games/navigator/rules/state"
import { cli, scratch } from "../support/cli"
import { sample } from "../support/samples"
import {
  Browser,
  choose,
  create,
  dial,
  joinGame,
  PASSWORD,
  people,
  person,
  race,
  serve,
  shows,
  signUp,
} from "./support"

const accounts = ({ data }, ...args) => cli(["accounts", ...args, "--data", data], scratch())
const stored = ({ data }) =>
  readdirSync(data)
    .flatMap((name) => (name.startsWith("server.db") ? readFileSync(join(data, name), "latin1") : []))
    .join()
    .toLowerCase()
const wordsOf = async (server, path) => (await new Browser(server).get(path)).words

async function afterWinBy(name) {
  const server = await serve()
  const [winner, loser] = await people(server, name, "Bob")
  await race(winner, loser)
  winner.command(Command.Act)
  await server.pass(LINGER_MS + 500)
  await vi.waitFor(async () => [await server.pass(500), expect(loser.menu?.title).toBe(`${name} won`)], 20_000)
  for (const client of [winner, loser]) await choose(client, "", "Last winner")
  return [server, winner, loser]
}

test("a rename shows at once, in a waiting room too, and leaves no old name", async () => {
  const [server, rude, bob] = await afterWinBy("Rudeword")
  await create(rude)
  await joinGame(bob, rude)
  expect((await accounts(server, "rename", "rudeword", "bob")).stderr).toContain("The name Bob is taken")
  expect((await accounts(server, "rename", "rudeword", "a b")).stderr).toContain("A name has 2 to 10")
  expect((await accounts(server, "rename", "rudeword", "Ann")).code).toBe(0)
  await server.pass(1500)
  await shows(bob, "Ann will start")
  bob.back()
  await shows(bob, "Last winner\tAnn")
  expect(await wordsOf(server, "/players/Bob")).toMatch(/2 players Ann /)
  expect(stored(server)).not.toContain("rudeword")
  expect((await accounts(server, "list")).stdout).toMatch(/^Ann +1 handheld +1 race\nBob .*\n2 accounts\n$/)
})

test("a deleted player is cut off in mid-race and named nowhere, and the others' results stay right", async () => {
  const [server, leaver, bob] = await afterWinBy("Leaver")
  await race(leaver, bob)
  expect((await accounts(server, "delete", "Leaver")).stderr).toContain("Add --yes")
  expect((await accounts(server, "delete", "Leaver", "--yes")).code).toBe(0)
  await server.pass(1000)
  await shows(leaver, "End: This account was deleted")
  expect((await leaver.browser.get("/")).words).not.toContain("Hello")
  await shows(dial(server, { secret: leaver.secret }), "no longer linked")
  bob.leave()
  await vi.waitFor(
    async () => expect(await wordsOf(server, "/players/Bob")).toMatch(/Normal 2 0 .* Ex player /),
    20_000,
  )
  expect(await wordsOf(server, "/leaderboard")).not.toContain("Leaver")
  expect(stored(server)).not.toContain("leaver")
})

test("a reset signs browsers out and unlinks handhelds, and its link chooses a password once", async () => {
  const server = await serve()
  await setFact(server.services.database, "url", server.url)
  const ann = await person(server, "Ann")
  const inBrowser = ann.browser.play()
  await shows(inBrowser, "Online\tAnn")
  const { pathname } = new URL(/http\S+/.exec((await accounts(server, "reset", "ann")).stdout)[0])
  await server.pass(1000)
  await shows(inBrowser, "End: The password was reset")
  const browser = new Browser(server)
  const signIn = async () => (await browser.post("/sign-in", { name: "Ann", password: PASSWORD })).status
  for (const status of [401, 401, 401, 401, 401, 429]) expect(await signIn()).toBe(status)
  expect((await browser.get(pathname)).words).toContain("A new password for Ann")
  const choose = (next) => browser.post(pathname, { mark: "the page", next, again: next })
  expect((await Promise.all([choose("purple otter"), choose("purple otter")])).map(({ status }) => status)).toEqual([
    303, 303,
  ])
  expect((await browser.get("/")).words).toContain("Hello, Ann")
  expect((await choose("another otter")).status).toBe(410)
  await shows(dial(server, { secret: ann.secret }), "no longer linked")
})

test("a backup is whole and private, serves as server.db, and replaces nothing but a backup", async () => {
  const server = await serve()
  await signUp(server, "Ann")
  const data = scratch()
  const backUp = (file, from = server.data) => cli(["backup", file, "--data", from], data)
  expect((await backUp("copy.db", scratch())).stderr).toContain("There is no server's database")
  expect((await backUp(join(server.data, "server.db"))).stderr).toContain("a server's own database")
  writeFileSync(join(data, "marks.txt"), "Ann: A")
  expect((await backUp("marks.txt")).stderr).toContain("no earlier backup")
  new Sqlite(join(data, "marks.db")).exec("create table marks (name text)")
  expect((await backUp("marks.db")).stderr).toContain("no earlier backup")
  for (const _ of [1, 2]) expect((await backUp("server.db")).stdout).toContain("with 1 account.")
  expect((await backUp("server.db", (await serve()).data)).stderr).toContain("a backup of another database")
  expect(readdirSync(data).sort()).toEqual(["marks.db", "marks.txt", "server.db"])
  expect(statSync(join(data, "server.db")).mode & 0o077).toBe(0)
  expect((await new Browser(await serve({ data })).post("/sign-in", { name: "Ann", password: PASSWORD })).status).toBe(
    303,
  )
})

test("a damaged database replaces no backup, and a backup does not start beside an old journal", async () => {
  const server = await serve()
  await signUp(server, "Ann")
  const [data, copy] = [scratch(), join(scratch(), "copy.db")]
  const backUp = (from, file = copy) => cli(["backup", file, "--data", from], data)
  await backUp(server.data)
  const good = readFileSync(copy)
  for (const name of ["server.db-wal", "server.lock"]) copyFileSync(join(server.data, name), join(data, name))
  writeFileSync(join(data, "server.db"), "")
  expect((await backUp(data)).stderr).toContain("server.db was cut short")
  copyFileSync(copy, join(data, "server.db"))
  await expect(serve({ data })).rejects.toThrow("would corrupt it. Move server.db* away")
  rmSync(join(data, "server.db-wal"))
  expect((await backUp(server.data, join(data, "server.db"))).stderr).toContain("a server's own database")
  writeFileSync(join(data, "server.db"), good.subarray(0, good.length / 2))
  expect((await backUp(data)).code).toBe(1)
  expect(readFileSync(copy).equals(good)).toBe(true)
})

test("/health fails when the database does", async () => {
  const server = await serve()
  const health = async () => (await new Browser(server, { host: "monitor.invalid" }).get("/health")).status
  expect(await health()).toBe(200)
  await server.services.database.schema.alterTable("accounts").renameTo("gone").execute()
  expect(await health()).toBe(503)
})

test("a reset cuts off the handheld that a thief is playing on", async () => {
  const server = await serve()
  const thief = await person(server, "Ann")
  await accounts(server, "reset", "Ann", "--url", server.url)
  await server.pass(1000)
  await shows(thief, "End: The password was reset")
})

test("while another program reads, a rename says that the old name is still there, and the server erases it later", async () => {
  const server = await serve()
  await signUp(server, "Rudeword")
  const file = JSON.stringify(join(server.data, "server.db"))
  const script = `new (require("libsql"))(${file}).exec("begin; select * from accounts"); console.log(); setInterval(() => {}, 99)`
  const reader = spawn(process.execPath, ["-e", script])
  await once(reader.stdout, "data")
  const { code, stderr } = await accounts(server, "rename", "Rudeword", "Ann").finally(() => reader.kill())
  expect([code, stderr]).toEqual([1, expect.stringContaining("old name is still in the database's files")])
  await vi.waitFor(async () => [await server.pass(500), expect(stored(server)).not.toContain("rudeword")], 20_000)
})

test.each(["0.2.0", "0.3.0"])("no command but serve changes a database of %s", async (release) => {
  const data = scratch()
  copyFileSync(sample(release, "server.db"), join(data, "server.db"))
  expect((await accounts({ data }, "list")).stdout).toMatch(/1 race\n.*accounts\n$/s)
  expect((await accounts({ data }, "rename", "Ann", "Anna")).stderr).toContain("of an earlier release")
  expect((await cli(["backup", join(scratch(), "copy.db"), "--data", data], data)).code).toBe(0)
  expect(readFileSync(join(data, "server.db")).equals(readFileSync(sample(release, "server.db")))).toBe(true)
})
