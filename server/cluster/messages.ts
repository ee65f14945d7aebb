import type { Account } from "../store/accounts"
import type { Outcome } from "../store/races"

/** Of a table or a connection, on any instance: `INSTANCE/NUMBER`. An instance takes a new name at each start. */
export type Address = string

/** A game that has not started. */
export interface Listing {
  table: Address
  host: string
  difficulty: number
  people: number
  opened: number
}

export interface WaitingRoom extends Listing {
  rivals: number
  /** The first few. */
  names: string[]
}

/** Why a player has no seat, or no longer has one, when there is no result to tell. */
export type Refusal = "started" | "full" | "closed" | "away" | "lost" | "fault" | "hasty" | "unknown"

export type ToTable =
  | { kind: "join" | "return"; account: Account }
  | { kind: "command"; command: number }
  | { kind: "start" | "rivals" | "leave" | "gone" }

export type ToConnection =
  | { kind: "linked"; link: string }
  | { kind: "waiting"; room: WaitingRoom }
  | { kind: "frames"; bytes: Buffer }
  | { kind: "out"; victor: string }
  | { kind: "result"; outcome: Outcome; saved: boolean }
  | { kind: "refused"; why: Refusal }

/** "closed" comes from the cluster, in the name of an address that is no more. */
export type Message = ToTable | ToConnection | { kind: "closed" }

/** For every instance. */
export type Announcement =
  | { kind: "alive" }
  | { kind: "stopped"; instance: string }
  /** Messages between instances were lost. */
  | { kind: "gap" }
  | { kind: "tables"; tables: Listing[] }
  | { kind: "arrived"; account: string }
  /** The ids of links or of sessions. */
  | { kind: "revoked"; credentials: string[]; text: string }
  | { kind: "finished"; accounts: string[]; outcome: Outcome }
