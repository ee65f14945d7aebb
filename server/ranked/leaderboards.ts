import type { RankedGame } from "../games"
import type { DrawSeed } from "../seeds"
import type { Database, Tables } from "../store/database"

/** In the place of a day: the table of free rounds, which counts for all time. */
export const ALL_TIME = "free"

/** An account's latest round, until its player has been told how it ended. */
export type RoundRow = Tables["rounds"]

export interface Standing {
  best: number
  place: number
  of: number
}

/** By the server's own clock, such as 2027-01-31. */
export function today(): string {
  const now = new Date()
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10)
}

/** A higher merit is better in every game, so one index serves all. It turns a merit back into a score, too. */
const merit = ({ lowest }: RankedGame, score: number): number => (lowest ? -score : score)

/** A score of 0 enters no table. */
async function enter(database: Database, game: RankedGame, { account, day, score }: RoundRow): Promise<void> {
  const exists = await database.selectFrom("accounts").select("id").where("id", "=", account).executeTakeFirst()
  if (!exists || !score) return
  const result = { merit: merit(game, score), made: Date.now() }
  await database
    .insertInto("bests")
    .values({ game: game.tables, day, account, ...result })
    .onConflict((conflict) =>
      conflict.columns(["account", "game", "day"]).doUpdateSet(result).where("bests.merit", "<", result.merit),
    )
    .execute()
}

/** The tables of ranked games: one for each day, and one for all time. Of equal scores, the earlier leads. */
export class Leaderboards {
  constructor(
    private readonly database: Database,
    private readonly drawSeed: DrawSeed,
  ) {}

  /** The day's first player draws it, so nobody can know it before. Each free round has its own. */
  async seedOf({ tables: game }: RankedGame, day: string): Promise<number> {
    if (day === ALL_TIME) return this.drawSeed()
    const drawn = this.database.selectFrom("days").select("seed").where("game", "=", game).where("day", "=", day)
    const known = await drawn.executeTakeFirst()
    if (known) return known.seed
    await this.database
      .insertInto("days")
      .values({ game, day, seed: this.drawSeed() })
      .onConflict((conflict) => conflict.doNothing())
      .execute()
    return (await drawn.executeTakeFirstOrThrow()).seed
  }

  /** The newest first. */
  async daysBefore({ tables }: RankedGame, day: string, count: number): Promise<string[]> {
    const days = this.database.selectFrom("days").select("day").where("game", "=", tables).where("day", "<", day)
    return (await days.orderBy("day", "desc").limit(count).execute()).map((row) => row.day)
  }

  async begin(round: RoundRow): Promise<void> {
    await this.database
      .insertInto("rounds")
      .values(round)
      .onConflict((conflict) => conflict.column("account").doUpdateSet(round))
      .execute()
  }

  roundOf(account: string): Promise<RoundRow | undefined> {
    return this.database.selectFrom("rounds").selectAll().where("account", "=", account).executeTakeFirst()
  }

  /** What counts if this instance is lost. */
  async noteProgress({ id, account, score }: RoundRow): Promise<void> {
    await this.database
      .updateTable("rounds")
      .set({ score })
      .where("account", "=", account)
      .where("id", "=", id)
      .execute()
  }

  /** Enters an open round as far as it has come. */
  enter(game: RankedGame, round: RoundRow): Promise<void> {
    return enter(this.database, game, round)
  }

  /** Safe to repeat. */
  async finish(game: RankedGame, round: RoundRow): Promise<void> {
    const { id, account, score, ending } = round
    await this.database.transaction().execute(async (change) => {
      await change
        .updateTable("rounds")
        .set({ score, ending })
        .where("account", "=", account)
        .where("id", "=", id)
        .execute()
      await enter(change, game, round)
    })
  }

  /** Those of one instance, or of all. */
  openRounds(instance = ""): Promise<RoundRow[]> {
    const open = this.database.selectFrom("rounds").selectAll().where("ending", "is", null)
    return open.where("id", "like", `${instance}%`).execute()
  }

  async forget({ id, account }: RoundRow): Promise<void> {
    await this.database.deleteFrom("rounds").where("account", "=", account).where("id", "=", id).execute()
  }

  async top(game: RankedGame, day: string, count: number, skip = 0): Promise<{ name: string; score: number }[]> {
    const rows = await this.table(game, day)
      .innerJoin("accounts", "accounts.id", "bests.account")
      .select(["name", "merit"])
      .orderBy("merit", "desc")
      .orderBy("made")
      .limit(count)
      .offset(skip)
      .execute()
    return rows.map((row) => ({ name: row.name, score: merit(game, row.merit) }))
  }

  /** 0 for none. */
  async bestOf(account: string, game: RankedGame, day: string): Promise<number> {
    const own = await this.own(account, game, day)
    return own ? merit(game, own.merit) : 0
  }

  async standingOf(account: string, game: RankedGame, day: string): Promise<Standing | undefined> {
    const own = await this.own(account, game, day)
    if (!own) return undefined
    const all = this.table(game, day).select(({ fn }) => fn.countAll().as("count"))
    const count = async (rows: typeof all): Promise<number> => Number((await rows.executeTakeFirstOrThrow()).count)
    const better = await count(all.where("merit", ">", own.merit))
    const earlier = await count(all.where("merit", "=", own.merit).where("made", "<", own.made))
    return { best: merit(game, own.merit), place: better + earlier + 1, of: await count(all) }
  }

  /** The tables in which it has scored most lately. */
  async latestOf(account: string, count: number): Promise<string[]> {
    const own = this.database.selectFrom("bests").select("game").where("account", "=", account).groupBy("game")
    const rows = await own
      .orderBy(({ fn }) => fn.max("made"), "desc")
      .limit(count)
      .execute()
    return rows.map(({ game }) => game)
  }

  /** Of all its daily rounds. */
  async bestDayOf(account: string, game: RankedGame): Promise<string | undefined> {
    const own = await this.database.selectFrom("bests").selectAll().where("account", "=", account).execute()
    const days = own.filter((row) => row.game === game.tables && row.day !== ALL_TIME)
    return days.sort((a, b) => b.merit - a.merit || a.made - b.made)[0]?.day
  }

  private own(account: string, game: RankedGame, day: string) {
    return this.table(game, day).select(["merit", "made"]).where("account", "=", account).executeTakeFirst()
  }

  private table({ tables }: RankedGame, day: string) {
    return this.database.selectFrom("bests").where("game", "=", tables).where("day", "=", day)
  }
}
