import { existsSync } from "node:fs"
import { resolve } from "node:path"
import { type Database, type DatabaseLocation, openDatabase } from "../store/database"
import { databaseIn } from "../store/folder"

/** A mistyped folder must not pass for a server without players. */
export function existingFile(data: string): string {
  if (existsSync(databaseIn(data))) return databaseIn(data)
  throw new Error(`There is no server's database in ${resolve(data)}. Give the server's own --data.`)
}

export async function inDatabase<T>(where: DatabaseLocation, work: (database: Database) => Promise<T>): Promise<T> {
  if (!where.postgres) existingFile(where.data)
  const { database } = await openDatabase({ mustExist: true, ...where }, console.error)
  try {
    return await work(database)
  } finally {
    await database.destroy()
  }
}
