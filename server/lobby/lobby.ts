import { Ending } from "../../src/console/link/protocol"
import type { Announcement } from "../cluster/messages"
import type { Caller } from "../net/listener"
import { type Transport, Wire } from "../net/wire"
import type { Services } from "../services"
import type { Arrival, FindHost, Guest, Host } from "./guest"
import { Screen } from "./screen"
import { Visitor } from "./visitor"

const ELSEWHERE = "You are now playing on another device"

interface Admitted {
  wire: Wire
  guest: Guest
  only?: string
}

/** This instance's connections. */
export class Lobby {
  private readonly wires = new Set<Wire>()
  /** By the id of the account. It has one, but for those from games' own pages, which cannot displace others. */
  private readonly admitted = new Map<string, Admitted[]>()

  constructor(
    private readonly services: Services,
    private readonly hostOf: FindHost,
  ) {
    services.cluster.listen((announcement, instance) => this.hear(announcement, instance))
  }

  private of(account: string): Admitted[] {
    return this.admitted.get(account) ?? []
  }

  private get guests(): Guest[] {
    return [...this.admitted.values()].flat().map(({ guest }) => guest)
  }

  accept(transport: Transport, caller: Caller): Wire {
    const wire: Wire = new Wire(transport, this.services, () => this.wires.delete(wire))
    const screen = new Screen(wire, this.services.clock)
    const { only } = caller
    wire.handler = new Visitor(wire, screen, caller, this.services, this.hostOf, (account, host) => {
      const others = this.of(account.id).filter((other) => other.only === only)
      if (wire.isCallingBack && others.some((other) => other.wire.credential !== wire.credential))
        wire.end(Ending.Replaced, ELSEWHERE)
      else if (others.some((other) => this.isOvertaken(wire, other.wire))) wire.drop()
      else this.admit({ account, wire, screen, only }, host)
    })
    this.wires.add(wire)
    return wire
  }

  stop(): void {
    for (const guest of this.guests) guest.stop()
    for (const wire of this.wires) wire.end(Ending.Stopped, "The server stopped")
  }

  /** Wi-Fi can hold a call's proof back until the handheld has given that call up, and is in with its next. */
  private isOvertaken(wire: Wire, other: Wire): boolean {
    if (other.credential !== wire.credential) return false
    const inOrder = [...this.wires]
    return inOrder.indexOf(other) > inOrder.indexOf(wire)
  }

  private admit(arrival: Arrival, host: Host): void {
    const { account, wire, only } = arrival
    const guest = host.receive(arrival)
    wire.handler = {
      onFrame: (kind, body) => guest.onFrame(kind, body),
      onClose: () => {
        guest.onClose()
        const left = this.of(account.id).filter((each) => each.guest !== guest)
        if (left.length) this.admitted.set(account.id, left)
        else this.admitted.delete(account.id)
      },
    }
    this.services.cluster.announce({ kind: "arrived", account: account.id, only })
    this.admitted.set(account.id, [...this.of(account.id), { wire, guest, only }])
    guest.arrive().catch((error) => wire.fail(error))
  }

  private hear(announcement: Announcement, instance: string): void {
    switch (announcement.kind) {
      case "arrived":
        for (const { wire, only } of this.of(announcement.account))
          if (!announcement.only || announcement.only === only) wire.end(Ending.Replaced, ELSEWHERE)
        break
      case "revoked":
        for (const wire of this.wires) {
          if (announcement.credentials.includes(wire.credential ?? "")) wire.end(Ending.Revoked, announcement.text)
        }
        break
      case "finished":
        for (const account of announcement.accounts) for (const { guest } of this.of(account)) guest.hear(announcement)
        break
      case "alive":
      case "stopped":
      case "gap":
      case "changed":
        if (announcement.kind === "alive" && instance !== this.services.cluster.instance) break
        if (announcement.kind === "changed" && !announcement.name) {
          for (const { wire } of this.of(announcement.account)) wire.end(Ending.Revoked, "This account was deleted")
        }
        for (const guest of this.guests) guest.hear(announcement)
    }
  }
}
