import type { DraftChange } from "../../builder/drafts"
import { hashOf } from "../../builder/fingerprint"
import type { Shelf } from "./shelf"

// A shelf takes a moment to save, and may fail. So each change is first written to localStorage, which is done before
// the next key is read. It stays there until its shelf has it, also through a crash or an outage.

const prefixOf = ({ owner }: Shelf): string => `snake-handheld outbox/${owner}/`
const writerOf = ({ draft }: DraftChange): string => draft.revision.split(":")[0]

/** False if the browser has no room for it. */
export function hold(shelf: Shelf, change: DraftChange): boolean {
  try {
    localStorage.setItem(prefixOf(shelf) + writerOf(change), JSON.stringify(change))
    return true
  } catch {
    return false
  }
}

/** What has not reached this shelf yet, from any tab. The oldest first. */
export function waitingFor(shelf: Shelf): DraftChange[] {
  try {
    const held = Object.entries<string>(localStorage).filter(([key]) => key.startsWith(prefixOf(shelf)))
    return held.map(([, text]) => JSON.parse(text)).sort((a, b) => a.draft.changed - b.draft.changed)
  } catch {
    return []
  }
}

/**
 * Saves a change, and returns the id of its draft. If somebody else has saved that draft meanwhile, the change becomes
 * a copy. The copy's id follows from the writer, so that a second delivery makes no second copy.
 */
export async function deliver(shelf: Shelf, change: DraftChange): Promise<string> {
  const { draft } = change
  if ((await shelf.save(change)) === "conflict")
    return deliver(shelf, { ...change, draft: { ...draft, id: hashOf([draft.id, writerOf(change)]) } })
  if (waitingFor(shelf).some((held) => held.draft.revision === draft.revision))
    localStorage.removeItem(prefixOf(shelf) + writerOf(change))
  return draft.id
}

/** Delivers what earlier pages left. What the shelf still refuses stays, and is returned. */
export async function deliverAll(shelf: Shelf): Promise<DraftChange[]> {
  for (const change of waitingFor(shelf)) await deliver(shelf, change).catch(() => {})
  return waitingFor(shelf)
}
