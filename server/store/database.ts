import type { Dialect, Migration, Kysely as Queries } from "kysely"
import { Kysely, Migrator, sql } from "../libraries"
import { LIMITS } from "../limits"
import type { Report } from "../report"

/** Times of day are ms since 1970. */
export interface Tables {
  /** `folded` is the name in lower case. */
  accounts: { id: string; name: string; folded: string; password: string }
  /** `id` is the hash of the browser's cookie. */
  sessions: { id: string; account: string; expires: number }
  links: { id: string; account: string; secret: string; label: string; made: number }
  /** The table that an account sits at. It outlives a crash, so that the player can be told. */
  seats: { account: string; race: string }
  races: { id: string; difficulty: number; racers: number; winner: string | null; ms: number; ended: number }
  entries: { account: string; race: string; ended: number }
  /** Whoever adds the row first decides whether the race counts for that account. */
  settled: { account: string; race: string }
  records: { account: string; difficulty: number; games: number; wins: number; best: number | null }
}

export type Database = Queries<Tables>

/** In SQL that SQLite and PostgreSQL read alike. Add steps; never change one that was released. */
const STEPS: Record<string, string[]> = {
  "001": [
    "create table accounts (id text primary key, name text not null, folded text not null unique, password text not null)",
    `create table sessions (id text primary key, account text not null references accounts,
      expires double precision not null)`,
    "create index sessions_by_account on sessions (account)",
    `create table links (id text primary key, account text not null references accounts, secret text not null,
      label text not null, made double precision not null)`,
    "create index links_by_account on links (account)",
    "create table seats (account text primary key references accounts, race text not null)",
    `create table races (id text primary key, difficulty integer not null, racers integer not null, winner text,
      ms integer not null, ended double precision not null)`,
    `create table entries (account text not null references accounts, race text not null references races,
      ended double precision not null, primary key (account, ended, race))`,
    `create table records (account text not null references accounts, difficulty integer not null,
      games integer not null, wins integer not null, best integer, primary key (account, difficulty))`,
    "create index records_by_time on records (difficulty, best)",
  ],
  "002": [
    "create table settled (account text not null references accounts, race text not null, primary key (account, race))",
  ],
}

const migration = (statements: string[]): Migration => ({
  async up(database) {
    for (const statement of statements) await sql.raw(statement).execute(database)
  },
})

export interface Whereabouts {
  /** The folder of the embedded database. */
  data: string
  postgres?: string
}

/** Words a failure to open it for whoever runs the server. */
export function cannotOpen({ data, postgres }: Whereabouts, { message, code }: NodeJS.ErrnoException): Error {
  return new Error(`Cannot open ${postgres ? "PostgreSQL" : `the database in ${data}`}: ${message || code}`)
}

async function dialectFor({ data, postgres }: Whereabouts, patienceMs: number, report: Report): Promise<Dialect> {
  return postgres
    ? (await import("./postgres")).postgresDialect(postgres, patienceMs, report)
    : (await import("./embedded")).embeddedDialect(data, patienceMs)
}

/** True if it had no tables yet. */
async function migrate(db: Database): Promise<boolean> {
  const migrations = Object.fromEntries(Object.entries(STEPS).map(([name, steps]) => [name, migration(steps)]))
  const { error, results } = await new Migrator({
    db,
    provider: { getMigrations: async () => migrations },
  }).migrateToLatest()
  if (error) throw error
  return results?.length === Object.keys(STEPS).length
}

export async function openDatabase(
  where: Whereabouts,
  report: Report,
  patienceMs = LIMITS.databaseMs,
): Promise<{ database: Database; isNew: boolean }> {
  let database: Database | undefined
  try {
    database = new Kysely<Tables>({ dialect: await dialectFor(where, patienceMs, report) })
    return { database, isNew: await migrate(database) }
  } catch (error) {
    await database?.destroy()
    throw cannotOpen(where, error as Error)
  }
}
