import { SEAT_KEPT_MS } from "../../src/console/link/protocol"
import { isRacing, leave, perform, resultOf, takeChangedSeats } from "../../src/games/navigator/rules/world"
import type { Cancel } from "../clock"
import type { Address, Listing, Message, Refusal, ToConnection, WaitingRoom } from "../cluster/messages"
import type { Services } from "../services"
import type { Account } from "../store/accounts"
import { Feed } from "./feed"
import { type Deal, MOST_PEOPLE, MOST_RIVALS, Race } from "./race"
import { DELETED, type Outcome } from "./races"

/** How long the view stays after a lost fight or the end, before a text takes its place. */
export const LINGER_MS = 2500
const NAMES_LISTED = 12

enum Stage {
  Waiting,
  Racing,
  /** The result is being stored. Nobody hears of it before. */
  Saving,
  Over,
  Closed,
}

interface Member {
  account: Account
  seat: number
  /** Its connection; undefined while it is away. */
  at?: Address
  feed: Feed
  isOut: boolean
  /** Has given a command or left, so the race did not begin behind a dead link. */
  tookPart: boolean
  /** Has been told that it is out, and gets no more views. */
  watches: boolean
  cancelAway?: Cancel
}

/** One game, from its waiting room to its result. It lives on the instance where it was created. */
export class Table {
  readonly address: Address
  private stage = Stage.Waiting
  /** By the id of the account, in the order of joining. The first is the host. */
  private readonly members = new Map<string, Member>()
  private readonly present = new Map<Address, Member>()
  /** The accounts that were away at the start. */
  private readonly leftBehind = new Set<string>()
  private readonly opened = Date.now()
  private race?: Race
  /** All who started, by seat. */
  private seats: Member[] = []
  private stopTimer: Cancel

  constructor(
    private readonly difficulty: number,
    /** With any, it starts as soon as its creator sits down. */
    private rivals: number,
    private readonly services: Services,
    private readonly deal: Deal,
    /** Called when its listing changes, and when it closes. */
    private readonly onChange: (table: Table) => void,
  ) {
    this.address = services.cluster.open((message, from) => this.guarded(() => this.receive(message, from)))
    // Its creator's connection may close before it gets here.
    this.stopTimer = this.after(SEAT_KEPT_MS, () => {
      const restMs = this.members.size ? services.limits.waitingRoomMs - SEAT_KEPT_MS : 0
      this.stopTimer = this.after(restMs, () => this.dismiss("closed"))
    })
  }

  get isClosed(): boolean {
    return this.stage === Stage.Closed
  }

  listing(): Listing | undefined {
    const [host] = this.members.values()
    if (!host || this.stage !== Stage.Waiting) return undefined
    const { address: table, difficulty, rivals, opened } = this
    return { table, host: host.account.name, difficulty, people: this.present.size, rivals, opened }
  }

  /** With no name, the account has been deleted. */
  rename(account: string, name?: string): void {
    const member = this.members.get(account) ?? this.seats.find((seated) => seated.account.id === account)
    if (!member) return
    member.account = { id: account, name: name ?? DELETED }
    if (this.race) this.race.names[member.seat] = member.account.name
    if (!name && this.members.has(account)) this.guarded(() => this.remove(member))
    else this.showRoom()
  }

  /** Keeps the seats of those whose connections can no longer be reached. */
  loseTouch(isCutOff: (address: Address) => boolean): void {
    for (const [address, member] of this.present) if (isCutOff(address)) this.keepSeat(member)
  }

  /** Without a word, and for good. */
  halt(): void {
    this.stage = Stage.Closed
    this.stopTimer()
    for (const member of this.members.values()) member.cancelAway?.()
  }

  private receive(message: Message, from: Address): void {
    if (this.isClosed) return
    if (message.kind === "join" || message.kind === "return") {
      this.seat(message.account, from, message.kind === "join")
      return
    }
    const member = this.present.get(from)
    if (!member) return
    if (message.kind === "command") this.perform(member, message.command)
    else if (message.kind === "leave") {
      member.tookPart = true
      this.remove(member)
    } else if (message.kind === "gone" || message.kind === "closed") this.keepSeat(member)
    else if (this.listing()?.host !== member.account.name) return
    else if (message.kind === "start") this.start()
    else if (message.kind === "rivals") {
      this.rivals = (this.rivals + 1) % (MOST_RIVALS + 1)
      this.showRoom()
    }
  }

  private seat(account: Account, at: Address, isNew: boolean): void {
    let member = this.members.get(account.id)
    if (!member) {
      const isFull = this.members.size >= MOST_PEOPLE
      const isLate = isNew ? this.stage !== Stage.Waiting : this.leftBehind.has(account.id)
      const why = isLate ? "started" : !isNew ? "away" : isFull ? "full" : undefined
      if (why) {
        this.services.cluster.send(this.address, at, { kind: "refused", why })
        return
      }
      member = { account, seat: 0, feed: new Feed(), isOut: false, tookPart: false, watches: false }
      this.members.set(account.id, member)
    }
    this.detach(member)
    member.at = at
    member.feed = new Feed()
    this.present.set(at, member)
    if (isNew && this.rivals && this.members.size === 1) this.start()
    else if (this.stage === Stage.Waiting) this.showRoom()
    else if (member.watches) this.tellOut(member)
    else this.showView(member)
  }

