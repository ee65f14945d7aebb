import { randomUUID } from "node:crypto"
import type { Cancel, Clock } from "../clock"
import type { Announcement } from "../cluster/messages"
import { type Database, forgetErased } from "./database"

// How a running server learns what a command in another process has done to an account. Only the database joins them.

const LOOK_MS = 500
const KEPT_MS = 3_600_000

/** Call within the transaction that renames or deletes the account, or else ends these sessions and links of it. */
export async function noteChange(change: Database, account: string, sessions?: string[]): Promise<void> {
  const made = Date.now()
  await change
    .deleteFrom("changes")
    .where("made", "<", made - KEPT_MS)
    .execute()
  await change
    .insertInto("changes")
    .values({ id: randomUUID(), account, sessions: sessions?.join() ?? null, made })
    .execute()
}

/** Hands over each change once. Hearing of one from before the start does no harm. */
export function watchChanges(database: Database, clock: Clock, hear: (change: Announcement) => void): Cancel {
  let known = new Set<string>()
  let isLooking = false
  /** The files hold no name that is gone. Another program's reading can put that off. */
  let isErased = false
  async function look(): Promise<void> {
    const rows = await database
      .selectFrom("changes")
      .leftJoin("accounts", "accounts.id", "changes.account")
      .select(["changes.id", "account", "sessions", "name"])
      .execute()
    for (const { account, sessions, name } of rows.filter(({ id }) => !known.has(id))) {
      isErased = false
      if (sessions === null) hear({ kind: "changed", account, name: name ?? undefined })
      else if (sessions) hear({ kind: "revoked", credentials: sessions.split(","), text: "The password was reset" })
    }
    known = new Set(rows.map(({ id }) => id))
    if (!isErased) isErased = await forgetErased(database)
  }
  return clock.every(LOOK_MS, () => {
    if (isLooking) return
    isLooking = true
    // The next look finds what this one missed, and /health tells of a database that is away.
    look()
      .catch(() => {})
      .finally(() => (isLooking = false))
  })
}
