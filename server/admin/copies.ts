import { closeSync, existsSync, fsyncSync, openSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join, resolve } from "node:path"
import Sqlite from "libsql"
import { LIMITS } from "../limits"
import { claimFolder } from "../store/claim"
import { cannotOpen, type DatabaseLocation, TABLES } from "../store/database"
import { databaseIn, headerOf, movedMarkIn, refuseRemains } from "../store/folder"
import { counted } from "../words"
import { existingFile, inDatabase } from "./open"

const SIGNATURE = "SQLite format 3"
/** PostgreSQL takes 65,535 values in a statement. */
const ROWS_AT_ONCE = 2000

function checkTarget(file: string, source: string): void {
  if (!existsSync(file)) return
  const target = realpathSync(file)
  const folder = dirname(target)
  const wasServed = target === databaseIn(folder) && existsSync(join(folder, "server.lock"))
  if (target === realpathSync(source) || wasServed || existsSync(`${file}-wal`))
    throw new Error("that is a server's own database")
  const header = headerOf(file).toString("latin1")
  if (header && !header.startsWith(SIGNATURE)) throw new Error("that file is no earlier backup, so it is left as it is")
}

function checkCopy(draft: string): void {
  const copy = new Sqlite(draft)
  try {
    const [verdict] = copy.prepare("pragma quick_check").pluck().all()
    if (verdict !== "ok") throw new Error(`the database is damaged: ${verdict}`)
    copy.exec("select count(*) from accounts")
  } finally {
    copy.close()
  }
}

/** An earlier backup of that name is replaced only by a whole one. */
export function backUp(file: string, { data, postgres }: DatabaseLocation): void {
  if (postgres) throw new Error("This copies the embedded database. For PostgreSQL, use pg_dump.")
  const source = existingFile(data)
  const draft = `${file}.${process.pid}.new`
  let database: InstanceType<typeof Sqlite> | undefined
  try {
    refuseRemains(data)
    checkTarget(file, source)
    database = new Sqlite(source)
    const handle = openSync(draft, "wx", 0o600)
    database.exec(`pragma busy_timeout = ${LIMITS.databaseMs}`)
    database.prepare("vacuum into ?").run(resolve(draft))
    fsyncSync(handle)
    closeSync(handle)
    checkCopy(draft)
    renameSync(draft, file)
  } catch (error) {
    rmSync(draft, { force: true })
    throw new Error(`Cannot back up to ${file}: ${(error as Error).message.replace(draft, file)}`)
  } finally {
    database?.close()
  }
  console.log(`${source} is copied to ${resolve(file)}. It holds the handhelds' secrets, so only you can read it.`)
}

/** All of it arrives or none, and the embedded database stays, with a mark that it is out of date. */
export async function moveToPostgres({ data, postgres }: DatabaseLocation): Promise<void> {
  existingFile(data)
  const claim = await Promise.resolve(data)
    .then(claimFolder)
    .catch((error) => Promise.reject(cannotOpen({ data }, error)))
  const accounts = await inDatabase({ data }, (from) =>
    inDatabase({ data, postgres, mustExist: false }, (to) =>
      to.transaction().execute(async (change) => {
        if (await change.selectFrom("accounts").select("id").limit(1).executeTakeFirst()) {
          throw new Error("That PostgreSQL database has accounts already. Give an empty one.")
        }
        for (const table of TABLES.toReversed()) await change.deleteFrom(table).execute()
        for (const table of TABLES) {
          const rows = await from.selectFrom(table).selectAll().execute()
          while (rows.length) await change.insertInto(table).values(rows.splice(-ROWS_AT_ONCE)).execute()
        }
        return (await change.selectFrom("accounts").select("id").execute()).length
      }),
    ),
  ).finally(() => claim.release())
  writeFileSync(movedMarkIn(data), "The accounts and results in this folder have moved into PostgreSQL.\n")
  console.log(`PostgreSQL now has ${counted(accounts, "account")}, with all results. Start the server with --postgres.`)
  console.log(`The old copy in ${resolve(data)} still holds names and secrets. Delete it once all works.`)
}
