import type { GameInfo } from "../../sim/core/build"
import type { RankedGame } from "../games"
import type { Database } from "../store/database"
import { SAME_RULES } from "./built-in"

const gameIn = (row?: { info: string; tables: string }): RankedGame | undefined =>
  row && { ...JSON.parse(row.info), tables: row.tables }

/** Every version of its rules that a ranked game has had on this server. */
export class Editions {
  constructor(private readonly database: Database) {}

  /**
   * Gives a game the tables of its rules, which are new if the rules are. The first rules take the game's plain id,
   * under which a database from before editions has its scores. `sameAs` are tables that it must keep in any case.
   */
  async open(info: GameInfo, sameAs?: string): Promise<RankedGame> {
    const { id: game, ranked: { fingerprint } = { fingerprint: "" } } = info
    const alike = SAME_RULES.find((list) => list.includes(fingerprint)) ?? [fingerprint]
    const known = await this.of(game).select(["fingerprint", "tables"]).execute()
    const own = known.find((row) => alike.includes(row.fingerprint))?.tables
    const tables = sameAs ?? own ?? (known.length ? `${game}.${fingerprint}` : game)
    if (!known.some((row) => row.fingerprint === fingerprint)) {
      await this.database
        .insertInto("editions")
        .values({ game, fingerprint, tables, made: Date.now(), info: JSON.stringify(info) })
        .onConflict((conflict) => conflict.doNothing())
        .execute()
    }
    return { ...info, tables } as RankedGame
  }

  async withFingerprint(id: string, fingerprint: string): Promise<RankedGame | undefined> {
    return gameIn(
      await this.of(id).select(["info", "tables"]).where("fingerprint", "=", fingerprint).executeTakeFirst(),
    )
  }

  async withTables(tables: string): Promise<RankedGame | undefined> {
    const rows = this.database.selectFrom("editions").select(["info", "tables"]).where("tables", "=", tables)
    return gameIn(await rows.executeTakeFirst())
  }

  /** Its other editions in which somebody has scored, the newest first. */
  async others({ id, tables }: RankedGame): Promise<{ tables: string; made: number }[]> {
    const rows = await this.of(id)
      .select(({ fn }) => ["tables", fn.min("made").as("made")])
      .where("tables", "!=", tables)
      .where(({ exists, selectFrom }) =>
        exists(selectFrom("bests").select("day").whereRef("bests.game", "=", "tables")),
      )
      .groupBy("tables")
      .execute()
    return rows.sort((a, b) => b.made - a.made)
  }

  private of(id: string) {
    return this.database.selectFrom("editions").where("editions.game", "=", id)
  }
}
