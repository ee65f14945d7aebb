import { Ending } from "../../src/console/link/protocol"
import type { Announcement } from "../cluster/messages"
import type { Caller } from "../net/listener"
import { type Transport, Wire } from "../net/wire"
import type { Referee } from "../referee/referee"
import type { Services } from "../services"
import type { Account } from "../store/accounts"
import { Player } from "./player"
import { Screen } from "./screen"
import { Visitor } from "./visitor"

const ELSEWHERE = "You are now playing on another device"

/** This instance's connections. */
export class Lobby {
  private readonly wires = new Set<Wire>()
  /** By the id of the account. */
  private readonly players = new Map<string, Player>()

  constructor(
    private readonly services: Services,
    private readonly referee: Referee,
  ) {
    services.cluster.listen((announcement, instance) => this.hear(announcement, instance))
  }

  accept(transport: Transport, caller: Caller): Wire {
    const wire: Wire = new Wire(transport, this.services, () => this.wires.delete(wire))
    const screen = new Screen(wire, this.services.clock)
    wire.handler = new Visitor(wire, screen, caller, this.services, (account) => {
      const other = this.players.get(account.id)?.wire
      if (wire.isCallingBack && other && other.credential !== wire.credential) wire.end(Ending.Replaced, ELSEWHERE)
      else this.admit(account, wire, screen)
    })
    this.wires.add(wire)
    return wire
  }

  stop(): void {
    for (const { table, wire } of this.players.values()) {
      if (table && this.services.cluster.isHere(table))
        wire.end(Ending.Stopped, "The server stopped. Your race is over")
      // That race goes on, and the handheld can call back through another instance.
      else if (table) wire.drop()
    }
    for (const wire of this.wires) wire.end(Ending.Stopped, "The server stopped")
  }

  /** Wi-Fi can hold a call's proof back until the handheld has given that call up, and is in with its next. */
  private isOvertaken(wire: Wire, account: Account): boolean {
    const other = this.players.get(account.id)?.wire
    if (!other || other.credential !== wire.credential) return false
    const inOrder = [...this.wires]
    return inOrder.indexOf(other) > inOrder.indexOf(wire)
  }

  private admit(account: Account, wire: Wire, screen: Screen): void {
    if (this.isOvertaken(wire, account)) {
      wire.drop()
      return
    }
    const player: Player = new Player(account, wire, screen, this.services, this.referee, () => {
      if (this.players.get(account.id) === player) this.players.delete(account.id)
    })
    wire.handler = player
    this.services.cluster.announce({ kind: "arrived", account: account.id })
    this.players.set(account.id, player)
    player.arrive().catch((error) => wire.fail(error))
  }

  private hear(announcement: Announcement, instance: string): void {
    const { players, services } = this
    switch (announcement.kind) {
      case "arrived":
        players.get(announcement.account)?.wire.end(Ending.Replaced, ELSEWHERE)
        break
      case "revoked":
        for (const wire of this.wires) {
          if (announcement.credentials.includes(wire.credential ?? "")) wire.end(Ending.Revoked, announcement.text)
        }
        break
      case "finished":
        for (const account of announcement.accounts) players.get(account)?.learn(announcement.outcome)
        break
      case "stopped":
        for (const player of players.values()) player.instanceStopped(announcement.instance)
        break
      case "gap":
        for (const player of players.values()) {
          if (player.table && !services.cluster.isHere(player.table)) player.returnToTable()
        }
        break
      case "alive":
        // The lists of games.
        if (instance !== services.cluster.instance) break
        for (const player of players.values()) if (!player.table) player.screen.refresh()
    }
  }
}
