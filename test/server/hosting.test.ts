import { readFileSync } from "node:fs"
import { join } from "node:path"
import { Kysely, sql } from "kysely"
import pg from "pg"
import { expect, onTestFinished, test, vi } from "vitest"
import { serveCommand } from "../../server/command"
import { postgresDialect } from "../../server/store/postgres"
import { ROOT } from "../../tools/paths"

test("the systemd unit has options that serve takes, may write its data and builds, takes port 443 and never gives up", () => {
  const lines = readFileSync(join(ROOT, "docs/snake-handheld.service"), "utf8").matchAll(/^(\w+)=(.*)/gm)
  const unit = Object.fromEntries([...lines].map(([, name, value]) => [name, value]))
  const command = serveCommand(vi.fn())
  expect(command.parseOptions(unit.ExecStart.split(" serve ")[1].split(" "))).toEqual({ operands: [], unknown: [] })
  expect(command.opts().data).toBe(`/var/lib/${unit.StateDirectory}`)
  expect(unit).toMatchObject({
    Environment: "XDG_CACHE_HOME=%C",
    CacheDirectory: "snake-handheld",
    AmbientCapabilities: "CAP_NET_BIND_SERVICE",
    Restart: "on-failure",
    StartLimitIntervalSec: "0",
  })
})

test.each([
  ["57P01", "SCHWERWIEGEND", true],
  ["23505", "FEHLER", false],
])("PostgreSQL's error %s, called %s, closes its connection: %s", async (code, severity, isClosed) => {
  const error = Object.assign(new pg.DatabaseError("", 0, "error"), { code, severity })
  const client = { query: vi.fn().mockRejectedValue(error), release: vi.fn() }
  const connect = vi.spyOn(pg.Pool.prototype, "connect").mockImplementation(async () => client)
  onTestFinished(() => connect.mockRestore())
  const database = new Kysely({ dialect: postgresDialect("postgres://127.0.0.1/unused", 1000, vi.fn()) })
  await expect(sql`select 1`.execute(database)).rejects.toBe(error)
  expect(client.release.mock.calls).toEqual([[isClosed ? error : undefined]])
})
