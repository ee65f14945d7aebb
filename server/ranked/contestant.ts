import { Ask, Ending, Tell } from "../../src/console/link/protocol"
import { instanceOf } from "../cluster/cluster"
import type { Address, Announcement, Message } from "../cluster/messages"
import type { RankedGame } from "../games"
import { RESULT_NEWS_MS } from "../limits"
import type { Arrival, Guest } from "../lobby/guest"
import { hasty } from "../lobby/menus"
import type { Menu } from "../lobby/screen"
import { frame } from "../net/frames"
import type { Services } from "../services"
import { ALL_TIME, type RoundRow, today } from "./leaderboards"
import * as menus from "./menus"
import { optionsFor } from "./options"
import type { Round } from "./round"

export interface Rounds {
  /** Undefined if the game has other rules by now. */
  open(game: RankedGame, account: string, day: string, options: Buffer, seed: number): Promise<Round | undefined>
}

const OUTDATED = "This game has changed. Reload its page, or flash it again"
/** An instance that has not answered by then has lost its rounds. */
const ANSWER_MS = 2000

function int32(value: number): Buffer {
  const bytes = Buffer.alloc(4)
  bytes.writeInt32LE(value)
  return bytes
}

/** An account's connection in a ranked game: it walks the menus, and passes a round's notes on. */
export class Contestant implements Guest {
  private readonly address: Address
  private round?: RoundRow
  /** The id of a round whose result has been shown, and is not stored yet. */
  private unsaved?: string
  private shown?: { load(): Promise<() => Menu>; menu(): Menu; day: string }

  constructor(
    private readonly arrival: Arrival,
    private readonly game: RankedGame,
    private readonly host: Rounds,
    private readonly services: Services,
  ) {
    this.address = services.cluster.open(
      (message, from) => [this.round?.id, this.unsaved].includes(from) && this.receive(message),
    )
  }

