import {
  type Draft,
  type DraftChange,
  type DraftFacts,
  fateOf,
  isWorthKeeping,
  leastMissed,
  MOST_DRAFTS,
} from "../../builder/drafts"
import type { Limits } from "../limits"
import type { Database } from "../store/database"

const FACTS = ["id", "name", "revision", "changed", "deleted", "picture", "origin"] as const

const withFlag = <Row extends { deleted: number }>({ deleted, ...rest }: Row) => ({ ...rest, isDeleted: !!deleted })

/** The games that accounts are making in the studio, with their earlier states. */
export class Drafts {
  constructor(
    private readonly database: Database,
    private readonly limits: Limits,
  ) {}

  private of(account: string) {
    return this.database.selectFrom("drafts").where("account", "=", account)
  }

  async list(account: string): Promise<DraftFacts[]> {
    return (await this.of(account).select(FACTS).execute()).map(withFlag)
  }

  async load(account: string, id: string): Promise<Draft | undefined> {
    const row = await this.of(account).select(FACTS).select("files").where("id", "=", id).executeTakeFirst()
    return row && withFlag(row)
  }

  private earlierOf(account: string, id: string) {
    return this.database.selectFrom("earlier").where("account", "=", account).where("draft", "=", id)
  }

  /** The oldest first. */
  async earlierTimes(account: string, id: string): Promise<number[]> {
    return (await this.earlierOf(account, id).select("changed").orderBy("changed").execute()).map((row) => row.changed)
  }

  async earlierFiles(account: string, id: string, time: number): Promise<string | undefined> {
    return (await this.earlierOf(account, id).select("files").where("changed", "=", time).executeTakeFirst())?.files
  }

  save(account: string, change: DraftChange): Promise<"saved" | "conflict" | "too many"> {
    return this.database.transaction().execute(async (transaction) => {
      const own = new Drafts(transaction, this.limits)
      const { isDeleted, ...draft } = change.draft
      // A write to the account's row makes two saves take turns.
      await transaction.updateTable("accounts").set({ id: account }).where("id", "=", account).execute()
      const stored = await own.load(account, draft.id)
      const fate = fateOf(change, stored)
      if (fate !== "replaces") return fate === "stale" ? "saved" : fate
      if (!stored && (await own.list(account)).length >= MOST_DRAFTS) return "too many"
      if (stored) await own.keepEarlier(account, change, stored)
      const row = { ...draft, account, deleted: Number(isDeleted) }
      await transaction
        .insertInto("drafts")
        .values(row)
        .onConflict((conflict) => conflict.columns(["account", "id"]).doUpdateSet(row))
        .execute()
      return "saved"
    })
  }

  private async keepEarlier(account: string, change: DraftChange, stored: Draft): Promise<void> {
    const { id: draft, changed, files } = stored
    const times = await this.earlierTimes(account, draft)
    if (!isWorthKeeping(change, stored, times)) return
    await this.database.insertInto("earlier").values({ account, draft, changed, files, size: files.length }).execute()
    const all = this.database.selectFrom("earlier").select(["draft", "changed", "size"]).where("account", "=", account)
    const spare = leastMissed([...times, changed], change.draft.changed)
    let size = 0
    for (const row of await all.orderBy("changed", "desc").execute()) {
      size += row.size
      if (size <= this.limits.earlierBytes && (row.draft !== draft || row.changed !== spare)) continue
      const ofDraft = this.database.deleteFrom("earlier").where("account", "=", account).where("draft", "=", row.draft)
      await ofDraft.where("changed", "=", row.changed).execute()
    }
  }

  erase(account: string, id: string): Promise<void> {
    return this.database.transaction().execute(async (change) => {
      await change.deleteFrom("earlier").where("account", "=", account).where("draft", "=", id).execute()
      await change.deleteFrom("drafts").where("account", "=", account).where("id", "=", id).execute()
    })
  }
}
