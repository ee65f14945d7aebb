import type { Cancel } from "../clock"
import type { Cluster } from "../cluster/cluster"
import type { Address, ToConnection } from "../cluster/messages"
import type { Account } from "../store/accounts"
import { Feed } from "./feed"

export interface Member {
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

/** Who belongs to a table, and how to reach them. */
export class Roster {
  /** By the id of the account, in the order of joining. */
  readonly members = new Map<string, Member>()
  readonly present = new Map<Address, Member>()

  constructor(
    private readonly table: Address,
    private readonly cluster: Cluster,
  ) {}

  /** Adds the account, or moves it to this connection. */
  attach(account: Account, at: Address): Member {
    const feed = new Feed()
    const member = this.members.get(account.id) ?? {
      account,
      seat: 0,
      feed,
      isOut: false,
      tookPart: false,
      watches: false,
    }
    this.detach(member)
    Object.assign(member, { at, feed })
    this.members.set(account.id, member)
    this.present.set(at, member)
    return member
  }

  detach(member: Member): void {
    if (member.at) this.present.delete(member.at)
    member.cancelAway?.()
    member.at = member.cancelAway = undefined
  }

  remove(member: Member): void {
    this.detach(member)
    this.members.delete(member.account.id)
  }

  tell(member: Member, message: ToConnection): void {
    if (member.at) this.cluster.send(this.table, member.at, message)
  }

  tellAll(message: ToConnection): void {
    for (const member of this.present.values()) this.tell(member, message)
  }
}
