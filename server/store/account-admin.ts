import { randomBytes } from "node:crypto"
import { type Account, NO_PASSWORD, sessionId } from "./accounts"
import { noteChange } from "./changes"
import { type Database, forgetErased } from "./database"

export const RESET_DAYS = 7
const DAY_MS = 86_400_000
/** Every table that has an account's rows. */
const OWNED = ["sessions", "links", "resets", "seats", "entries", "settled", "records", "rounds", "bests"] as const

/** What whoever runs the server does to accounts. A running server learns of each within a second. */
export class AccountAdmin {
  constructor(private readonly database: Database) {}

  list(): Promise<{ name: string; handhelds: number; races: number; awaitsPassword: boolean }[]> {
    return this.database
      .selectFrom("accounts")
      .leftJoin("links", "links.account", "accounts.id")
      .select(({ fn }) => ["name", "games", "password", fn.count("links.id").as("links")])
      .groupBy("accounts.id")
      .orderBy("folded")
      .execute()
      .then((rows) =>
        rows.map(({ name, games, password, links }) => ({
          name,
          handhelds: Number(links),
          races: games,
          awaitsPassword: password === NO_PASSWORD,
        })),
      )
  }

  /** Ends the password, the browsers' sessions and any earlier link of this kind. Returns the token for a new one. */
  async reset({ id: account }: Account): Promise<string> {
    const token = randomBytes(24).toString("base64url")
    await this.database.transaction().execute(async (change) => {
      await change.updateTable("accounts").set({ password: NO_PASSWORD }).where("id", "=", account).execute()
      await change.deleteFrom("resets").where("account", "=", account).execute()
      await change
        .insertInto("resets")
        .values({ id: sessionId(token), account, expires: Date.now() + RESET_DAYS * DAY_MS })
        .execute()
      const ended = await change.deleteFrom("sessions").where("account", "=", account).returning("id").execute()
      await noteChange(
        change,
        account,
        ended.map(({ id }) => id),
      )
    })
    return token
  }

  async rename({ id }: Account, name: string): Promise<void> {
    await this.database.transaction().execute(async (change) => {
      await change.updateTable("accounts").set({ name, folded: name.toLowerCase() }).where("id", "=", id).execute()
      await noteChange(change, id)
    })
    await forgetErased(this.database)
  }

  /** The races that it won keep its id, which no longer leads to a name. */
  async delete({ id }: Account): Promise<void> {
    await this.database.transaction().execute(async (change) => {
      // A write to the row holds back any result that is being stored for it.
      await change.updateTable("accounts").set({ password: NO_PASSWORD }).where("id", "=", id).execute()
      for (const table of OWNED) await change.deleteFrom(table).where("account", "=", id).execute()
      await change.deleteFrom("accounts").where("id", "=", id).execute()
      await noteChange(change, id)
    })
    await forgetErased(this.database)
  }
}
