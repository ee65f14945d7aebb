import type { RankedGame } from "../games"
import type { Host } from "../lobby/guest"
import type { Services } from "../services"
import { RULES_IN_NODE } from "./built-in"
import { Contestant, type Rounds } from "./contestant"
import { Round } from "./round"
import { type Scoring, type ScoringThread, scoreInNode } from "./scoring"

/** The server's part of all ranked games, and their rounds on this instance. */
export class RankedHost implements Rounds {
  private readonly rounds = new Set<Round>()

  constructor(
    private readonly services: Services,
    private readonly thread: ScoringThread,
  ) {
    services.cluster.listen((announcement) => announcement.kind === "stopped" && this.countLost(announcement.instance))
  }

  /** Or else what to tell the handheld. One with earlier rules is let in, since its round may still be under way. */
  async hostOf(id: string, fingerprint: string): Promise<Host | string> {
    const { catalog, editions } = this.services
    const current = (await catalog.find(id))?.ranked
    if (!current) return "This server does not have this game"
    const game = current.ranked.fingerprint === fingerprint ? current : await editions.withFingerprint(id, fingerprint)
    if (!game) return "The server has other rules for this game. Flash it from there"
    return { receive: (arrival) => new Contestant(arrival, game, this, this.services) }
  }

  /** A round that was lost with its instance counts at once, though its player may never come back to be told. */
  async countLost(instance?: string): Promise<void> {
    const { leaderboards, editions, logError } = this.services
    try {
      for (const round of await leaderboards.openRounds(instance)) {
        const game = await editions.withTables(round.game)
        if (game) await leaderboards.enter(game, round)
      }
    } catch (error) {
      logError(error)
    }
  }

  private async scoringOf(game: RankedGame, options: Buffer, seed: number): Promise<Scoring | undefined> {
    const { catalog } = this.services
    const listed = await catalog.find(game.id)
    if (listed?.ranked?.tables !== game.tables) return undefined
    if (game.kind === "built-in" && game.id in RULES_IN_NODE) return scoreInNode(RULES_IN_NODE[game.id], options, seed)
    const prepared = await catalog.partOf(listed, "prepared")
    return prepared ? this.thread.open(prepared, options, seed) : undefined
  }

  async open(
    game: RankedGame,
    account: string,
    day: string,
    options: Buffer,
    seed: number,
  ): Promise<Round | undefined> {
    const scoring = await this.scoringOf(game, options, seed)
    if (!scoring) return undefined
    this.services.onScoring?.(scoring)
    const round = new Round(game, account, day, scoring, this.services, (closed) => this.rounds.delete(closed))
    this.rounds.add(round)
    return round
  }

  stop(): void {
    for (const round of this.rounds) round.finish("cut")
  }
}
