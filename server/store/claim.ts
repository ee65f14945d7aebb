import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { isBusy, openPrivately } from "./embedded"

export interface Claim {
  /** Leaves the server's address for whoever is refused. */
  name(url: string): void
  release(): void
}

/**
 * Makes a data folder this server's alone; a second one would know nothing of its games, codes and sign-outs.
 * The claim is a lock that SQLite holds on an empty file, so it ends with the process, however that ends.
 */
export function claimFolder(folder: string): Claim {
  const note = join(folder, "server.owner")
  const lock = openPrivately(folder, "server.lock")
  try {
    lock.exec("pragma journal_mode = off; begin exclusive")
  } catch (error) {
    lock.close()
    if (!isBusy(error)) throw error
    const owner = (existsSync(note) && readFileSync(note, "utf8")) || "that is just starting"
    throw new Error(`the server ${owner} is using it. Stop that one, or give another folder with --data`)
  }
  rmSync(note, { force: true })
  return {
    name(url) {
      // On a full disk the server can still read.
      try {
        writeFileSync(note, `at ${url} (process ${process.pid})`, { mode: 0o600 })
      } catch {}
    },
    release() {
      rmSync(note, { force: true })
      lock.close()
    },
  }
}
