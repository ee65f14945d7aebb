import type { Clock } from "./clock"
import type { Cluster } from "./cluster/cluster"
import type { LinkCodes } from "./cluster/codes"
import type { Quotas } from "./cluster/quotas"
import type { RankedGame } from "./games"
import type { Limits } from "./limits"
import type { Races } from "./navigator/races"
import type { Boards } from "./ranked/boards"
import type { Report } from "./report"
import type { Accounts } from "./store/accounts"
import type { Database } from "./store/database"
import type { People } from "./store/people"
import type { Scribe } from "./store/scribe"

/** What the page, the lobby and the referee are handed. */
export interface Services {
  accounts: Accounts
  people: People
  races: Races
  boards: Boards
  rankedGames: RankedGame[]
  database: Database
  scribe: Scribe
  cluster: Cluster
  codes: LinkCodes
  quotas: Quotas
  clock: Clock
  limits: Limits
  report: Report
}
