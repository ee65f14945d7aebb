import { copyFileSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import Sqlite from "libsql"
import { expect, test, vi } from "vitest"
import { Journal } from "../../server/store/journal"
import { Ask } from "../../src/console/link/protocol"
import { Command } from "../../src/games/navigator/rules/state"
import { ROOT } from "../../tools/paths"
import { scratch } from "../support/cli"
import {
  Browser,
  choose,
  closes,
  dial,
  give,
  PASSWORD,
  people,
  person,
  race,
  run,
  serve,
  shows,
  signUp,
  soon,
} from "./support"

function lock(data) {
  const other = new Sqlite(join(data, "server.db"))
  other.exec("begin immediate")
  return () => other.close()
}

test("a lock from outside fails only the requests that meet it", async () => {
  const server = await serve({ limits: { databaseMs: 50 } })
  const [ann, bob] = await people(server, "Ann", "Bob")
  await choose(bob, "Create a game", "How hard?")
  const release = lock(server.data)
  expect((await ann.browser.post("/sign-out")).status).toBe(500)
  await choose(bob, "Easy", "The server has a fault")
  release()
  await signUp(server, "Dan")
  expect(server.faults.splice(0).map(({ code }) => code)).toEqual(["SQLITE_BUSY", "SQLITE_BUSY"])
  expect(new Sqlite(join(server.data, "server.db")).prepare("select name from accounts").pluck().all()).toContain("Dan")
})

test("races go on while a write waits for the lock, which then succeeds", async () => {
  const server = await serve({ limits: { databaseMs: 60_000 } })
  const [ann, bob] = await people(server, "Ann", "Bob")
  await race(ann, bob)
  const release = lock(server.data)
  const signOut = ann.browser.post("/sign-out")
  for (let turn = 0; turn < 20; turn++) await give(bob, Command.TurnLeft)
  release()
  expect((await signOut).status).toBe(303)
})

test("a write is confirmed only once it is flushed to the disk, and races and pages go on meanwhile", async () => {
  const server = await serve()
  const [ann, bob] = await people(server, "Ann", "Bob")
  await race(ann, bob)
  let fail = (_) => {}
  const flushed = new Promise((_, reject) => (fail = reject))
  const flush = vi.spyOn(Journal.prototype, "flush").mockReturnValueOnce(flushed)
  const signingUp = new Browser(server).post("/sign-up", { name: "Cy", password: PASSWORD })
  await soon(() => expect(flush).toHaveBeenCalled())
  await give(bob, Command.TurnLeft)
  expect((await bob.browser.get("/leaderboard")).status).toBe(200)
  fail(new Error("The disk fails"))
  expect((await signingUp).status).toBe(500)
  expect(server.faults.splice(0)).toHaveLength(1)
  flush.mockRestore()
})

test("a second server on the same folder is refused with the first one's address, until that is killed", async () => {
  const args = ["--port", "0", "--data", scratch()]
  const first = run("serve.ts", args)
  const { port } = await first.listening()
  const second = run("serve.ts", args)
  expect(await second.closed).toBe(1)
  expect(second.output()).toContain(`the server at http://127.0.0.1:${port} (process ${first.child.pid}) is using it`)
  await first.kill("SIGKILL")
  const third = run("serve.ts", args)
  await third.listening()
  expect([first, third].map((each) => each.output().includes("The database is new"))).toEqual([true, false])
})

test.each([0, 1, 100])(
  "a database that was cut to %i bytes is refused, and its journal is left alone",
  async (bytes) => {
    const data = scratch()
    writeFileSync(join(data, "server.db"), readFileSync(join(ROOT, "test/samples/0.2.0/server.db")))
    writeFileSync(join(data, "server.db-wal"), "recent")
    truncateSync(join(data, "server.db"), bytes)
    await expect(serve({ data })).rejects.toThrow("server.db was cut short")
    rmSync(join(data, "server.db"))
    await expect(serve({ data })).rejects.toThrow("server.db is gone")
    expect(statSync(join(data, "server.db-wal")).size).toBe(6)
  },
)

test.each(["0.2.0", "0.3.0", "0.4.0"])("the database of release %s opens whole", async (release) => {
  const data = scratch()
  copyFileSync(join(ROOT, "test/samples", release, "server.db"), join(data, "server.db"))
  const { password, secrets } = JSON.parse(readFileSync(join(ROOT, "test/samples", release, "server.json"), "utf8"))
  const server = await serve({ data })
  const browser = new Browser(server)
  expect((await browser.post("/sign-in", { name: "Ann", password })).status).toBe(303)
  expect((await browser.get("/players/Ann")).words).toMatch(
    /Normal 3 2 0:12.3 .* Ann 0:20.5 .* Bob 0:08.1 .* Ann 0:12.3/,
  )
  expect((await browser.get("/leaderboard")).words).toContain("1. Ann you 2 3")
  expect((await browser.get("/tables/snake/free")).words.includes("1. Ann you 17")).toBe(release !== "0.2.0")
  await shows(dial(server, { secret: Buffer.from(secrets.Ann, "hex") }), "Online\tAnn")
  await shows(dial(server, { secret: Buffer.from(secrets.Bob, "hex") }), "Your race is over")
})

test.each([
  ["accounts", "withProof"],
  ["races", "seatOf"],
])("a handheld that calls back while %s.%s fails is left to try again", async (store, query) => {
  const server = await serve()
  const { secret } = await person(server, "Ann")
  vi.spyOn(server.services[store], query).mockRejectedValueOnce(new Error("away"))
  const again = dial(server, { secret, proof: Ask.ProofAgain })
  await closes(again)
  expect([again.ending, server.faults.splice(0).length]).toEqual([undefined, 1])
  await shows(dial(server, { secret, proof: Ask.ProofAgain }), "Online\tAnn")
})

test("a leaderboard that failed is not kept", async () => {
  const server = await serve()
  vi.spyOn(server.services.raceLeaders, "mostWins").mockRejectedValueOnce(new Error("away"))
  for (const status of [500, 200]) expect((await new Browser(server).get("/leaderboard")).status).toBe(status)
  expect(server.faults.splice(0)).toHaveLength(1)
})
