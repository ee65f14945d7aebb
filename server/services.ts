import type { Clock } from "./clock"
import type { Cluster } from "./cluster/cluster"
import type { LinkCodes } from "./cluster/codes"
import type { Quotas } from "./cluster/quotas"
import type { Catalog } from "./gallery/catalog"
import type { Drafts } from "./gallery/drafts"
import type { Published } from "./gallery/published"
import type { Workshop } from "./gallery/workshop"
import type { Limits } from "./limits"
import type { LogError } from "./log"
import type { RaceLeaders } from "./navigator/leaders"
import type { Races } from "./navigator/races"
import type { Repeats } from "./page/repeats"
import type { Editions } from "./ranked/editions"
import type { Leaderboards } from "./ranked/leaderboards"
import type { Scoring } from "./ranked/scoring"
import type { AccountAdmin } from "./store/account-admin"
import type { Accounts } from "./store/accounts"
import type { Database } from "./store/database"
import type { WriteQueue } from "./store/write-queue"

/** What the page, the lobby and the referee are handed. */
export interface Services {
  accounts: Accounts
  admin: AccountAdmin
  races: Races
  raceLeaders: RaceLeaders
  leaderboards: Leaderboards
  editions: Editions
  catalog: Catalog
  published: Published
  drafts: Drafts
  workshop: Workshop
  database: Database
  writeQueue: WriteQueue
  cluster: Cluster
  codes: LinkCodes
  quotas: Quotas
  repeats: Repeats
  clock: Clock
  limits: Limits
  logError: LogError
  /** For tests: told of each round as it begins. */
  onScoring?(scoring: Scoring): void
}
