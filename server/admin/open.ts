import { existsSync } from "node:fs"
import { resolve } from "node:path"
import { type Database, hasTables, openDatabase, refuseOtherRelease } from "../store/database"
import { databaseIn } from "../store/folder"
import type { DatabaseLocation } from "../store/location"

/** A mistyped folder must not pass for a server without players. */
export function existingFile(data: string): string {
  if (existsSync(databaseIn(data))) return databaseIn(data)
  throw new Error(`There is no server's database in ${resolve(data)}. Give the server's own --data.`)
}

export async function visit<T>(
  where: DatabaseLocation,
  check: (database: Database) => Promise<unknown>,
  work: (database: Database) => Promise<T>,
): Promise<T> {
  if (!where.postgres) existingFile(where.data)
  const [database] = await openDatabase({ ...where, isVisit: true }, console.error, check)
  try {
    return await work(database)
  } finally {
    await database.destroy()
  }
}

async function refuseUnused(database: Database): Promise<void> {
  if (!(await hasTables(database))) throw new Error("no server has kept its accounts there")
}

/** For work that reads only what every release's database has. */
export const inAnyRelease = <T>(where: DatabaseLocation, work: (database: Database) => Promise<T>): Promise<T> =>
  visit(where, refuseUnused, work)

/** Only `serve` migrates, so that no command spoils a backup, or the database of a server that is not upgraded yet. */
export const inDatabase = <T>(where: DatabaseLocation, work: (database: Database) => Promise<T>): Promise<T> =>
  visit(where, (database) => refuseUnused(database).then(() => refuseOtherRelease(database)), work)
