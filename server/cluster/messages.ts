import type { Outcome } from "../navigator/races"
import type { RoundRow } from "../ranked/leaderboards"
import type { Account } from "../store/accounts"

/** Of a table or a connection, on any instance: `INSTANCE/NUMBER`. An instance takes a new name at each start. */
export type Address = string

/** A game that has not started. */
export interface Listing {
  table: Address
  host: string
  difficulty: number
  /** Those who are there. */
  people: number
  rivals: number
  opened: number
}

export interface WaitingRoom extends Listing {
  /** The first few. */
  names: string[]
}

/** Why a player has no seat, or no longer has one, when there is no result to tell. */
export type Refusal = "started" | "full" | "closed" | "away" | "lost" | "fault" | "unknown"

export type ToTable =
  | { kind: "join" | "return"; account: Account }
  | { kind: "command"; command: number }
  | { kind: "start" | "rivals" | "leave" | "gone" }

/** "giveWay" ends a round only if its player has gone. */
export type ToRound = { kind: "resume" | "abandon" | "giveWay" } | { kind: "notes"; bytes: Buffer }

export type ToConnection =
  | { kind: "taken"; count: number }
  | { kind: "scored"; round: RoundRow; saved: boolean }
  | { kind: "gaveWay"; hasEnded: boolean }
  | { kind: "linked"; link: string }
  | { kind: "waiting"; room: WaitingRoom }
  | { kind: "frames"; bytes: Buffer }
  | { kind: "out"; victor: string }
  | { kind: "result"; outcome: Outcome; saved: boolean }
  | { kind: "refused"; why: Refusal }

/** "closed" comes from the cluster, in the name of an address that is no more. */
export type Message = ToTable | ToRound | ToConnection | { kind: "closed" }

/** For every instance. */
export type Announcement =
  | { kind: "alive" }
  | { kind: "stopped"; instance: string }
  /** Messages between instances were lost. */
  | { kind: "gap" }
  | { kind: "tables"; tables: Listing[] }
  /** With `only`, the newcomer displaces no connection but those in that game. */
  | { kind: "arrived"; account: string; only?: string }
  /** Renamed, or with no name deleted. */
  | { kind: "changed"; account: string; name?: string }
  /** The ids of links or of sessions. */
  | { kind: "revoked"; credentials: string[]; text: string }
  | { kind: "finished"; accounts: string[]; outcome: Outcome }
