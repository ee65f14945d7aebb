import type { Database } from "../store/database"

export interface Winner {
  name: string
  games: number
  wins: number
}

export interface Runner {
  name: string
  best: number
}

type Placed<Row> = Promise<(Row & { place: number }) | undefined>

/** Who has won the most races, and who the fastest. */
export class RaceLeaders {
  constructor(private readonly database: Database) {}

  private get winners() {
    return this.database.selectFrom("accounts").where("wins", ">", 0)
  }

  mostWins(count: number, skip = 0): Promise<Winner[]> {
    const ordered = this.winners.orderBy("wins", "desc").orderBy("games").orderBy("folded")
    return ordered.select(["name", "games", "wins"]).limit(count).offset(skip).execute()
  }

  async winsOf(account: string): Placed<Winner> {
    const own = await this.winners
      .select(["name", "games", "wins", "folded"])
      .where("id", "=", account)
      .executeTakeFirst()
    if (!own) return undefined
    const { count } = await this.winners
      .select(({ fn }) => fn.countAll().as("count"))
      .where("wins", ">=", own.wins)
      .where((row) =>
        row("wins", ">", own.wins)
          .or("games", "<", own.games)
          .or(row("games", "=", own.games).and("folded", "<", own.folded)),
      )
      .executeTakeFirstOrThrow()
    return { ...own, place: Number(count) + 1 }
  }

  private times(difficulty: number) {
    return this.database.selectFrom("records").where("difficulty", "=", difficulty).where("best", "is not", null)
  }

  private namedTimes(difficulty: number) {
    return this.times(difficulty)
      .innerJoin("accounts", "accounts.id", "records.account")
      .select(["name", "best"])
      .$castTo<Runner>()
  }

  bestTimes(difficulty: number, count: number, skip = 0): Promise<Runner[]> {
    return this.namedTimes(difficulty).orderBy("best").orderBy("name").limit(count).offset(skip).execute()
  }

  async timeOf(account: string, difficulty: number): Placed<Runner> {
    const own = await this.namedTimes(difficulty).where("account", "=", account).executeTakeFirst()
    if (!own) return undefined
    const faster = this.times(difficulty)
      .select(({ fn }) => fn.countAll().as("count"))
      .where("best", "<", own.best)
    const tied = await this.namedTimes(difficulty).where("best", "=", own.best).where("name", "<", own.name).execute()
    return { ...own, place: Number((await faster.executeTakeFirstOrThrow()).count) + tied.length + 1 }
  }
}
