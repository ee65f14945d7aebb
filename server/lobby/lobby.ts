import { Ending } from "../../src/console/link/protocol"
import type { Announcement } from "../cluster/messages"
import type { Caller } from "../net/listener"
import { type Transport, Wire } from "../net/wire"
import type { Services } from "../services"
import type { Account } from "../store/accounts"
import type { Arrival, Guest, Host } from "./guest"
import { Screen } from "./screen"
import { Visitor } from "./visitor"

const ELSEWHERE = "You are now playing on another device"

/** This instance's connections. */
export class Lobby {
  private readonly wires = new Set<Wire>()
  /** By the id of the account. */
  private readonly guests = new Map<string, { wire: Wire; guest: Guest }>()

  constructor(
    private readonly services: Services,
    /** By the id of the game. */
    private readonly hosts: Map<string, Host>,
  ) {
    services.cluster.listen((announcement, instance) => this.hear(announcement, instance))
  }

  accept(transport: Transport, caller: Caller): Wire {
    const wire: Wire = new Wire(transport, this.services, () => this.wires.delete(wire))
    const screen = new Screen(wire, this.services.clock)
    wire.handler = new Visitor(wire, screen, caller, this.services, this.hosts, (account, host) => {
      const other = this.guests.get(account.id)?.wire
      if (wire.isCallingBack && other && other.credential !== wire.credential) wire.end(Ending.Replaced, ELSEWHERE)
      else this.admit({ account, wire, screen }, host)
    })
    this.wires.add(wire)
    return wire
  }

  stop(): void {
    for (const { guest } of this.guests.values()) guest.stop()
    for (const wire of this.wires) wire.end(Ending.Stopped, "The server stopped")
  }

  /** Wi-Fi can hold a call's proof back until the handheld has given that call up, and is in with its next. */
  private isOvertaken(wire: Wire, account: Account): boolean {
    const other = this.guests.get(account.id)?.wire
    if (!other || other.credential !== wire.credential) return false
    const inOrder = [...this.wires]
    return inOrder.indexOf(other) > inOrder.indexOf(wire)
  }

  private admit(arrival: Arrival, host: Host): void {
    const { account, wire } = arrival
    if (this.isOvertaken(wire, account)) {
      wire.drop()
      return
    }
    const guest = host.receive(arrival)
    wire.handler = {
      onFrame: (kind, body) => guest.onFrame(kind, body),
      onClose: () => {
        guest.onClose()
        if (this.guests.get(account.id)?.guest === guest) this.guests.delete(account.id)
      },
    }
    this.services.cluster.announce({ kind: "arrived", account: account.id })
    this.guests.set(account.id, { wire, guest })
    guest.arrive().catch((error) => wire.fail(error))
  }

  private hear(announcement: Announcement, instance: string): void {
    const { guests, services } = this
    switch (announcement.kind) {
      case "arrived":
        guests.get(announcement.account)?.wire.end(Ending.Replaced, ELSEWHERE)
        break
      case "revoked":
        for (const wire of this.wires) {
          if (announcement.credentials.includes(wire.credential ?? "")) wire.end(Ending.Revoked, announcement.text)
        }
        break
      case "finished":
        for (const account of announcement.accounts) guests.get(account)?.guest.hear(announcement)
        break
      case "alive":
      case "stopped":
      case "gap":
      case "changed":
        if (announcement.kind === "alive" && instance !== services.cluster.instance) break
        if (announcement.kind === "changed" && !announcement.name) {
          guests.get(announcement.account)?.wire.end(Ending.Revoked, "This account was deleted")
        }
        for (const { guest } of guests.values()) guest.hear(announcement)
    }
  }
}
