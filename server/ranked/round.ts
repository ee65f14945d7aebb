import type { Progress } from "../../sim/core/runner"
import { ROUND_KEPT_MS, SILENCE_MS } from "../../src/console/link/protocol"
import { LEAST_MS_A_TICK, Verdict } from "../../src/scorer/scorer"
import { Phase } from "../../src/shell/rules"
import type { Cancel } from "../clock"
import type { Address, Message } from "../cluster/messages"
import type { RankedGame } from "../games"
import type { Services } from "../services"
import { printable } from "../words"
import type { RoundRow } from "./leaderboards"
import type { Scoring } from "./scoring"

/** The score so far is stored this often, in case this instance is lost. */
export const PROGRESS_MS = 30_000

export type RoundEnding = NonNullable<RoundRow["ending"]>

/** One ranked round, until its result is stored. It lives on the instance that gave it out. */
export class Round {
  readonly row: RoundRow
  private readonly begunAt: number
  /** Its connection; undefined while that is away. */
  private at?: Address
  private progress?: Progress
  private framesTaken = 0
  private heardAt: number
  /** Messages are handled one at a time, since scoring may take a while. */
  private handled: Promise<unknown>
  /** The score that has entered the table while its player is away. */
  private entered = 0
  private readonly stopChecking: Cancel

  constructor(
    private readonly game: RankedGame,
    account: string,
    day: string,
    private readonly scoring: Scoring,
    private readonly services: Services,
    private readonly onClose: (round: Round) => void,
  ) {
    const id = services.cluster.open((message, from) => {
      this.handled = this.handled.then(() => this.receive(message, from)).catch(services.logError)
    })
    this.row = { id, account, game: game.tables, day, begun: Date.now(), score: 0, ending: null }
    this.handled = scoring.start().catch((error) => this.blameGame("fault", error.message))
    this.begunAt = this.heardAt = services.clock.now()
    this.stopChecking = services.clock.every(PROGRESS_MS, () => this.check())
  }

  /** Where the lowest wins, only a won round has one. */
  private get score(): number {
    const { phase, score = 0 } = this.progress ?? {}
    return this.game.lowest && phase !== Phase.Won ? 0 : score
  }

  /** It counts as far as it has come. */
  finish(ending: RoundEnding): void {
    if (this.row.ending) return
    const { writeQueue, leaderboards, cluster } = this.services
    const isOver = (this.progress?.phase ?? Phase.Waiting) > Phase.Playing
    Object.assign(this.row, {
      ending: isOver && ["left", "cut", "long"].includes(ending) ? "over" : ending,
      score: this.score,
    })
    this.stopChecking()
    this.scoring.close()
    writeQueue.store(
      () => leaderboards.finish(this.game, this.row),
      (saved) => {
        this.tell({ kind: "scored", round: this.row, saved })
        if (!saved) return
        cluster.close(this.row.id)
        this.onClose(this)
      },
    )
  }

  private check(): void {
    const { leaderboards, clock, limits, logError } = this.services
    const silentMs = clock.now() - this.heardAt
    if (clock.now() - this.begunAt >= limits.roundMs) this.finish("long")
    else if (silentMs >= ROUND_KEPT_MS) this.finish("cut")
    else if (this.score !== this.row.score) {
      this.row.score = this.score
      leaderboards.noteProgress(this.row).catch(logError)
    } else if (silentMs >= PROGRESS_MS && this.entered !== this.score) {
      // Its player may have closed the page, and should not have to wait for the round to run out.
      this.entered = this.score
      leaderboards.enter(this.game, this.row).catch(logError)
    }
  }

  private async receive(message: Message, from: Address): Promise<void> {
    const isPlayed = !!this.at && !this.row.ending && this.services.clock.now() - this.heardAt < SILENCE_MS
    if (message.kind === "giveWay") {
      if (!isPlayed) this.finish("cut")
      return this.services.cluster.send(this.row.id, from, { kind: "gaveWay", hasEnded: !isPlayed })
    }
    if (message.kind === "resume" || message.kind === "abandon") this.at = from
    if (from !== this.at || this.row.ending) return
    if (message.kind === "resume") this.tell({ kind: "taken", count: this.framesTaken })
    else if (message.kind === "abandon") this.finish("cut")
    else if (message.kind === "notes") await this.take(message.bytes)
  }

  private async take(notes: Buffer): Promise<void> {
    this.heardAt = this.services.clock.now()
    try {
      this.progress = await this.scoring.take(notes, this.heardAt - this.begunAt)
    } catch (error) {
      return this.blameGame("fault", (error as Error).message)
    }
    this.framesTaken++
    const { verdict, score, claimed } = this.progress
    if (verdict === Verdict.Open) this.tell({ kind: "taken", count: this.framesTaken })
    else if (verdict === Verdict.Foul) this.finish("foul")
    else if (verdict === Verdict.TooManyTicks)
      this.blameGame("fault", `It ticks more often than every ${LEAST_MS_A_TICK} ms.`)
    else if (claimed === score) this.finish("left")
    else this.blameGame("differs", `A handheld scored ${claimed}, and the same keys score ${score} here.`)
  }

  private blameGame(ending: RoundEnding, why: string): void {
    const lines = `The game ${this.game.name} (${this.game.id}) has a fault. ${why}`.split("\n")
    if (!this.row.ending) this.services.logError(lines.map(printable).join("\n"))
    this.finish(ending)
  }

  private tell(message: Message): void {
    if (this.at) this.services.cluster.send(this.row.id, this.at, message)
  }
}
