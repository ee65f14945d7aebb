import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { join, resolve } from "node:path"
import { sql } from "kysely"
import { claimFolder } from "../store/claim"
import { cannotOpen, type Database, hasTables, migrate, TABLES } from "../store/database"
import { databaseIn, movedMarkIn, refuseRemains } from "../store/folder"
import type { DatabaseLocation } from "../store/location"
import { counted } from "../words"
import { copyDatabase } from "./backup"
import { existingFile, visit } from "./open"

/** PostgreSQL takes 65,535 values in a statement. */
const ROWS_AT_ONCE = 2000
const WITH_FILES = ["drafts", "earlier", "versions"]
const LARGE_ROWS_AT_ONCE = 20

async function refuseAccounts(database: Database): Promise<void> {
  if (await database.selectFrom("accounts").select("id").limit(1).executeTakeFirst())
    throw new Error("it has accounts already. Give an empty one")
}

async function prepareTarget(database: Database): Promise<void> {
  if (await hasTables(database)) await refuseAccounts(database)
  await migrate(database)
}

function copyRows(from: Database, to: Database): Promise<void> {
  return to.transaction().execute(async (change) => {
    await refuseAccounts(change)
    for (const table of TABLES.toReversed()) await change.deleteFrom(table).execute()
    for (const table of TABLES) {
      const count = WITH_FILES.includes(table) ? LARGE_ROWS_AT_ONCE : ROWS_AT_ONCE
      const all = from.selectFrom(table).selectAll().orderBy(sql`rowid`).limit(count)
      for (let done = 0, rows = await all.execute(); rows.length; rows = await all.offset(done).execute()) {
        await change.insertInto(table).values(rows).execute()
        done += rows.length
      }
    }
  })
}

/** All of it arrives or none. The embedded database stays as it is, with a mark that it is out of date. */
export async function moveToPostgres({ data, postgres }: DatabaseLocation): Promise<void> {
  const source = existingFile(data)
  const claim = await Promise.resolve()
    .then(() => refuseRemains(data))
    .then(() => claimFolder(data))
    .catch((error) => Promise.reject(cannotOpen({ data }, error)))
  // It may be of an earlier release, so a copy is migrated.
  const scratch = mkdtempSync(join(data, "moving-"))
  try {
    const accounts = copyDatabase(source, databaseIn(scratch))
    await visit({ data: scratch }, migrate, (from) =>
      visit({ data, postgres }, prepareTarget, (to) => copyRows(from, to)),
    )
    writeFileSync(movedMarkIn(data), "The accounts and results in this folder have moved into PostgreSQL.\n")
    console.log(
      `PostgreSQL now has ${counted(accounts, "account")}, with all results and games. Start the server with --postgres.`,
    )
    console.log(`The old copy in ${resolve(data)} still holds names and secrets. Delete it once all works.`)
  } finally {
    rmSync(scratch, { recursive: true })
    claim.release()
  }
}
