import { sql } from "../libraries"
import type { Database, Tables } from "./database"

/** A finished race. Its id is the address that its table had, and `winner` is a name. */
export type Outcome = Tables["races"]
export type Tally = Omit<Tables["records"], "account">

export interface Leaders {
  wins: { name: string; games: number; wins: number }[]
  /** For each difficulty. */
  times: { name: string; best: number | null }[][]
}

export const DIFFICULTIES = ["Easy", "Normal", "Hard"]
const LEADERS = 10

/** Such as 1:07.3. */
export function asTime(ms: number): string {
  return `${Math.floor(ms / 60_000)}:${((ms % 60_000) / 1000).toFixed(1).padStart(4, "0")}`
}

export const counted = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? "" : "s"}`

/** Returns those for whom the race was still undecided. In one order, so that two races cannot deadlock. */
async function settle(database: Database, race: string, accounts: string[]): Promise<string[]> {
  const rows = await database
    .insertInto("settled")
    .values(accounts.toSorted().map((account) => ({ account, race })))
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

  /** Stores all of a result or none of it, and only once however often it is tried. */
  async finish(outcome: Outcome, racers: string[], winner?: string): Promise<void> {
    const { id: race, difficulty, ms, ended } = outcome
    await this.database.transaction().execute(async (change) => {
      await change
        .insertInto("races")
        .values(outcome)
        .onConflict((conflict) => conflict.doNothing())
        .execute()
      const accounts = await settle(change, race, racers)
      if (!accounts.length) return
      const records = accounts.map((account) => {
        const won = account === winner
        return { account, difficulty, games: 1, wins: Number(won), best: won ? ms : null }
      })
      await change
        .insertInto("entries")
        .values(accounts.map((account) => ({ account, race, ended })))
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
  latest(account: string, count: number): Promise<Outcome[]> {
    return this.racesOf(account).orderBy("entries.ended", "desc").limit(count).execute()
  }

  private racesOf(account: string) {
    return this.database
      .selectFrom("entries")
      .innerJoin("races", "races.id", "entries.race")
      .selectAll("races")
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

  async leaders(): Promise<Leaders> {
    const named = this.database.selectFrom("records").innerJoin("accounts", "accounts.id", "records.account")
    const total = (column: string) => sql<number>`cast(sum(${sql.ref(column)}) as integer)`
    const wins = await named
      .select(["name", total("games").as("games"), total("wins").as("wins")])
      .groupBy("name")
      .having(total("wins"), ">", 0)
      .orderBy(total("wins"), "desc")
      .orderBy(total("games"))
      .orderBy("name")
      .limit(LEADERS)
      .execute()
    const timed = named.select(["name", "best"]).where("best", "is not", null).orderBy("best").orderBy("name")
    const times = DIFFICULTIES.map((_, level) => timed.where("difficulty", "=", level).limit(LEADERS).execute())
    return { wins, times: await Promise.all(times) }
  }
}
