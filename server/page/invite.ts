import { createHash } from "node:crypto"
import type { Database } from "../store/database"
import { readFact, setFact } from "../store/facts"

/** Codes are stored and compared as hashes, so that the time of a comparison tells nothing. */
export const hashOfInvite = (code: string): string =>
  createHash("sha256").update(code.trim().toLowerCase()).digest("hex")

/** Returns the hash of the class's code, if it has one. The database keeps it, so a start without it opens nothing. */
export async function settleInvite(
  database: Database,
  { invite, open }: { invite?: string; open?: boolean },
): Promise<string | undefined> {
  const stored = (await readFact(database, "invite")) ?? ""
  const wanted = open ? "" : invite ? hashOfInvite(invite) : stored
  if (wanted !== stored) await setFact(database, "invite", wanted)
  return wanted || undefined
}
