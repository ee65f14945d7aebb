import { createHash, randomBytes, randomUUID, timingSafeEqual } from "node:crypto"
import * as argon2 from "@node-rs/argon2"
import { LINK_ID_BYTES, SECRET_BYTES } from "../../src/console/link/protocol"
import { prove } from "../net/frames"
import type { Database } from "./database"

export const SESSION_SECONDS = 30 * 86_400

/** Stands for the password of an account that has been reset. */
export const NO_PASSWORD = ""

export interface Account {
  id: string
  name: string
}

export interface Link {
  id: string
  label: string
  made: number
}

/** Only this is stored, so a copy of the database signs no browser in. */
export const sessionId = (token: string): string => createHash("sha256").update(token).digest("hex")

/** The same letters can be typed as different code points. */
const normal = (password: string): string => password.normalize("NFKC")

const hashed = async (password: string) => ({ password: await argon2.hash(normal(password)) })

/** Accounts, and the two ways to act for one: a browser's session and a handheld's link. */
export class Accounts {
  constructor(private readonly database: Database) {}

  /** Undefined if the name is taken, in any case of letters. */
  async create(name: string, password: string): Promise<Account | undefined> {
    return this.database
      .insertInto("accounts")
      .values({ id: randomUUID(), name, folded: name.toLowerCase(), ...(await hashed(password)) })
      .onConflict((conflict) => conflict.doNothing())
      .returning(["id", "name"])
      .executeTakeFirst()
  }

  named(name: string): Promise<Account | undefined> {
    return this.byName(name).select(["id", "name"]).executeTakeFirst()
  }

  async exists(id: string): Promise<boolean> {
    return !!(await this.database.selectFrom("accounts").select("id").where("id", "=", id).executeTakeFirst())
  }

  /** `hash` is what the password was checked against. */
  async withPassword(name: string, password: string): Promise<(Account & { hash: string }) | undefined> {
    const row = await this.byName(name).selectAll().where("password", "!=", NO_PASSWORD).executeTakeFirst()
    // An unknown name takes as long as a known one, so that the time does not tell who is in the class.
    if (!row) return void (await hashed(password))
    return (await argon2.verify(row.password, normal(password)))
      ? { id: row.id, name: row.name, hash: row.password }
      : undefined
  }

  /** Signs every browser out, and returns the ids of their sessions; or undefined if the password is no longer `was`. */
  async changePassword(account: string, was: string, password: string): Promise<string[] | undefined> {
    const next = await hashed(password)
    return this.database.transaction().execute(async (change) => {
      const update = change.updateTable("accounts").set(next).where("id", "=", account).where("password", "=", was)
      if (!(await update.returning("id").executeTakeFirst())) return undefined
      await change.deleteFrom("resets").where("account", "=", account).execute()
      const ended = await change.deleteFrom("sessions").where("account", "=", account).returning("id").execute()
      return ended.map(({ id }) => id)
    })
  }

  /** Whose password the token of a reset link may choose. */
  awaitingPassword(token: string): Promise<Account | undefined> {
    return this.database
      .selectFrom("resets")
      .innerJoin("accounts", "accounts.id", "resets.account")
      .select(["accounts.id", "name"])
      .where("resets.id", "=", sessionId(token))
      .where("expires", ">", Date.now())
      .executeTakeFirst()
  }

  /** Returns the token for the browser's cookie. */
  async signIn(account: string): Promise<string> {
    const token = randomBytes(32).toString("base64url")
    const now = Date.now()
    await this.database.deleteFrom("sessions").where("account", "=", account).where("expires", "<", now).execute()
    await this.database
      .insertInto("sessions")
      .values({ id: sessionId(token), account, expires: now + SESSION_SECONDS * 1000 })
      .execute()
    return token
  }

  inSession(session: string): Promise<Account | undefined> {
    return this.database
      .selectFrom("sessions")
      .innerJoin("accounts", "accounts.id", "sessions.account")
      .select(["accounts.id", "name"])
      .where("sessions.id", "=", session)
      .where("expires", ">", Date.now())
      .executeTakeFirst()
  }

  async signOut(session: string): Promise<void> {
    await this.database.deleteFrom("sessions").where("id", "=", session).execute()
  }

  /** Returns the id of the new link, or undefined if that code has made one already. */
  async link(account: string, label: string, code: string | null = null): Promise<string | undefined> {
    const secret = randomBytes(SECRET_BYTES)
    const id = secret.toString("hex", 0, LINK_ID_BYTES)
    const made = await this.database
      .insertInto("links")
      .values({ id, account, label, secret: secret.toString("hex"), made: Date.now(), code })
      .onConflict((conflict) => conflict.doNothing())
      .returning("id")
      .executeTakeFirst()
    return made?.id
  }

  linksOf(account: string): Promise<Link[]> {
    return this.database
      .selectFrom("links")
      .select(["id", "label", "made"])
      .where("account", "=", account)
      .orderBy("made")
      .execute()
  }

  /** False unless that link was this account's. */
  async unlink(account: string, link: string): Promise<boolean> {
    const query = this.database.deleteFrom("links").where("id", "=", link).where("account", "=", account)
    return (await query.returning("id").execute()).length > 0
  }

  async linked(link = ""): Promise<{ account: Account; secret: Buffer } | undefined> {
    const row = await this.database
      .selectFrom("links")
      .innerJoin("accounts", "accounts.id", "links.account")
      .select(["accounts.id", "name", "secret"])
      .where("links.id", "=", link)
      .executeTakeFirst()
    return row && { account: { id: row.id, name: row.name }, secret: Buffer.from(row.secret, "hex") }
  }

  async withProof(link: string, challenge: Buffer, proof: Buffer): Promise<Account | undefined> {
    const found = await this.linked(link)
    return found && timingSafeEqual(prove(found.secret, challenge), proof) ? found.account : undefined
  }

  private byName(name: string) {
    return this.database.selectFrom("accounts").where("folded", "=", name.toLowerCase())
  }
}
