import type { RankedGame } from "../games"
import type { Arrival, Guest, Host } from "../lobby/guest"
import type { Services } from "../services"
import { RULES_IN_NODE } from "./built-in"
import { Contestant } from "./contestant"
import { Round } from "./round"
import { scoreInNode } from "./scoring"

/** The server's part of any ranked game, and its rounds on this instance. */
export class RankedHost implements Host {
  readonly fingerprint: string
  private readonly rounds = new Set<Round>()

  constructor(
    readonly game: RankedGame,
    private readonly services: Services,
  ) {
    this.fingerprint = game.ranked.fingerprint
    services.cluster.listen((announcement) => announcement.kind === "stopped" && this.countLost(announcement.instance))
  }

  /** A round that was lost with its instance counts at once, though its player may never come back to be told. */
  countLost(instance?: string): Promise<void> {
    return this.services.leaderboards.enterOpenRounds(this.game, instance).catch(this.services.logError)
  }

  receive(arrival: Arrival): Guest {
    return new Contestant(arrival, this, this.services)
  }

  open(account: string, day: string, options: Buffer, seed: number): Round {
    const scoring = scoreInNode(RULES_IN_NODE[this.game.id], options, seed)
    this.services.onScoring?.(scoring)
    const round = new Round(this.game, account, day, scoring, this.services, (closed) => this.rounds.delete(closed))
    this.rounds.add(round)
    return round
  }

  stop(): void {
    for (const round of this.rounds) round.finish("cut")
  }
}
