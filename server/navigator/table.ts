import { SEAT_KEPT_MS } from "../../src/console/link/protocol"
import type { Cancel } from "../clock"
import type { Address, Listing, Message, Refusal } from "../cluster/messages"
import type { Services } from "../services"
import type { Account } from "../store/accounts"
import { Contest, type Venue } from "./contest"
import { type Deal, MOST_PEOPLE, MOST_RIVALS, Race } from "./race"
import { DELETED } from "./races"
import { type Member, Roster } from "./roster"

const NAMES_LISTED = 12

/** Seats one game's players, and is its waiting room until the contest starts. It lives on the instance where it was created. */
export class Table implements Venue {
  readonly address: Address
  /** Its first member who is present is the host. */
  readonly roster: Roster
  isClosed = false
  /** The accounts that were away at the start. */
  private readonly leftBehind = new Set<string>()
  private readonly opened = Date.now()
  private contest?: Contest
  private stopWaiting: Cancel

  constructor(
    readonly difficulty: number,
    /** With any, it starts as soon as its creator sits down. */
    private rivals: number,
    private readonly services: Services,
    private readonly deal: Deal,
    /** Called when its listing changes, and when it closes. */
    private readonly onChange: (table: Table) => void,
  ) {
    this.address = services.cluster.open((message, from) => this.guarded(() => this.receive(message, from)))
    this.roster = new Roster(this.address, services.cluster)
    // Its creator's connection may close before it gets here.
    this.stopWaiting = this.after(SEAT_KEPT_MS, () => {
      const restMs = this.roster.members.size ? services.limits.waitingRoomMs - SEAT_KEPT_MS : 0
      this.stopWaiting = this.after(restMs, () => this.dismiss("closed"))
    })
  }

  listing(): Listing | undefined {
    const host = [...this.roster.members.values()].find(({ at }) => at)
    if (!host || this.contest || this.isClosed) return undefined
    const { address: table, difficulty, rivals, opened } = this
    return { table, host: host.account.name, difficulty, people: this.roster.present.size, rivals, opened }
  }

  /** With no name, the account has been deleted. */
  rename(account: string, name?: string): void {
    const { members } = this.roster
    const member = members.get(account) ?? this.contest?.seats.find((seated) => seated.account.id === account)
    if (!member) return
    member.account = { id: account, name: name ?? DELETED }
    this.contest?.noteName(member)
    if (!name && members.has(account)) this.guarded(() => this.remove(member))
    else this.showRoom()
  }

  /** Keeps the seats of those whose connections can no longer be reached. */
  loseTouch(isCutOff: (address: Address) => boolean): void {
    for (const [address, member] of this.roster.present) if (isCutOff(address)) this.keepSeat(member)
  }

  /** Without a word, and for good. */
  halt(): void {
    this.isClosed = true
    this.stopWaiting()
    this.contest?.halt()
    for (const member of this.roster.members.values()) member.cancelAway?.()
  }

  close(): void {
    this.halt()
    this.services.cluster.close(this.address)
    this.onChange(this)
  }

  after(ms: number, act: () => void): Cancel {
    return this.services.clock.after(ms, () => this.guarded(act))
  }

  /** A fault in one race ends that race alone. */
  guarded(act: () => void): void {
    if (this.isClosed) return
    try {
      act()
    } catch (error) {
      this.services.logError(error)
      this.dismiss("fault")
    }
  }

  private receive(message: Message, from: Address): void {
    if (message.kind === "join" || message.kind === "return") {
      this.seat(message.account, from, message.kind === "join")
      return
    }
    const member = this.roster.present.get(from)
    if (!member) return
    if (message.kind === "command") this.contest?.perform(member, message.command)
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

  private refusalOf({ id }: Account, isNew: boolean): Refusal | undefined {
    const { members } = this.roster
    if (members.has(id)) return undefined
    if (!isNew) return this.leftBehind.has(id) ? "started" : "away"
    if (this.contest) return "started"
    return members.size >= MOST_PEOPLE ? "full" : undefined
  }

  private seat(account: Account, at: Address, isNew: boolean): void {
    const why = this.refusalOf(account, isNew)
    if (why) {
      this.services.cluster.send(this.address, at, { kind: "refused", why })
      return
    }
    const member = this.roster.attach(account, at)
    if (this.contest) this.contest.greet(member)
    else if (isNew && this.rivals && this.roster.members.size === 1) this.start()
    else this.showRoom()
  }

  private keepSeat(member: Member): void {
    this.roster.detach(member)
    member.cancelAway = this.after(SEAT_KEPT_MS, () => this.remove(member))
    this.showRoom()
  }

  private remove(member: Member): void {
    this.roster.remove(member)
    if (this.contest) this.contest.leave(member)
    else if (this.roster.members.size) this.showRoom()
    else this.close()
  }

  private showRoom(): void {
    this.onChange(this)
    const listing = this.listing()
    if (!listing) return
    const names = [...this.roster.members.values()]
      .filter(({ at }) => at)
      .slice(0, NAMES_LISTED)
      .map(({ account }) => account.name)
    this.roster.tellAll({ kind: "waiting", room: { ...listing, names } })
  }

  private start(): void {
    const { roster, rivals } = this
    if (roster.present.size + rivals < 2) return
    for (const [account, member] of roster.members) {
      if (member.at) continue
      roster.remove(member)
      this.leftBehind.add(account)
    }
    const seats = [...roster.members.values()]
    const names = seats.map(({ account }) => account.name)
    const race = new Race(this.deal(this.difficulty, names.length, rivals), names, rivals)
    this.stopWaiting()
    this.contest = new Contest(race, seats, this, this.services)
    this.onChange(this)
    for (const member of seats) this.contest.greet(member)
  }

  private dismiss(why: Refusal): void {
    this.roster.tellAll({ kind: "refused", why })
    this.close()
  }
}
