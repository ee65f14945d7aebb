// A draft is a game that is being made in the studio. A browser and a server keep them by these same rules.

export interface DraftFacts {
  id: string
  name: string
  /** Who saved it last, a colon, and how many times they had saved. Each opening of a game is a writer of its own. */
  revision: string
  /** In ms since 1970. */
  changed: number
  /** It lies in the bin. */
  isDeleted: boolean
  /** A PNG in base64, or nothing. */
  picture: string
  /** The id of the gallery's game that it is a remix of, or nothing. */
  origin: string
}

export interface Draft extends DraftFacts {
  /** From `packFiles`. */
  files: string
}

export interface DraftChange {
  draft: Draft
  /** The revision that its writer began with; nothing for a new draft. */
  base: string
  /** What it replaces is worth keeping, however short a time it lasted. */
  keepsBefore: boolean
}

export const MOST_DRAFTS = 60
export const MOST_EARLIER = 30
const EARLIER_EVERY_MS = 60_000
/** Of the packed files: about three lines of code. */
const BIG_DELETION = 150

/** A change may be delivered twice or late, and then is "stale". It is a "conflict" if somebody else has saved since. */
export function fateOf({ draft, base }: DraftChange, stored?: Draft): "replaces" | "stale" | "conflict" {
  if (!stored) return "replaces"
  const [[writer, count], [lastWriter, lastCount]] = [draft, stored].map(({ revision }) => revision.split(":"))
  if (writer === lastWriter) return Number(count) > Number(lastCount) ? "replaces" : "stale"
  return stored.revision === base || stored.files === draft.files ? "replaces" : "conflict"
}

/** True if the stored files should become an earlier state. `times` are those of the earlier states, oldest first. */
export function isWorthKeeping({ draft, keepsBefore }: DraftChange, stored: Draft, times: number[]): boolean {
  if (stored.files === draft.files || times.includes(stored.changed)) return false
  const hasShrunk = draft.files.length < stored.files.length - BIG_DELETION
  return keepsBefore || hasShrunk || draft.changed - (times.at(-1) ?? 0) >= EARLIER_EVERY_MS
}

/** The earlier state to drop, if there are too many: they thin out with age, and the first and the latest ones stay. */
export function leastMissed(times: number[], now: number): number | undefined {
  if (times.length <= MOST_EARLIER) return undefined
  const gapFor = (at: number): number => (times[at + 1] - times[at - 1]) / Math.max(1, now - times[at])
  const places = [...times.keys()].slice(1, -MOST_EARLIER / 3)
  return times[places.reduce((least, at) => (gapFor(at) < gapFor(least) ? at : least))]
}
