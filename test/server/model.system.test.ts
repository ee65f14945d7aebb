import { execFileSync } from "node:child_process"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import Sqlite from "libsql"
import pg from "pg"
import { afterAll, expect, test } from "vitest"
import { Command } from "../../src/games/navigator/rules/state"
import { randomBelow } from "../../src/shell/random"
import { scratch } from "../support/cli"
import { startPostgres } from "./daemons"
import { Browser, codeOn, dial, instance, PASSWORD, race, screenOf, shows, soon } from "./support"

// People use a server at random while its database is locked, stalled, full or killed. Whatever they were told
// had been done must be there after a last crash.

const STEPS = 45
const PATIENCE_MS = 700
const postgres = await startPostgres()
afterAll(() => postgres.remove())

// Each mishap returns what ends it.
function embedded() {
  const data = scratch()
  const mishaps = {
    lock() {
      const other = new Sqlite(join(data, "server.db"))
      other.exec("pragma busy_timeout = 5000; begin immediate")
      return () => other.close()
    },
    fullDisk({ child }) {
      const limit = (bytes) => execFileSync("prlimit", ["--pid", String(child.pid), `--fsize=${bytes}:`])
      limit(1)
      return () => limit("unlimited")
    },
  }
  return { settings: { data }, mishaps }
}

function onPostgres() {
  const url = postgres.newDatabase()
  const asking = (begin, end) => async () => {
    const other = new pg.Client(url)
    await other.connect()
    await other.query(begin)
    return async () => {
      await other.query(end)
      await other.end()
    }
  }
  const written = ["accounts", "sessions", "links", "records"]
  const mishaps = {
    lock: asking(`begin; lock ${written} in exclusive mode`, "rollback"),
    fullDisk: asking(
      `create function no_room() returns trigger language plpgsql as 'begin raise disk_full; end';
      ${written.map((table) => `create trigger no_room before insert on ${table} execute function no_room();`).join("")}`,
      "drop function no_room cascade",
    ),
    stall() {
      postgres.signal("SIGSTOP")
      return () => postgres.signal("SIGCONT")
    },
    async restart() {
      await postgres.stop()
      return postgres.start
    },
  }
  return { settings: { postgres: url }, mishaps }
}

test.each([
  ["the embedded database", embedded, 1],
  ["PostgreSQL", onPostgres, 2],
])("on %s, whatever was confirmed is there afterwards", async (_, prepare, usualSeed) => {
  const chance = { seed: Number(process.env.SEED ?? usualSeed) }
  const pick = (list) => list[randomBelow(chance, list.length)]
  const { settings, mishaps } = prepare()
  const start = () => instance({ ...settings, limits: { databaseMs: PATIENCE_MS } })
  let server = await start()
  const people = []
  const told = { names: 0, failures: 0, wins: 0, signedOut: [] }
  const post = async ({ browser }, path, fields) => {
    const { status } = await Object.assign(browser, { server }).post(path, fields)
    if (status === 500) told.failures++
    return status === 303
  }

  // Each deed gets ready while all is well, and returns the part that a mishap may meet.
  const deeds = {
    signUp: () => async () => {
      const person = {
        name: `P${told.names++}`,
        browser: new Browser(server),
        passwords: [PASSWORD],
        secrets: [],
        wins: 0,
      }
      if (await post(person, "/sign-up", { name: person.name, password: PASSWORD })) people.push(person)
    },
    async signOut(person) {
      const visit = { browser: await signIn(person) }
      const { cookie } = visit.browser
      return async () => (await post(visit, "/sign-out")) && told.signedOut.push(cookie)
    },
    async changePassword(person) {
      person.browser = await signIn(person)
      return async () => {
        const [password] = person.passwords
        const next = `${password}!`
        // One that failed may have been changed all the same.
        person.passwords = (await post(person, "/password", { password, next, again: next }))
          ? [next]
          : [password, next]
      }
    },
    async link(person) {
      person.browser = await signIn(person)
      const handheld = dial(server)
      const code = await codeOn(handheld)
      return async () => {
        if (await post(person, "/link", { code })) await shows(handheld, /Online|End|Go on/)
        if (handheld.secret.some(Boolean)) person.secrets.push(handheld.secret)
        handheld.hangUp()
      }
    },
    async race(winner) {
      const pair = [winner, pick(people.filter((other) => other !== winner))]
      const clients = []
      for (const person of pair) clients.push(await goHome(person))
      await race(...clients)
      return async () => {
        clients[0].command(Command.Act)
        await sleep(2 * PATIENCE_MS)
        return async () => {
          await shows(clients[0], "You won")
          if (screenOf(clients[0]).includes("not saved")) return
          winner.wins++
          told.wins++
        }
      }
    },
  }

  async function signIn(person) {
    for (const password of person.passwords) {
      const browser = new Browser(server)
      if (!(await post({ browser }, "/sign-in", { name: person.name, password }))) continue
      person.passwords = [password]
      return browser
    }
    expect.fail(`${person.name} cannot sign in`)
  }

  async function goHome(person) {
    if (!person.secrets.length) await (await deeds.link(person))()
    const client = dial(server, { secret: person.secrets[0] })
    await soon(() => {
      if (screenOf(client).includes("> Go on")) client.choose("> Go on")
      expect(screenOf(client)).toContain(`Online\t${person.name}`)
    })
    return Object.assign(client, { name: person.name })
  }

  async function crash() {
    await server.kill("SIGKILL")
    server = await start()
  }

  while (people.length < 3) await deeds.signUp()()
  for (let step = 0; step < STEPS; step++) {
    const act = await pick(Object.values(deeds))(pick(people))
    const end = randomBelow(chance, 3) ? undefined : await pick(Object.values(mishaps))(server)
    const outcome = await act().finally(end)
    if (typeof outcome === "function") await outcome()
    if (!randomBelow(chance, 15)) await crash()
  }
  await crash()

  expect(Math.min(told.failures, told.wins, told.signedOut.length)).toBeAtLeast(1)
  for (const cookie of told.signedOut)
    expect((await new Browser(server, { cookie }).get("/")).words).not.toContain("Hello")
  for (const person of people) {
    const { words } = await (await signIn(person)).get(`/players/${person.name}`)
    expect(Number(/Normal \d+ (\d+)/.exec(words)[1])).toBeAtLeast(person.wins)
    for (const secret of person.secrets) await goHome({ ...person, secrets: [secret] })
  }
})
