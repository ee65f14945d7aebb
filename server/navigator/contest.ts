import { isRacing, leave, perform, resultOf, takeChangedSeats } from "../../src/games/navigator/rules/world"
import type { Cancel } from "../clock"
import type { Address } from "../cluster/messages"
import type { Services } from "../services"
import type { Race } from "./race"
import type { Outcome } from "./races"
import type { Member, Roster } from "./roster"

/** How long the view stays after a lost fight or the end, before a text takes its place. */
export const LINGER_MS = 2500

enum Stage {
  Racing,
  /** The result is being stored. Nobody hears of it before. */
  Saving,
  Over,
}

/** What a contest needs of its table. */
export interface Venue {
  address: Address
  difficulty: number
  roster: Roster
  after(ms: number, act: () => void): Cancel
  /** Does nothing once the table has closed. */
  guarded(act: () => void): void
  close(): void
}

/** A race that has started: it takes commands, shows each seat its view, and stores the result. */
export class Contest {
  private stage = Stage.Racing
  private isSaved = false
  private stopTimer: Cancel
  /** By account, when each player left who was still in the race. */
  private readonly leftAt = new Map<string, number>()

  constructor(
    private readonly race: Race,
    /** All who started, by seat. */
    readonly seats: Member[],
    private readonly table: Venue,
    private readonly services: Services,
  ) {
    for (const [seat, member] of seats.entries()) member.seat = seat
    this.stopTimer = race.run(services.clock, (step) =>
      table.guarded(() => {
        step()
        this.showChanges()
      }),
    )
  }

  halt(): void {
    this.stopTimer()
  }

  noteName({ seat, account }: Member): void {
    this.race.names[seat] = account.name
  }

  perform(member: Member, command: number): void {
    if (this.stage !== Stage.Racing) return
    perform(this.race.world, member.seat, command)
    member.tookPart = true
    member.feed.countCommand()
    this.showChanges(member)
  }

  leave(member: Member): void {
    if (this.stage !== Stage.Racing) return
    if (isRacing(this.race.world, member.seat)) this.leftAt.set(member.account.id, Date.now())
    leave(this.race.world, member.seat)
    this.showChanges()
  }

  /** For a new connection. */
  greet(member: Member): void {
    if (member.watches) this.tellOut(member)
    else this.showView(member)
  }

  /** Whoever gave a command is answered, even if it changed nothing. */
  private showChanges(giver?: Member): void {
    const { world } = this.race
    if (resultOf(world) || !this.table.roster.members.size) {
      this.finish()
      return
    }
    if (giver) this.showView(giver)
    for (const seat of takeChangedSeats(world)) if (seat !== giver?.seat) this.showView(this.seats[seat])
  }

  private showView(member: Member): void {
    if (!member.at || member.watches || this.stage === Stage.Saving) return
    const bytes = member.feed.changes(this.race.viewOf(member.seat))
    if (bytes) this.table.roster.tell(member, { kind: "frames", bytes })
    if (member.isOut || this.stage !== Stage.Racing || isRacing(this.race.world, member.seat)) return
    member.isOut = true
    this.table.after(LINGER_MS, () => {
      member.watches = this.stage === Stage.Racing
      if (member.watches) this.tellOut(member)
    })
  }

  private tellOut(member: Member): void {
    this.table.roster.tell(member, { kind: "out", victor: this.race.victorOver(member.seat) })
  }

  private finish(): void {
    const { race, table } = this
    race.runOut()
    const seat = resultOf(race.world)?.winner ?? -1
    const outcome: Outcome = {
      id: table.address,
      difficulty: table.difficulty,
      racers: race.names.length,
      winner: race.names[seat] ?? null,
      winnerId: this.seats[seat]?.account.id,
      ms: race.ms,
      ended: Date.now(),
    }
    const counted = this.seats.filter((member) => member.tookPart || member.at || member.seat === seat)
    const accounts = counted.map(({ account }) => account.id)
    this.stage = Stage.Saving
    this.stopTimer()
    const { writeQueue, races, cluster } = this.services
    const write = async (): Promise<void> => {
      await races.finish(outcome, accounts, this.leftAt)
      cluster.announce({ kind: "finished", accounts, outcome })
    }
    writeQueue.store(write, (saved) => {
      this.isSaved = saved
      if (this.stage === Stage.Saving) table.guarded(() => this.announce(outcome))
    })
  }

  private announce(outcome: Outcome): void {
    const { table } = this
    this.stage = Stage.Over
    for (const member of table.roster.present.values()) this.showView(member)
    this.stopTimer = table.after(LINGER_MS, () => {
      const winner = this.seats.find(({ account }) => account.id === outcome.winnerId)?.account.name ?? outcome.winner
      table.roster.tellAll({ kind: "result", outcome: { ...outcome, winner }, saved: this.isSaved })
      table.close()
    })
  }
}
