import { randomBytes } from "node:crypto"
import { sql } from "kysely"
import type { Database, Tables } from "../store/database"

export type Version = Tables["versions"]
export type Part = "picture" | "source" | "prepared" | "firmware"

/** A game in the version that a visitor is to see. */
export interface Shown extends Pick<Version, "number" | "info" | "tables" | "builder"> {
  id: string
  account: string
  author: string
  origin: string
  changed: number
}

export interface Review extends Pick<Tables["games"], "id" | "account" | "draft" | "latest" | "approved"> {
  name: string
  author: string
  preview: string
}

export interface Filter {
  /** Only versions that have been approved. */
  isApproved: boolean
  /** In a title or an author's name. */
  words?: string
  account?: string
}

/** Call within a transaction. */
export async function eraseGame(change: Database, id: string): Promise<void> {
  const tables = change.selectFrom("editions").select("tables").where("editions.game", "=", id)
  for (const table of ["bests", "days"] as const) await change.deleteFrom(table).where("game", "in", tables).execute()
  for (const table of ["editions", "versions"] as const) await change.deleteFrom(table).where("game", "=", id).execute()
  await change.deleteFrom("games").where("id", "=", id).execute()
}

/** The games that accounts have published. Of each it keeps the latest version, and the latest that was approved. */
export class Published {
  constructor(private readonly database: Database) {}

  private get versions() {
    return this.database
      .selectFrom("games")
      .innerJoin("versions", "versions.game", "games.id")
      .innerJoin("accounts", "accounts.id", "games.account")
  }

  private shown({ isApproved, words, account }: Filter, preview?: string) {
    const titles = sql<string>`lower(versions.name) || ' ' || folded`
    return this.versions
      .select(["games.id", "account", "accounts.name as author", "origin", "changed"])
      .select(["number", "info", "tables", "builder"])
      .$if(!preview, (rows) => rows.whereRef("number", "=", isApproved ? "approved" : "latest"))
      .$if(!!preview, (rows) => rows.where("preview", "=", preview ?? ""))
      .$if(!!account, (rows) => rows.where("account", "=", account ?? ""))
      .$if(!!words, (rows) => rows.where(titles, "like", `%${words?.toLowerCase().replace(/[%\\]/g, "_")}%`))
  }

  find(id: string, filter: Filter, preview?: string): Promise<Shown | undefined> {
    return this.shown(filter, preview).where("games.id", "=", id).executeTakeFirst()
  }

  /** The newest first. */
  list(filter: Filter, count: number, skip = 0): Promise<Shown[]> {
    return this.shown(filter).orderBy("changed", "desc").orderBy("games.id").limit(count).offset(skip).execute()
  }

  /** The latest version of each game, or of an account's. */
  forReview(account?: string): Promise<Review[]> {
    return this.versions
      .select([
        "games.id",
        "account",
        "draft",
        "latest",
        "approved",
        "preview",
        "versions.name",
        "accounts.name as author",
      ])
      .whereRef("number", "=", "latest")
      .$if(!!account, (rows) => rows.where("account", "=", account ?? ""))
      .orderBy("changed")
      .execute()
  }

  /** Undefined once a later version has taken its place. */
  async partOf(game: string, number: number, part: Part): Promise<string | undefined> {
    const version = this.database.selectFrom("versions").where("game", "=", game).where("number", "=", number)
    return (await version.select(part).executeTakeFirst())?.[part]
  }

  /** A draft keeps its id in the gallery from its first publishing on, also when it is withdrawn. */
  async idFor(account: string, draft: string, newId: string): Promise<string> {
    await this.database
      .insertInto("games")
      .values({ id: newId, account, draft, origin: "", latest: 0, changed: 0 })
      .onConflict((conflict) => conflict.columns(["account", "draft"]).doNothing())
      .execute()
    const own = this.database.selectFrom("games").select("id").where("account", "=", account).where("draft", "=", draft)
    return (await own.executeTakeFirstOrThrow()).id
  }

  /** False if the game has been removed meanwhile. One that `waits` for approval leaves an approved one its date. */
  add(version: Omit<Version, "number" | "preview">, origin: string, waits: boolean): Promise<boolean> {
    const changed = waits ? sql<number>`case when approved is null then ${Date.now()} else changed end` : Date.now()
    return this.database.transaction().execute(async (change) => {
      const game = await change
        .updateTable("games")
        .set({ origin, changed, latest: sql`latest + 1` })
        .where("id", "=", version.game)
        .returning(["latest", "approved"])
        .executeTakeFirst()
      if (!game) return false
      const older = change.deleteFrom("versions").where("game", "=", version.game)
      await older.where("number", "!=", game.approved ?? 0).execute()
      const preview = randomBytes(12).toString("hex")
      await change
        .insertInto("versions")
        .values({ ...version, number: game.latest, preview })
        .execute()
      return true
    })
  }

  async replaceBuild(game: string, number: number, build: Partial<Version>): Promise<void> {
    await this.database
      .updateTable("versions")
      .set(build)
      .where("game", "=", game)
      .where("number", "=", number)
      .execute()
  }

  /** False unless that is its latest version. */
  approve(id: string, number: number): Promise<boolean> {
    return this.database.transaction().execute(async (change) => {
      const game = change.updateTable("games").set({ approved: number, changed: Date.now() }).where("id", "=", id)
      if (!(await game.where("latest", "=", number).returning("id").executeTakeFirst())) return false
      await change.deleteFrom("versions").where("game", "=", id).where("number", "!=", number).execute()
      return true
    })
  }

  /** Its tables stay, in case it comes back. False unless it was that account's. */
  async withdraw(id: string, account: string): Promise<boolean> {
    const own = this.database.selectFrom("games").select("id").where("id", "=", id).where("account", "=", account)
    return (await this.database.deleteFrom("versions").where("game", "in", own).returning("game").execute()).length > 0
  }

  remove(id: string): Promise<void> {
    return this.database.transaction().execute((change) => eraseGame(change, id))
  }
}
