import { existsSync, mkdirSync, realpathSync, renameSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import type { CompiledQuery, DatabaseConnection, Dialect, QueryResult, SqliteDatabase, SqliteStatement } from "kysely"
import { SqliteAdapter, SqliteDialect, SqliteDriver } from "kysely"
import Sqlite from "libsql"
import { realClock } from "../clock"
import { databaseIn, refuseRemains } from "./folder"
import { Journal } from "./journal"
import type { DatabaseLocation } from "./location"

const TRY_LOCK_MS = 20

export const isBusy = (error: unknown): boolean => /^SQLITE_BUSY/.test((error as { code?: string }).code ?? "")

/** It holds the handhelds' secrets. SQLite gives its journal the same mode. */
export function openPrivately(folder: string, name: string): Sqlite.Database {
  const file = join(folder, name)
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  // Closing a file drops all of this process's locks on it, so one that exists is left alone.
  if (!existsSync(file)) writeFileSync(file, "", { flag: "a", mode: 0o600 })
  return new Sqlite(file)
}

/** Statements are kept, since collecting thousands of used ones holds up every race. Their texts are few. */
function keepingStatements(database: Sqlite.Database): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>()
  return {
    prepare(text) {
      const statement = statements.get(text) ?? database.prepare(text)
      statements.set(text, statement)
      return statement
    },
    close: () => database.close(),
  }
}

/**
 * Takes the write lock before every write. A statement that meets the lock itself stays open, since libsql cannot
 * reset one, and nothing after it is ever committed. The wait for the lock is ours too: SQLite's would stop all races.
 */
class LockingDriver extends SqliteDriver {
  /** Of the caller that has the one connection. */
  private deadline = 0
  private hasCommitted = false

  constructor(
    private readonly database: Sqlite.Database,
    private readonly patienceMs: number,
    private readonly flush?: () => Promise<void>,
  ) {
    super({ database: keepingStatements(database) })
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    const deadline = performance.now() + this.patienceMs
    const connection = await super.acquireConnection()
    this.deadline = deadline
    return {
      executeQuery: (query) => this.execute(connection, query),
      streamQuery: (query, size) => connection.streamQuery(query, size),
    }
  }

  /** The caller goes on only once its writes are on the disk. Others may use the connection meanwhile. */
  override async releaseConnection(): Promise<void> {
    const { hasCommitted } = this
    this.hasCommitted = false
    await super.releaseConnection()
    if (hasCommitted) await this.flush?.()
  }

  private async execute<Row>(connection: DatabaseConnection, query: CompiledQuery): Promise<QueryResult<Row>> {
    const needsNoLock = query.query.kind === "SelectQueryNode" || query.sql.startsWith("pragma")
    if (this.database.inTransaction || needsNoLock) return connection.executeQuery(query)
    await this.beginTransaction()
    try {
      const result = await connection.executeQuery<Row>(query)
      await this.commitTransaction()
      return result
    } finally {
      await this.rollbackTransaction()
    }
  }

  override async beginTransaction(): Promise<void> {
    while (!this.database.inTransaction) {
      try {
        this.database.exec("begin immediate")
      } catch (error) {
        if (!isBusy(error) || performance.now() > this.deadline) throw error
        await sleep(TRY_LOCK_MS)
      }
    }
  }

  override async commitTransaction(): Promise<void> {
    this.database.exec("commit")
    this.hasCommitted = true
  }

  /** On a full disk SQLite has rolled back by itself, and a second try would hide that cause. */
  override async rollbackTransaction(): Promise<void> {
    if (this.database.inTransaction) this.database.exec("rollback")
  }
}

/** Otherwise a crash would leave half a step of a migration. */
class MigratingWhole extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true
  }
}

/** Under another name first, so that no failure leaves an empty server.db. */
function create(folder: string): void {
  const draft = openPrivately(folder, "server.db.new")
  draft.exec("pragma journal_mode = wal")
  draft.close()
  renameSync(join(folder, "server.db.new"), databaseIn(folder))
}

/** The SQLite database in a data folder. */
export function embeddedDialect(
  { data: folder, isVisit, clock = realClock }: DatabaseLocation,
  patienceMs: number,
): Dialect {
  const file = databaseIn(folder)
  refuseRemains(folder)
  if (!existsSync(file)) create(folder)
  const database = new Sqlite(file)
  database.exec(`pragma busy_timeout = ${patienceMs}; pragma synchronous = full`)
  // Anything but a server leaves a backup as it is.
  const hasJournal = !isVisit && database.prepare("pragma journal_mode = wal").pluck().all()[0] === "wal"
  // SQLite's own flush after each commit would hold up every race.
  if (hasJournal) database.exec("pragma synchronous = normal")
  const journal = hasJournal ? new Journal(`${realpathSync(file)}-wal`) : undefined
  database.exec("pragma busy_timeout = 0; pragma secure_delete = on")
  const driver = new LockingDriver(database, patienceMs, journal && (() => clock.holdFor(journal.flush())))
  return Object.assign(new SqliteDialect({ database }), {
    createDriver: () => driver,
    createAdapter: () => new MigratingWhole(),
  })
}