  private detach(member: Member): void {
    if (member.at) this.present.delete(member.at)
    member.cancelAway?.()
    member.at = member.cancelAway = undefined
  }

  private keepSeat(member: Member): void {
    this.detach(member)
    member.cancelAway = this.after(SEAT_KEPT_MS, () => this.remove(member))
    this.showRoom()
  }

  private remove(member: Member): void {
    this.detach(member)
    this.members.delete(member.account.id)
    if (this.stage === Stage.Waiting) {
      if (this.members.size) this.showRoom()
      else this.close()
    } else if (this.stage === Stage.Racing && this.race) {
      leave(this.race.world, member.seat)
      this.showChanges(this.race)
    }
  }

  private showRoom(): void {
    const listing = this.listing()
    if (!listing) return
    const names = [...this.members.values()]
      .filter(({ at }) => at)
      .slice(0, NAMES_LISTED)
      .map(({ account }) => account.name)
    const room: WaitingRoom = { ...listing, names }
    this.onChange(this)
    this.tellAll({ kind: "waiting", room })
  }

  private start(): void {
    if (this.present.size + this.rivals < 2) return
    for (const [account, member] of this.members) {
      if (member.at) continue
      this.detach(member)
      this.members.delete(account)
      this.leftBehind.add(account)
    }
    this.seats = [...this.members.values()]
    for (const [seat, member] of this.seats.entries()) member.seat = seat
    const names = this.seats.map(({ account }) => account.name)
    const race = new Race(this.deal(this.difficulty, names.length, this.rivals), names, this.rivals)
    this.race = race
    this.stage = Stage.Racing
    this.onChange(this)
    this.stopTimer()
    this.stopTimer = race.run(this.services.clock, (step) =>
      this.guarded(() => {
        step()
        this.showChanges(race)
      }),
    )
    for (const member of this.seats) this.showView(member)
  }

  private perform(member: Member, command: number): void {
    if (this.stage !== Stage.Racing || !this.race) return
    perform(this.race.world, member.seat, command)
    member.tookPart = true
    member.feed.countCommand()
    this.showChanges(this.race, member)
  }

  /** Whoever gave a command is answered, even if it changed nothing. */
  private showChanges(race: Race, giver?: Member): void {
    if (resultOf(race.world) || !this.members.size) {
      this.finish(race)
      return
    }
    if (giver) this.showView(giver)
    for (const seat of takeChangedSeats(race.world)) if (seat !== giver?.seat) this.showView(this.seats[seat])
  }

  private showView(member: Member): void {
    if (!this.race || !member.at || member.watches || this.stage === Stage.Saving) return
    const bytes = member.feed.changes(this.race.viewOf(member.seat))
    if (bytes) this.tell(member, { kind: "frames", bytes })
    if (member.isOut || this.stage !== Stage.Racing || isRacing(this.race.world, member.seat)) return
    member.isOut = true
    this.after(LINGER_MS, () => {
      member.watches = this.stage === Stage.Racing
      if (member.watches) this.tellOut(member)
    })
  }

  private tellOut(member: Member): void {
    this.tell(member, { kind: "out", victor: this.race?.victorOver(member.seat) ?? "" })
  }

  private finish(race: Race): void {
    race.runOut()
    const { ms, names } = race
    const seat = resultOf(race.world)?.winner ?? -1
    const { address: id, difficulty } = this
    const outcome: Outcome = {
      id,
      difficulty,
      racers: names.length,
      winner: names[seat] ?? null,
      winnerId: this.seats[seat]?.account.id,
      ms,
      ended: Date.now(),
    }
    const counted = this.seats.filter((member) => member.tookPart || member.at || member.seat === seat)
    const accounts = counted.map(({ account }) => account.id)
    this.stage = Stage.Saving
    this.stopTimer()
    const { scribe, races, cluster } = this.services
    const write = async (): Promise<void> => {
      await races.finish(outcome, accounts)
      cluster.announce({ kind: "finished", accounts, outcome })
    }
    scribe.store(write).then((saved) => this.guarded(() => this.announce(outcome, saved)))
  }

  private announce(outcome: Outcome, saved: boolean): void {
    if (this.isClosed) return
    this.stage = Stage.Over
    for (const member of this.present.values()) this.showView(member)
    this.stopTimer = this.after(LINGER_MS, () => {
      const winner = this.seats.find(({ account }) => account.id === outcome.winnerId)?.account.name ?? outcome.winner
      this.tellAll({ kind: "result", outcome: { ...outcome, winner }, saved })
      this.close()
    })
  }

  private dismiss(why: Refusal): void {
    this.tellAll({ kind: "refused", why })
    this.close()
  }

  private close(): void {
    this.halt()
    this.services.cluster.close(this.address)
    this.onChange(this)
  }

  private tell(member: Member, message: ToConnection): void {
    if (member.at) this.services.cluster.send(this.address, member.at, message)
  }

  private tellAll(message: ToConnection): void {
    for (const member of this.present.values()) this.tell(member, message)
  }

  private after(ms: number, act: () => void): Cancel {
    return this.services.clock.after(ms, () => this.isClosed || this.guarded(act))
  }

  /** A fault in one race ends that race alone. */
  private guarded(act: () => void): void {
    try {
      act()
    } catch (error) {
      this.services.report(error)
      this.dismiss("fault")
    }
  }
}
