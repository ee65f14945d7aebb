import type { Dialect, Generated, Migration } from "kysely"
import { Kysely, Migrator, SqliteAdapter, sql } from "kysely"
import type { Draft } from "../../builder/drafts"
import { LIMITS } from "../limits"
import type { LogError } from "../log"
import type { DatabaseLocation } from "./location"

/** Times of day are ms since 1970. */
export interface Tables {
  /** `folded` is the name in lower case. `games` and `wins` sum its records. */
  accounts: {
    id: string
    name: string
    folded: string
    password: string
    games: Generated<number>
    wins: Generated<number>
  }
  /** `id` is the hash of the browser's cookie. */
  sessions: { id: string; account: string; expires: number }
  /** `code` is the one that it was linked by. */
  links: { id: string; account: string; secret: string; label: string; made: number; code: string | null }
  /** `id` is the hash of the token in the link. */
  resets: { id: string; account: string; expires: number }
  changes: { id: string; account: string; sessions: string | null; made: number }
  facts: { name: string; value: string }
  /** The table that an account sits at. It outlives a crash, so that the player can be told. */
  seats: { account: string; race: string }
  /** `winner` is an account's id, or a computer rival's name. */
  races: { id: string; difficulty: number; racers: number; winner: string | null; ms: number; ended: number }
  entries: { account: string; race: string; ended: number }
  /** Whoever adds the row first decides whether the race counts for that account. */
  settled: { account: string; race: string }
  records: { account: string; difficulty: number; games: number; wins: number; best: number | null }
  /** In these three, `game` is the `tables` of an edition. */
  days: { game: string; day: string; seed: number }
  rounds: {
    account: string
    id: string
    game: string
    day: string
    begun: number
    score: number
    ending: "over" | "left" | "cut" | "long" | "foul" | "fault" | "differs" | null
  }
  bests: { account: string; game: string; day: string; merit: number; made: number }
  /** One version of a game's rules. `info` is a `GameInfo`, as JSON. */
  editions: { game: string; fingerprint: string; tables: string; made: number; info: string }
  drafts: Omit<Draft, "isDeleted"> & { account: string; deleted: number }
  earlier: { account: string; draft: string; changed: number; size: number; files: string }
  /** `latest` and `approved` are numbers of versions. A game that was withdrawn has no versions left. */
  games: {
    id: string
    account: string
    draft: string
    origin: string
    latest: number
    approved: number | null
    changed: number
  }
  /** `preview` is the key that shows it before it is approved. `builder` names the release that built it. */
  versions: {
    game: string
    number: number
    name: string
    preview: string
    tables: string
    builder: string
    info: string
    picture: string
    source: string
    prepared: string
    firmware: string
  }
}

/** Each comes after those that it refers to. */
export const TABLES = [
  ...["accounts", "sessions", "links", "resets", "changes", "facts"],
  ...["seats", "races", "entries", "settled", "records", "days", "rounds", "bests"],
  ...["editions", "drafts", "earlier", "games", "versions"],
] as (keyof Tables)[]

