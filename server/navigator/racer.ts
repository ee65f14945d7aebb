import { Ask, Ending, Tell } from "../../src/console/link/protocol"
import { instanceOf } from "../cluster/cluster"
import type { Address, Announcement, Listing, Message, Refusal, ToTable, WaitingRoom } from "../cluster/messages"
import { RESULT_NEWS_MS } from "../limits"
import type { Arrival, Guest } from "../lobby/guest"
import { hasty } from "../lobby/menus"
import type { Menu, Screen } from "../lobby/screen"
import { frame } from "../net/frames"
import type { Wire } from "../net/wire"
import type { Services } from "../services"
import type { Account } from "../store/accounts"
import * as menus from "./menus"
import { DELETED, type Outcome } from "./races"

/** What a racer needs of the referee. */
export interface Tables {
  open(difficulty: number, rivals?: number): Address
  listings(): Listing[]
}

/** Of the race that one step starts. */
const QUICK_RACE = { difficulty: 1, rivals: 2 }

/** An account's connection in Navigator: it walks the menus, and passes what happens at its table to and fro. */
export class Racer implements Guest {
  private readonly account: Account
  private readonly wire: Wire
  private readonly screen: Screen
  private readonly address: Address
  private table?: Address
  private room?: WaitingRoom
  private lastRace?: Outcome
  /** The id of the race whose result shows, while that is not stored. */
  private unsavedRace?: string
  /** The player has changed the waiting room, and is looking for the change. */
  private awaitsRoom = false
  /** The host has chosen Start with nobody to race, and is being told so. */
  private isToldTooFew = false

  constructor(
    { account, wire, screen }: Arrival,
    private readonly services: Services,
    private readonly referee: Tables,
  ) {
    this.account = account
    this.wire = wire
    this.screen = screen
    this.address = services.cluster.open((message, from) => from === this.table && this.receive(message))
  }

  /** Goes back to the table that the account was at, if any. */
  async arrive(): Promise<void> {
    const { races } = this.services
    const seat = await races.seatOf(this.account.id)
    const outcome = seat && (await races.outcomeFor(this.account.id, seat))
    const [lastRace] = await races.latest(this.account.id, 1)
    if (!this.wire.isOpen) return
    this.wire.isCallingBack = false
    this.lastRace = lastRace
    this.table = seat
    if (!seat) this.goHome()
    else if (outcome && Date.now() - outcome.ended > RESULT_NEWS_MS) this.standUp(async () => this.home)
    else if (outcome) this.receive({ kind: "result", outcome, saved: true })
    else this.returnToTable()
  }

  onFrame(kind: Ask, body: Buffer): void {
    if (kind === Ask.Command) this.tellTable({ kind: "command", command: body[0] })
    else if (kind === Ask.Choose) this.screen.answer(body[0], body[1]).catch((error) => this.wire.fail(error))
    else if (kind === Ask.Leave) this.leave()
    else this.wire.refuse()
  }

  onClose(): void {
    this.services.cluster.close(this.address)
    this.tellTable({ kind: "gone" })
    this.screen.close()
  }

  private returnToTable(): void {
    this.tellTable({ kind: "return", account: this.account })
  }

  hear(announcement: Announcement): void {
    const { kind } = announcement
    if (kind === "alive" && !this.table) this.screen.refresh()
    else if (kind === "gap" && this.playsElsewhere()) this.returnToTable()
    else if (kind === "stopped" && this.table && instanceOf(this.table) === announcement.instance) this.refused("lost")
    else if (kind === "finished") {
      // Also of a race that the player has left.
      this.lastRace = { ...announcement.outcome }
      if (this.unsavedRace === announcement.outcome.id) this.unsavedRace = undefined
      this.screen.refresh()
    } else if (kind === "changed") {
      if (announcement.account === this.account.id) this.account.name = announcement.name ?? DELETED
      if (this.lastRace?.winnerId === announcement.account) this.lastRace.winner = announcement.name ?? DELETED
      if (!this.table) this.screen.refresh()
    }
  }

  stop(): void {
    if (this.playsElsewhere()) this.wire.drop()
    else if (this.table) this.wire.end(Ending.Stopped, "The server stopped. Your race is over")
  }

  private playsElsewhere(): boolean {
    return !!this.table && !this.services.cluster.isHere(this.table)
  }

  private tellTable(message: ToTable): void {
    if (this.table) this.services.cluster.send(this.address, this.table, message)
  }

