import type { Clock } from "./clock"
import type { Cluster } from "./cluster/cluster"
import type { LinkCodes } from "./cluster/codes"
import type { Quotas } from "./cluster/quotas"
import type { Limits } from "./limits"
import type { Report } from "./report"
import type { Accounts } from "./store/accounts"
import type { Races } from "./store/races"
import type { Scribe } from "./store/scribe"

/** What the page, the lobby and the referee are handed. */
export interface Services {
  accounts: Accounts
  races: Races
  scribe: Scribe
  cluster: Cluster
  codes: LinkCodes
  quotas: Quotas
  clock: Clock
  limits: Limits
  report: Report
}