export type Database = Kysely<Tables>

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
  "003": [
    "alter table accounts add column chosen double precision not null default 0",
    "alter table accounts add column form text not null default ''",
    "alter table accounts add column games integer not null default 0",
    "alter table accounts add column wins integer not null default 0",
    `update accounts set games = (select coalesce(sum(games), 0) from records where account = accounts.id),
      wins = (select coalesce(sum(wins), 0) from records where account = accounts.id)`,
    "create index accounts_by_wins on accounts (wins desc, games, folded)",
    "update races set winner = coalesce((select id from accounts where folded = lower(races.winner)), winner)",
    "alter table links add column code text",
    "create unique index links_by_code on links (code)",
    "create table resets (id text primary key, account text not null references accounts, expires double precision not null)",
    "create table changes (id text primary key, account text not null, sessions text, made double precision not null)",
    "create table facts (name text primary key, value text not null)",
    "create table days (game text not null, day text not null, seed integer not null, primary key (game, day))",
    `create table rounds (account text primary key references accounts, id text not null, game text not null,
      day text not null, score integer not null, ending text)`,
    `create table bests (account text not null references accounts, game text not null, day text not null,
      merit integer not null, made double precision not null, primary key (account, game, day))`,
    "create index bests_by_merit on bests (game, day, merit desc, made)",
  ],
  "004": [
    "alter table accounts drop column chosen",
    "alter table accounts drop column form",
    "alter table rounds add column begun double precision not null default 0",
    `create table editions (game text not null, fingerprint text not null, tables text not null,
      made double precision not null, info text not null, primary key (game, fingerprint))`,
    "create index editions_by_tables on editions (tables)",
    `create table drafts (account text not null references accounts, id text not null, name text not null,
      revision text not null, changed double precision not null, deleted integer not null, origin text not null,
      picture text not null, files text not null, primary key (account, id))`,
    `create table earlier (account text not null references accounts, draft text not null,
      changed double precision not null, size integer not null, files text not null, primary key (account, draft, changed))`,
    `create table games (id text primary key, account text not null references accounts, draft text not null,
      origin text not null, latest integer not null, approved integer, changed double precision not null,
      unique (account, draft))`,
    "create index games_by_time on games (changed)",
    `create table versions (game text not null references games, number integer not null, name text not null,
      preview text not null, tables text not null, builder text not null, info text not null, picture text not null,
      source text not null, prepared text not null, firmware text not null, primary key (game, number))`,
  ],
}

const migration = (statements: string[]): Migration => ({
  async up(database) {
    for (const statement of statements) await sql.raw(statement).execute(database)
  },
})

/** Words a failure to open it for whoever runs the server. */
export function cannotOpen({ data, postgres }: DatabaseLocation, { message, code }: NodeJS.ErrnoException): Error {
  return new Error(`Cannot open ${postgres ? "PostgreSQL" : `the database in ${data}`}: ${message || code}`)
}

async function dialectFor(where: DatabaseLocation, patienceMs: number, logError: LogError): Promise<Dialect> {
  return where.postgres
    ? (await import("./postgres")).postgresDialect(where.postgres, patienceMs, logError)
    : (await import("./embedded")).embeddedDialect(where, patienceMs)
}

/**
 * SQLite overwrites what is deleted, but its journal keeps the pages as they were until it is emptied.
 * False if that has to wait for another program, which is reading them.
 */
export async function forgetErased(database: Database): Promise<boolean> {
  if (!(database.getExecutor().adapter instanceof SqliteAdapter)) return true
  const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(database)
  return !rows[0].busy
}

function migratorFor(db: Database): Migrator {
  const migrations = Object.fromEntries(Object.entries(STEPS).map(([name, steps]) => [name, migration(steps)]))
  return new Migrator({ db, provider: { getMigrations: async () => migrations } })
}

/** Brings it up to this release. True if it had no tables yet. */
export async function migrate(database: Database): Promise<boolean> {
  const { error, results } = await migratorFor(database).migrateToLatest()
  if (error) throw error
  return results?.length === Object.keys(STEPS).length
}

export async function hasTables(database: Database): Promise<boolean> {
  return (await database.introspection.getTables()).some(({ name }) => name === "accounts")
}

/** Throws unless its tables are those of this release. */
export async function refuseOtherRelease(database: Database): Promise<void> {
  const { rows } = await sql`select name from kysely_migration`.execute(database)
  const missing = Object.keys(STEPS).length - rows.length
  if (missing > 0)
    throw new Error("it is of an earlier release. Start this release's server on it once, which migrates it")
  if (missing < 0) throw new Error("it is of a later release. Use that release's command")
}

/** `prepare` runs first, and its failure is worded as one to open the database. */
export async function openDatabase<T>(
  where: DatabaseLocation,
  logError: LogError,
  prepare: (database: Database) => Promise<T>,
  patienceMs = LIMITS.databaseMs,
): Promise<[Database, T]> {
  // The address is not repeated, since it may hold a password.
  if (where.postgres && !/^postgres(ql)?:\/\//.test(where.postgres))
    throw new Error("--postgres must begin with postgres://.")
  let database: Database | undefined
  try {
    database = new Kysely<Tables>({ dialect: await dialectFor(where, patienceMs, logError) })
    return [database, await prepare(database)]
  } catch (error) {
    await database?.destroy()
    throw cannotOpen(where, error as Error)
  }
}
