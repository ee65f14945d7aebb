import { ROUND_KEPT_MS } from "../../src/console/link/protocol"
import type { Cancel } from "../clock"
import type { Address, Message } from "../cluster/messages"
import type { RankedGame } from "../games"
import type { Services } from "../services"
import type { RoundRow } from "./leaderboards"
import { Foul, type Scorer } from "./scorer"

/** The score so far is stored this often, in case this instance is lost. */
export const PROGRESS_MS = 30_000

export type RoundEnding = NonNullable<RoundRow["ending"]>

/** One ranked round, until its result is stored. It lives on the instance that gave it out. */
export class Round {
  readonly row: RoundRow
  private readonly begunAt: number
  /** Its connection; undefined while that is away. */
  private at?: Address
  private framesTaken = 0
  private stopWaiting: Cancel
  private readonly stopProgress: Cancel

  constructor(
    private readonly game: RankedGame,
    account: string,
    day: string,
    private readonly scorer: Scorer,
    private readonly services: Services,
    private readonly onClose: (round: Round) => void,
  ) {
    const id = services.cluster.open((message, from) => this.receive(message, from))
    this.row = { id, account, game: game.id, day, begun: Date.now(), score: 0, ending: null }
    this.begunAt = services.clock.now()
    this.stopWaiting = this.awaitNotes()
    this.stopProgress = services.clock.every(PROGRESS_MS, () => this.noteProgress())
  }

  /** It counts as far as it has come. */
  finish(ending: RoundEnding): void {
    if (this.row.ending) return
    const { writeQueue, leaderboards, cluster } = this.services
    Object.assign(this.row, {
      ending: ending === "foul" || !this.scorer.isOver ? ending : "over",
      score: this.scorer.score,
    })
    this.stopWaiting()
    this.stopProgress()
    writeQueue
      .store(() => leaderboards.finish(this.game, this.row))
      .then((saved) => {
        this.tell({ kind: "scored", round: this.row, saved })
        cluster.close(this.row.id)
        this.onClose(this)
      })
  }

  private awaitNotes(): Cancel {
    return this.services.clock.after(ROUND_KEPT_MS, () => this.finish("cut"))
  }

  private noteProgress(): void {
    const { leaderboards, clock, limits, logError } = this.services
    if (clock.now() - this.begunAt >= limits.roundMs) this.finish("long")
    else if (this.scorer.score !== this.row.score) {
      this.row.score = this.scorer.score
      leaderboards.noteProgress(this.row).catch(logError)
    }
  }

  private receive(message: Message, from: Address): void {
    if (message.kind === "resume" || message.kind === "abandon") this.at = from
    if (from !== this.at || this.row.ending) return
    if (message.kind === "resume") this.tell({ kind: "taken", count: this.framesTaken })
    else if (message.kind === "abandon") this.finish("cut")
    else if (message.kind === "notes") this.take(message.bytes)
  }

  private take(notes: Buffer): void {
    try {
      this.scorer.take(notes, this.services.clock.now() - this.begunAt)
    } catch (error) {
      if (!(error instanceof Foul)) this.services.logError(error)
      this.finish(error instanceof Foul ? "foul" : "cut")
      return
    }
    this.framesTaken++
    this.stopWaiting()
    this.stopWaiting = this.awaitNotes()
    if (this.scorer.hasEnded) this.finish("left")
    else this.tell({ kind: "taken", count: this.framesTaken })
  }

  private tell(message: Message): void {
    if (this.at) this.services.cluster.send(this.row.id, this.at, message)
  }
}
