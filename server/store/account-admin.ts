import { randomBytes } from "node:crypto"
import { sql } from "kysely"
import { eraseGame } from "../gallery/published"
import { counted } from "../words"
import { type Account, NO_PASSWORD, sessionId } from "./accounts"
import { noteChange } from "./changes"
import type { Database } from "./database"

export const RESET_DAYS = 7
const DAY_MS = 86_400_000
/** Every table that has an account's rows. */
const OWNED = [
  "sessions",
  "links",
  "resets",
  "seats",
  "entries",
  "settled",
  "records",
  "rounds",
  "bests",
  "drafts",
  "earlier",
] as const

/** What whoever runs the server does to accounts. A running server learns of each within a second. */
export class AccountAdmin {
  constructor(private readonly database: Database) {}

  /** It reads only what every release's database has. */
  async list(): Promise<{ name: string; handhelds: number; races: number; awaitsPassword: boolean }[]> {
    const rows = await this.database
      .selectFrom("accounts")
      .select(["name", "password"])
      .select(sql<number>`(select count(*) from links where account = accounts.id)`.as("links"))
      .select(sql<number>`(select sum(games) from records where account = accounts.id)`.as("races"))
      .orderBy("folded")
      .execute()
    return rows.map(({ name, races, password, links }) => ({
      name,
      handhelds: Number(links),
      races: Number(races),
      awaitsPassword: password === NO_PASSWORD,
    }))
  }

  /** Ends the password and all that a thief may have made with it. Returns the token that chooses a new one. */
  async reset({ id: account }: Account): Promise<string> {
    const token = randomBytes(24).toString("base64url")
    await this.database.transaction().execute(async (change) => {
      await change.updateTable("accounts").set({ password: NO_PASSWORD }).where("id", "=", account).execute()
      await change.deleteFrom("resets").where("account", "=", account).execute()
      await change
        .insertInto("resets")
        .values({ id: sessionId(token), account, expires: Date.now() + RESET_DAYS * DAY_MS })
        .execute()
      const sessions = await change.deleteFrom("sessions").where("account", "=", account).returning("id").execute()
      const links = await change.deleteFrom("links").where("account", "=", account).returning("id").execute()
      await noteChange(
        change,
        account,
        [...sessions, ...links].map(({ id }) => id),
      )
    })
    return token
  }

  async rename({ id }: Account, name: string): Promise<void> {
    await this.database.transaction().execute(async (change) => {
      await change.updateTable("accounts").set({ name, folded: name.toLowerCase() }).where("id", "=", id).execute()
      await noteChange(change, id)
    })
  }

  /** In words for whoever is about to rename or delete it; nothing if it has made no game. */
  async gamesOf({ id }: Account): Promise<string> {
    const drafts = await this.database.selectFrom("drafts").select("id").where("account", "=", id).execute()
    const published = await this.database
      .selectFrom("games")
      .innerJoin("versions", (join) => join.onRef("game", "=", "id").onRef("number", "=", "latest"))
      .select("id")
      .where("account", "=", id)
      .execute()
    if (!drafts.length && !published.length) return ""
    return `${counted(drafts.length, "game")} in the studio and ${published.length} in the gallery`
  }

  /** The races that it won keep its id, which no longer leads to a name. */
  async delete({ id }: Account): Promise<void> {
    await this.database.transaction().execute(async (change) => {
      // A write to the row holds back any result that is being stored for it.
      await change.updateTable("accounts").set({ password: NO_PASSWORD }).where("id", "=", id).execute()
      for (const game of await change.selectFrom("games").select("id").where("account", "=", id).execute())
        await eraseGame(change, game.id)
      for (const table of OWNED) await change.deleteFrom(table).where("account", "=", id).execute()
      await change.deleteFrom("accounts").where("id", "=", id).execute()
      await noteChange(change, id)
    })
  }
}
