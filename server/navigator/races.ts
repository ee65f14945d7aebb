import { sql } from "kysely"
import type { Database, Tables } from "../store/database"

/** A finished race. Its id is the address that its table had, and `winner` is a name here. */
export type Outcome = Tables["races"] & { winnerId?: string | null }
/** A race as one player had it. */
export type Entry = Outcome & { hasLeft: boolean }
export type Tally = Omit<Tables["records"], "account">

export const DIFFICULTIES = ["Easy", "Normal", "Hard"]
/** No account can have these names, since they hold a space. */
export const RIVAL = "Rival "
export const DELETED = "Ex player"

/** Such as 1:07.3. */
export function asTime(ms: number): string {
  return `${Math.floor(ms / 60_000)}:${((ms % 60_000) / 1000).toFixed(1).padStart(4, "0")}`
}

/** Returns those for whom the race was still undecided. In one order, so that two races cannot deadlock. */
async function settle(database: Database, race: string, accounts: string[]): Promise<string[]> {
  const undeleted = await database
    .selectFrom("accounts")
    .select("id")
    .where("id", "in", ["", ...accounts])
    .orderBy("id")
    .execute()
  if (!undeleted.length) return []
  const rows = await database
    .insertInto("settled")
    .values(undeleted.map(({ id }) => ({ account: id, race })))
    .onConflict((conflict) => conflict.doNothing())
    .returning("account")
    .execute()
  return rows.map(({ account }) => account).sort()
}

/** Who sits where, and the results. */
export class Races {
  constructor(private readonly database: Database) {}

  async takeSeat(account: string, race: string): Promise<void> {
    await this.database
      .insertInto("seats")
      .values({ account, race })
      .onConflict((conflict) => conflict.column("account").doUpdateSet({ race }))
      .execute()
  }

  async leaveSeat(account: string, race: string): Promise<void> {
    await this.database.deleteFrom("seats").where("account", "=", account).where("race", "=", race).execute()
  }

  async seatOf(account: string): Promise<string | undefined> {
    const row = await this.database.selectFrom("seats").select("race").where("account", "=", account).executeTakeFirst()
    return row?.race
  }

  /**
   * Stores all of a result or none of it, and only once however often it is tried. `leftAt` has the accounts that left
   * early. An entry holds when the race ended for its player, so theirs end before the race does.
   */
  async finish(
    { winnerId: winner, ...outcome }: Outcome,
    racers: string[],
    leftAt = new Map<string, number>(),
  ): Promise<void> {
    const { id: race, difficulty, ms, ended } = outcome
    // The last one to leave ends the race within the same millisecond.
    const endedFor = (account: string): number =>
      leftAt.has(account) ? Math.min(leftAt.get(account) as number, ended - 1) : ended
    await this.database.transaction().execute(async (change) => {
      await change
        .insertInto("races")
        .values({ ...outcome, winner: winner ?? outcome.winner })
        .onConflict((conflict) => conflict.doNothing())
        .execute()
      const accounts = await settle(change, race, racers)
      if (!accounts.length) return
      const records = accounts.map((account) => {
        const won = account === winner
        return { account, difficulty, games: 1, wins: Number(won), best: won ? ms : null }
      })
      for (const { account, wins } of records) {
        const sums = { games: sql<number>`games + 1`, wins: sql<number>`wins + ${wins}` }
        await change.updateTable("accounts").set(sums).where("id", "=", account).execute()
      }
      await change
        .insertInto("entries")
        .values(accounts.map((account) => ({ account, race, ended: endedFor(account) })))
        .execute()
      await change
        .insertInto("records")
        .values(records)
        .onConflict((conflict) =>
          conflict.columns(["account", "difficulty"]).doUpdateSet({
            games: sql`records.games + 1`,
            wins: sql`records.wins + excluded.wins`,
            best: sql`case when records.best is null or excluded.best < records.best
              then excluded.best else records.best end`,
          }),
        )
        .execute()
    })
  }

  /** For a player who has lost touch with a race: unless its result is stored by now, it never counts for them. */
  async withdraw(account: string, race: string): Promise<void> {
    await settle(this.database, race, [account])
  }

  /** Undefined unless it is stored, and counts for this account. */
  outcomeFor(account: string, race: string): Promise<Outcome | undefined> {
    return this.racesOf(account).where("race", "=", race).executeTakeFirst()
  }

  /** The newest first. */
  async latest(account: string, count: number): Promise<Entry[]> {
    const newest = this.racesOf(account).select("entries.ended as endedForPlayer").orderBy("entries.ended", "desc")
    const rows = await newest.limit(count).execute()
    return rows.map(({ endedForPlayer, ...race }) => ({ ...race, hasLeft: endedForPlayer < race.ended }))
  }

  private racesOf(account: string) {
    return this.database
      .selectFrom("entries")
      .innerJoin("races", "races.id", "entries.race")
      .leftJoin("accounts", "accounts.id", "races.winner")
      .select(["races.id", "difficulty", "racers", "ms", "races.ended", "accounts.id as winnerId"])
      .select(
        sql<string | null>`case when name is not null then name when winner is null or winner like ${`${RIVAL}%`}
          then winner else ${DELETED} end`.as("winner"),
      )
      .where("account", "=", account)
  }

  /** One for each difficulty. */
  async talliesOf(account: string): Promise<Tally[]> {
    const rows = await this.database
      .selectFrom("records")
      .select(["difficulty", "games", "wins", "best"])
      .where("account", "=", account)
      .execute()
    return DIFFICULTIES.map(
      (_, difficulty) =>
        rows.find((row) => row.difficulty === difficulty) ?? { difficulty, games: 0, wins: 0, best: null },
    )
  }
}
