import { instanceOf } from "../cluster/cluster"
import type { Address, Announcement, Listing } from "../cluster/messages"
import type { Arrival, Guest, Host } from "../lobby/guest"
import type { Services } from "../services"
import type { Deal } from "./race"
import { Racer } from "./racer"
import { Table } from "./table"

// This folder is all that the server knows of Navigator, the one game that it referees.

export const NAVIGATOR_ID = "nav"

/** This instance's tables, and the list of every instance's open ones. */
export class Referee implements Host {
  private readonly tables = new Set<Table>()
  private readonly elsewhere = new Map<string, Listing[]>()
  private sorted?: Listing[]

  constructor(
    private readonly services: Services,
    private readonly deal: Deal,
  ) {
    services.cluster.listen((announcement, instance) => this.hear(announcement, instance))
  }

  receive(arrival: Arrival): Guest {
    return new Racer(arrival, this.services, this)
  }

  open(difficulty: number, rivals = 0): Address {
    const table = new Table(difficulty, rivals, this.services, this.deal, (changed) => {
      if (changed.isClosed) this.tables.delete(changed)
      this.sorted = undefined
    })
    this.tables.add(table)
    return table.address
  }

  /** The oldest first, so that new ones do not move the rows under a cursor. */
  listings(): Listing[] {
    this.sorted ??= [...this.ownListings(), ...[...this.elsewhere.values()].flat()].sort((a, b) => a.opened - b.opened)
    return this.sorted
  }

  stop(): void {
    for (const table of this.tables) table.halt()
  }

  private ownListings(): Listing[] {
    return [...this.tables].flatMap((table) => table.listing() ?? [])
  }

  private hear(announcement: Announcement, instance: string): void {
    const { cluster } = this.services
    const isOwn = instance === cluster.instance
    if (announcement.kind === "alive" && isOwn) cluster.announce({ kind: "tables", tables: this.ownListings() })
    else if (announcement.kind === "tables" && !isOwn) {
      this.elsewhere.set(instance, announcement.tables)
      this.sorted = undefined
    } else if (announcement.kind === "stopped") {
      this.elsewhere.delete(announcement.instance)
      this.sorted = undefined
      for (const table of this.tables) table.loseTouch((address) => instanceOf(address) === announcement.instance)
    } else if (announcement.kind === "changed") {
      for (const table of this.tables) table.rename(announcement.account, announcement.name)
    } else if (announcement.kind === "gap") {
      // Those who are still there ask for their seats again, and get their views whole.
      for (const table of this.tables) table.loseTouch((address) => !cluster.isHere(address))
    }
  }
}
