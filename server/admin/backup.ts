import { closeSync, existsSync, fsyncSync, openSync, realpathSync, renameSync, rmSync, statSync } from "node:fs"
import { dirname, join, resolve } from "node:path"
import Sqlite from "libsql"
import { LIMITS } from "../limits"
import { databaseIn, isBackup, refuseRemains } from "../store/folder"
import type { DatabaseLocation } from "../store/location"
import { counted } from "../words"
import { existingFile } from "./open"

function inFile<T>(file: string, work: (database: Sqlite.Database) => T): T {
  const database = new Sqlite(file)
  try {
    database.exec(`pragma busy_timeout = ${LIMITS.databaseMs}`)
    return work(database)
  } finally {
    database.close()
  }
}

const valueIn = (file: string, query: string): unknown =>
  inFile(file, (database) => database.prepare(query).pluck().all()[0])

/** The millisecond in which a database was made, which all its copies share. Undefined for any other file. */
function birthOf(file: string): unknown {
  try {
    return valueIn(file, "select timestamp from kysely_migration where name = '001'")
  } catch {
    return undefined
  }
}

function checkTarget(file: string, source: string): void {
  if (!statSync(file, { throwIfNoEntry: false })?.size) return
  const target = realpathSync(file)
  const folder = dirname(target)
  const wasServed = target === databaseIn(folder) && existsSync(join(folder, "server.lock"))
  if (target === realpathSync(source) || wasServed) throw new Error("that is a server's own database")
  const birth = isBackup(file) && birthOf(file)
  if (!birth) throw new Error("that file is no earlier backup, so it is left as it is")
  if (birth !== birthOf(source))
    throw new Error(`that is a backup of another database than ${source}. Check --data, or name another file`)
}

/** Writes a whole copy that only its owner can read, and returns how many accounts it has. */
export function copyDatabase(source: string, copy: string): number {
  const handle = openSync(copy, "wx", 0o600)
  try {
    inFile(source, (database) => database.prepare("vacuum into ?").run(resolve(copy)))
    fsyncSync(handle)
  } finally {
    closeSync(handle)
  }
  const verdict = valueIn(copy, "pragma quick_check")
  if (verdict !== "ok") throw new Error(`the database is damaged: ${verdict}`)
  return Number(valueIn(copy, "select count(*) from accounts"))
}

/** Only an earlier backup of the same database is replaced, and only by a whole one. */
export function backUp(file: string, { data, postgres }: DatabaseLocation): void {
  if (postgres) throw new Error("This copies the embedded database. For PostgreSQL, use pg_dump.")
  const source = existingFile(data)
  const draft = `${file}.${process.pid}.new`
  try {
    refuseRemains(data)
    checkTarget(file, source)
    const accounts = copyDatabase(source, draft)
    renameSync(draft, file)
    console.log(`${source} is copied to ${resolve(file)}, with ${counted(accounts, "account")}.`)
    console.log("It holds the handhelds' secrets, so only you can read it.")
  } catch (error) {
    rmSync(draft, { force: true })
    throw new Error(`Cannot back up to ${file}: ${(error as Error).message.replace(draft, file)}`)
  }
}
