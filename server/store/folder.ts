import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs"
import { join } from "node:path"

// What may lie in a data folder.

/** SQLite's smallest page. It would take a shorter file for a new database, and delete its journal. */
const SMALLEST_BYTES = 512
/** This byte of the header is 2 in a database that keeps a journal beside it, and 1 in a backup. */
const JOURNAL_KIND_AT = 18

export const databaseIn = (folder: string): string => join(folder, "server.db")
/** It exists once the data has moved into PostgreSQL. */
export const movedMarkIn = (folder: string): string => join(folder, "server.moved")

function headerOf(file: string): Buffer {
  const header = Buffer.alloc(JOURNAL_KIND_AT + 1)
  const handle = openSync(file, "r")
  try {
    return header.subarray(0, readSync(handle, header))
  } finally {
    closeSync(handle)
  }
}

/** As `backup` writes it: an SQLite file that stands alone. */
export function isBackup(file: string): boolean {
  const header = headerOf(file)
  return header.toString("latin1").startsWith("SQLite format 3") && header[JOURNAL_KIND_AT] === 1
}

function damageIn(file: string): string | undefined {
  const journal = statSync(`${file}-wal`, { throwIfNoEntry: false })
  if (!existsSync(file)) return journal && "server.db is gone, but not its journal"
  if (statSync(file).size < SMALLEST_BYTES) return "server.db was cut short"
  if (journal?.size && isBackup(file))
    return "server.db is a backup, and the journal of the database before it would corrupt it"
  return undefined
}

/** Opening such a folder would lose data, or pass old data off as the server's. */
export function refuseRemains(folder: string): void {
  if (existsSync(movedMarkIn(folder)))
    throw new Error("it has moved into PostgreSQL, so give --postgres. To use this old copy, delete server.moved")
  const damage = damageIn(databaseIn(folder))
  if (damage) throw new Error(`${damage}. Move server.db* away. Then put a backup there as server.db, or start afresh`)
}
