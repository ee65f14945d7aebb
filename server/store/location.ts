import type { Clock } from "../clock"

export interface DatabaseLocation {
  /** The folder of the embedded database. */
  data: string
  postgres?: string
  /** A command only looks in, and leaves the way in which it is stored alone. */
  isVisit?: boolean
  /** For tests. */
  clock?: Clock
}
