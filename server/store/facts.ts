import type { Database } from "./database"

/**
 * `url` is where the server was last started, and `checked` when /health last wrote. `invite` is the code's hash, and
 * `approval` says whether games need it.
 */
type Name = "url" | "checked" | "invite" | "approval"

export async function setFact(database: Database, name: Name, value: string): Promise<void> {
  await database
    .insertInto("facts")
    .values({ name, value })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
    .execute()
}

export async function readFact(database: Database, name: Name): Promise<string | undefined> {
  return (await database.selectFrom("facts").select("value").where("name", "=", name).executeTakeFirst())?.value
}
