import type { Draft, DraftChange, DraftFacts } from "../../builder/drafts"

/** Where games are kept. Any call may fail, with a message for the maker. */
export interface Shelf {
  /** The id of an account, or nothing for this browser. */
  owner: string
  /** Such as "in this browser". */
  place: string
  list(): Promise<DraftFacts[]>
  load(id: string): Promise<Draft | undefined>
  save(change: DraftChange): Promise<"saved" | "conflict">
  /** The oldest first. */
  earlierTimes(id: string): Promise<number[]>
  earlierFiles(id: string, time: number): Promise<string | undefined>
  erase(id: string): Promise<void>
}
