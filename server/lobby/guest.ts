import type { Announcement } from "../cluster/messages"
import type { Handler, Wire } from "../net/wire"
import type { Account } from "../store/accounts"
import type { Screen } from "./screen"

/** An account's one connection, once it is known whose it is. */
export interface Arrival {
  account: Account
  wire: Wire
  screen: Screen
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
  /** Of a ranked game's rules. A game that the server referees has the protocol's alone, and 0 here. */
  fingerprint: string
  receive(arrival: Arrival): Guest
}