  async arrive(): Promise<void> {
    const { account, wire } = this.arrival
    const last = await this.services.leaderboards.roundOf(account.id)
    if (!wire.isOpen) return
    const round = this.isOutOfReach(last) ? undefined : last
    // Only a handheld that calls back by itself can still have the round.
    const mayResume = wire.isCallingBack && round?.game === this.game.tables
    this.round = round
    if (!round || (round.ending && !mayResume && Date.now() - round.begun > RESULT_NEWS_MS)) {
      this.round = undefined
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
    if (announcement.kind === "alive" && this.shown && this.shown.day !== today()) this.reload().catch(this.fail)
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
    const stored = await leaderboards.roundOf(this.arrival.account.id)
    const round = stored?.id === lost?.id ? stored : lost
    const game = await this.gameOf(round)
    if (!round || !game) return this.goHome()
    round.ending ??= "cut"
    await leaderboards.finish(game, round)
    await this.showResult(round, true)
  }

  private async gameOf(round?: RoundRow): Promise<RankedGame | undefined> {
    return round?.game === this.game.tables ? this.game : round && this.services.editions.withTables(round.game)
  }

  /** A page that runs somebody else's code may neither see nor end the rounds of other games. */
  private isOutOfReach(round?: RoundRow): boolean {
    return !!round && !!this.arrival.only && round.game.split(".")[0] !== this.arrival.only
  }

  /** An account has one round at a time. */
  private async isPlayingAnother(): Promise<boolean> {
    const { leaderboards, cluster, clock } = this.services
    const round = this.arrival.only ? await leaderboards.roundOf(this.arrival.account.id) : undefined
    if (!round || round.ending || !this.isOutOfReach(round)) return false
    return new Promise((resolve) => {
      const answer = (isPlaying: boolean): void => {
        cluster.close(address)
        stopWaiting()
        resolve(isPlaying)
      }
      const address = cluster.open((message) => answer(message.kind === "gaveWay" && !message.hasEnded))
      const stopWaiting = clock.after(ANSWER_MS, () => answer(false))
      cluster.send(address, round.id, { kind: "giveWay" })
    })
  }

  /** `load` reads what the menu needs from the database. */
  private async show(load: () => Promise<() => Menu>): Promise<void> {
    this.arrival.screen.close()
    const shown = { load, day: today(), menu: await load() }
    this.shown = shown
    this.arrival.screen.show(() => shown.menu())
  }

  /** Brings the words of the open menu up to date. */
  private async reload(): Promise<void> {
    const { shown } = this
    if (!shown) return
    shown.day = today()
    shown.menu = await shown.load()
    if (shown === this.shown) this.arrival.screen.refresh(true)
  }

  private readonly goHome = (): Promise<void> =>
    this.show(async () => {
      const { account, wire } = this.arrival
      const { game } = this
      if ((await this.services.catalog.find(game.id))?.ranked?.tables !== game.tables)
        wire.end(Ending.Version, OUTDATED)
      const standing = await this.services.leaderboards.standingOf(account.id, game, today())
      return () =>
        menus.home(account.name, optionsFor(game, today()).words, standing, {
          daily: () => this.begin(today()),
          free: () => this.begin(ALL_TIME),
          todaysTable: () => this.showTable(today()),
          allTimeTable: () => this.showTable(ALL_TIME),
          back: () => wire.end(Ending.Left),
        })
    })

  private showTable(day: string): Promise<void> {
    const { leaderboards } = this.services
    return this.show(async () => {
      const top = await leaderboards.top(this.game, day, menus.TABLE_ROWS)
      const own = await leaderboards.standingOf(this.arrival.account.id, this.game, day)
      return () => menus.table(day, top, own, this.goHome)
    })
  }

  private async begin(day: string): Promise<void> {
    const { account, screen, wire } = this.arrival
    const { leaderboards, quotas } = this.services
    const { game } = this
    screen.close()
    this.shown = undefined
    if (await quotas.spend("roundsByAccount", account.id)) return screen.show(() => hasty(this.goHome))
    if (await this.isPlayingAnother())
      return wire.end(Ending.Busy, "You are in a round of another game. End that first")
    const seed = await leaderboards.seedOf(game, day)
    const best = await leaderboards.bestOf(account.id, game, day)
    if (!wire.isOpen) return
    const options = optionsFor(game, day).bytes
    const { row } = (await this.host.open(game, account.id, day, options, seed)) ?? {}
    if (!row) return wire.end(Ending.Version, OUTDATED)
    await leaderboards.begin(row)
    if (!wire.isOpen) return
    this.round = row
    wire.together(() => {
      wire.send(frame(Tell.Round, int32(seed), int32(best), options))
      this.awaitResult()
    })
    this.tellRound({ kind: "resume" })
  }

  private awaitResult(): void {
    this.arrival.screen.show(menus.waiting)
  }

  private async showResult(round: RoundRow, saved: boolean): Promise<void> {
    const { account, wire } = this.arrival
    const { leaderboards, logError } = this.services
    const game = await this.gameOf(round)
    const isUpdate = this.unsaved === round.id
    this.unsaved = saved ? undefined : round.id
    if (this.round?.id === round.id) this.round = undefined
    if (!isUpdate) wire.send(frame(Tell.Taken))
    if (!game) return this.goHome()
    const ofThisGame = game.tables === this.game.tables && {
      again: () => this.begin(round.day === ALL_TIME ? ALL_TIME : today()),
      table: () => this.showTable(round.day),
    }
    const load = async (): Promise<() => Menu> => {
      const standing = this.unsaved ? "unsaved" : await leaderboards.standingOf(account.id, game, round.day)
      return () => menus.result(round, game, standing, { ...ofThisGame, back: this.goHome })
    }
    await (isUpdate ? this.reload() : this.show(load))
    // Not before, since a link can break with the result on its way.
    if (saved) wire.whenHeard(() => leaderboards.forget(round).catch(logError))
  }
}
