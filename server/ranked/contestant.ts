import { Ask, Ending, Tell } from "../../src/console/link/protocol"
import { instanceOf } from "../cluster/cluster"
import type { Address, Announcement, Message } from "../cluster/messages"
import type { RankedGame } from "../games"
import type { Arrival, Guest } from "../lobby/guest"
import { hasty } from "../lobby/menus"
import { frame } from "../net/frames"
import type { Services } from "../services"
import { ALL_TIME, type RoundRow, today } from "./leaderboards"
import * as menus from "./menus"
import { optionsFor } from "./options"
import type { Round } from "./round"

/** What a contestant needs of its game's host. */
export interface Rounds {
  game: RankedGame
  open(account: string, day: string, options: Buffer, seed: number): Round
}

function int32(value: number): Buffer {
  const bytes = Buffer.alloc(4)
  bytes.writeInt32LE(value)
  return bytes
}

/** An account's connection in a ranked game: it walks the menus, and passes a round's notes on. */
export class Contestant implements Guest {
  private readonly address: Address
  private round?: RoundRow

  constructor(
    private readonly arrival: Arrival,
    private readonly host: Rounds,
    private readonly services: Services,
  ) {
    this.address = services.cluster.open((message, from) => from === this.round?.id && this.receive(message))
  }

  async arrive(): Promise<void> {
    const { account, wire } = this.arrival
    const round = await this.services.leaderboards.roundOf(account.id)
    if (!wire.isOpen) return
    // Only a handheld that calls back by itself can still have the round.
    const mayResume = wire.isCallingBack && round?.game === this.host.game.id
    this.round = round
    if (!round) {
      wire.send(frame(Tell.Taken))
      await this.goHome()
    } else if (round.ending) await this.showResult(round, true)
    else {
      this.awaitResult()
      this.tellRound({ kind: mayResume ? "resume" : "abandon" })
    }
    wire.isCallingBack = false
  }

  onFrame(kind: Ask, body: Buffer): void {
    if (kind === Ask.Notes) this.tellRound({ kind: "notes", bytes: body })
    else if (kind === Ask.Choose) this.arrival.screen.answer(body[0], body[1]).catch(this.fail)
    else if (kind === Ask.Leave) this.tellRound({ kind: "abandon" })
    else this.arrival.wire.refuse()
  }

  onClose(): void {
    this.services.cluster.close(this.address)
    this.arrival.screen.close()
  }

  hear(announcement: Announcement): void {
    const { account, wire } = this.arrival
    if (announcement.kind === "changed" && announcement.account === account.id) wire.drop()
    if (!this.round) return
    if (announcement.kind === "stopped" && announcement.instance === instanceOf(this.round.id))
      this.lose().catch(this.fail)
    // Notes may have been lost between the instances. On calling back, the handheld sends them again.
    else if (announcement.kind === "gap" && this.playsElsewhere()) wire.drop()
  }

  stop(): void {
    if (this.playsElsewhere()) this.arrival.wire.drop()
    else if (this.round) this.arrival.wire.end(Ending.Stopped, "The server stopped. Your round counts as far as it saw")
  }

  private playsElsewhere(): boolean {
    return !!this.round && !this.services.cluster.isHere(this.round.id)
  }

  private readonly fail = (error: unknown): void => this.arrival.wire.fail(error)

  private tellRound(message: Message): void {
    if (this.round) this.services.cluster.send(this.address, this.round.id, message)
  }

  private receive(message: Message): void {
    const { wire } = this.arrival
    if (message.kind === "taken") wire.send(frame(Tell.Taken, int32(message.count)))
    else if (message.kind === "scored") this.showResult(message.round, message.saved).catch(this.fail)
    else if (message.kind === "closed") this.lose().catch(this.fail)
  }

  /** The round is no more, so what it stored last is its result. */
  private async lose(): Promise<void> {
    const { leaderboards } = this.services
    const lost = this.round
    this.round = undefined
    const round = (await leaderboards.roundOf(this.arrival.account.id)) ?? lost
    const game = this.gameOf(round)
    if (!round || !game) return this.goHome()
    round.ending ??= "cut"
    await leaderboards.finish(game, round)
    await this.showResult(round, true)
  }

  private gameOf(round?: RoundRow) {
    return this.services.rankedGames.find(({ id }) => id === round?.game)
  }

  private readonly goHome = async (): Promise<void> => {
    const { account, screen, wire } = this.arrival
    const { game } = this.host
    screen.close()
    const standing = await this.services.leaderboards.standingOf(account.id, game, today())
    screen.show(() =>
      menus.home(account.name, optionsFor(game, today()).words, standing, {
        daily: () => this.begin(today()),
        free: () => this.begin(ALL_TIME),
        todaysTable: () => this.showTable(today()),
        allTimeTable: () => this.showTable(ALL_TIME),
        back: () => wire.end(Ending.Left),
      }),
    )
  }

  private async showTable(day: string): Promise<void> {
    const { account, screen } = this.arrival
    const { leaderboards } = this.services
    screen.close()
    const top = await leaderboards.top(this.host.game, day, menus.TABLE_ROWS)
    const own = await leaderboards.standingOf(account.id, this.host.game, day)
    screen.show(() => menus.table(day, top, own, this.goHome))
  }

  private async begin(day: string): Promise<void> {
    const { account, screen, wire } = this.arrival
    const { leaderboards, quotas } = this.services
    const { game } = this.host
    screen.close()
    if (await quotas.spend("roundsByAccount", account.id)) return screen.show(() => hasty(this.goHome))
    const seed = await leaderboards.seedOf(game, day)
    const best = await leaderboards.bestOf(account.id, game, day)
    if (!wire.isOpen) return
    const options = optionsFor(game, day).bytes
    const { row } = this.host.open(account.id, day, options, seed)
    await leaderboards.begin(row)
    if (!wire.isOpen) return
    this.round = row
    wire.together(() => {
      wire.send(frame(Tell.Round, int32(seed), int32(best), options))
      this.tellRound({ kind: "resume" })
      this.awaitResult()
    })
  }

  private awaitResult(): void {
    this.arrival.screen.show(menus.waiting)
  }

  /** It is struck off only once it is answered, since a link can break with the result on its way. */
  private async showResult(round: RoundRow, saved: boolean): Promise<void> {
    const { account, screen, wire } = this.arrival
    const { leaderboards, logError } = this.services
    const game = this.gameOf(round)
    this.round = undefined
    wire.send(frame(Tell.Taken))
    if (!game) return this.goHome()
    const standing = saved ? await leaderboards.standingOf(account.id, game, round.day) : "unsaved"
    const after = (act: () => Promise<void>) => async (): Promise<void> => {
      screen.close()
      await leaderboards.forget(round).catch(logError)
      await act()
    }
    const ofThisGame = game.id === this.host.game.id && {
      again: after(() => this.begin(round.day === ALL_TIME ? ALL_TIME : today())),
      table: after(() => this.showTable(round.day)),
    }
    screen.show(() => menus.result(round, game, standing, { ...ofThisGame, back: after(this.goHome) }))
  }
}