  private receive(message: Message): void {
    switch (message.kind) {
      case "frames":
        if (this.room) this.screen.close()
        this.room = undefined
        this.wire.send(message.bytes)
        break
      case "waiting":
        this.wait(message.room)
        break
      case "out":
        this.screen.show(() => menus.out(message.victor, this.leave))
        break
      case "result":
        this.standUp(async () => this.result(message.outcome, message.saved))
        break
      case "refused":
        this.refused(message.why)
        break
      case "closed":
        this.refused("closed")
    }
  }

  private readonly goHome = (): void => this.screen.show(this.home)

  private readonly home = (): Menu =>
    menus.home(
      this.account.name,
      this.lastRace,
      {
        quick: () => this.join(() => this.referee.open(QUICK_RACE.difficulty, QUICK_RACE.rivals)),
        join: () => this.browse(0),
        create: () =>
          this.screen.show(() => menus.difficulties((level) => this.join(() => this.referee.open(level)), this.goHome)),
        record: () => this.showRecord(),
        back: () => this.wire.end(Ending.Left),
      },
      this.referee.listings().length,
    )

  private async showRecord(): Promise<void> {
    this.screen.close()
    const tallies = await this.services.races.talliesOf(this.account.id)
    this.screen.show(() => menus.record(this.account.name, tallies, this.goHome))
  }

  /** While the list is up, a game keeps its row, and one that has gone leaves a gap. */
  private browse(wantedPage: number): void {
    const acts = { join: (table: Address) => this.join(() => table), turnTo: this.browse.bind(this), back: this.goHome }
    const places = new Set(this.referee.listings().map(({ table }) => table))
    const page = Math.min(wantedPage, menus.lastPage(places.size))
    this.screen.show(() => {
      const open = new Map(this.referee.listings().map((listing) => [listing.table, listing]))
      for (const table of open.keys()) places.add(table)
      return menus.games(
        [...places].map((table) => open.get(table)),
        page,
        acts,
      )
    })
  }

  private async join(findTable: () => Address): Promise<void> {
    this.screen.close()
    if (await this.services.quotas.spend("seatsByAccount", this.account.id)) {
      this.screen.show(() => hasty(this.goHome))
      return
    }
    if (!this.wire.isOpen) return
    const table = findTable()
    await this.services.races.takeSeat(this.account.id, table)
    if (!this.wire.isOpen) return
    this.table = table
    this.tellTable({ kind: "join", account: this.account })
  }

  private wait(room: WaitingRoom): void {
    const hosts = ({ host }: WaitingRoom): boolean => host === this.account.name
    const isSameMenu = this.room && hosts(this.room) === hosts(room) && !this.isToldTooFew
    this.isToldTooFew = false
    if (this.room && room.people > this.room.people) this.wire.send(frame(Tell.Wake))
    this.room = room
    const acts = {
      start: () => this.start(this.room ?? room),
      rivals: () => {
        this.awaitsRoom = true
        this.tellTable({ kind: "rivals" })
      },
      leave: this.leave,
    }
    if (isSameMenu) this.screen.refresh(this.awaitsRoom)
    else this.screen.show(() => menus.waitingRoom(this.room ?? room, this.account.name, acts))
    this.awaitsRoom = false
  }

  private start(room: WaitingRoom): void {
    this.isToldTooFew = room.people + room.rivals < 2 && !this.awaitsRoom
    if (this.isToldTooFew) this.screen.show(() => menus.tooFew(() => this.wait(room)))
    else this.tellTable({ kind: "start" })
  }

  private readonly leave = (): void => {
    const table = this.table
    if (!table) return
    this.standUp(async () => this.home)
    this.services.cluster.send(this.address, table, { kind: "leave" })
  }

  private result(outcome: Outcome, saved: boolean): () => Menu {
    this.lastRace = outcome
    this.unsavedRace = saved ? undefined : outcome.id
    return () => menus.result(outcome, this.account.name, !this.unsavedRace, this.goHome)
  }

  /** The table may have stored a result that it could not tell of, so the database has the last word. */
  private refused(why: Refusal): void {
    const { races } = this.services
    this.standUp(async (table) => {
      if (why === "lost" || why === "fault") await races.withdraw(this.account.id, table)
      const outcome = await races.outcomeFor(this.account.id, table)
      return outcome ? this.result(outcome, true) : () => menus.refusal(why, this.goHome)
    })
  }

  /** The seat is struck off before the next screen shows, so that the player is not told of it twice. */
  private async standUp(findNext: (table: Address) => Promise<() => Menu>): Promise<void> {
    const { races, logError } = this.services
    const table = this.table
    if (!table) return
    this.table = this.room = undefined
    this.screen.close()
    let next = (): Menu => menus.refusal("unknown", this.goHome)
    try {
      next = await findNext(table)
      await races.leaveSeat(this.account.id, table)
    } catch (error) {
      logError(error)
    }
    this.screen.show(next)
  }
}
