import type { Announcement } from "../cluster/messages"
import type { Handler, Wire } from "../net/wire"
import type { Account } from "../store/accounts"
import type { Screen } from "./screen"

/** An account's one connection, once it is known whose it is. */
export interface Arrival {
  account: Account
  wire: Wire
  screen: Screen
  /** The one game that this connection may reach, if it comes from that game's own page. */
  only?: string
}

/** What serves that connection, in the game that it has asked for. */
export interface Guest extends Handler {
  /** Goes back to what the account was playing, or else to the first menu. */
  arrive(): Promise<void>
  hear(announcement: Announcement): void
  /** This instance is stopping. If its game goes on elsewhere, the handheld can call back through another. */
  stop(): void
}

/** The server's part of one game. */
export interface Host {
  receive(arrival: Arrival): Guest
}

/** By a game's id and the fingerprint of its rules. A text says why there is none. */
export type FindHost = (id: string, fingerprint: string) => Promise<Host | string>
