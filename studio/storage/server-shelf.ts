import type { Draft, DraftChange, DraftFacts } from "../../builder/drafts"
import type { Problem } from "../../builder/problems"
import type { Shelf } from "./shelf"

/** A request that hangs must not hold up the saves behind it for ever. */
const PATIENCE_MS = 20_000
const PUBLISHING_MS = 10 * 60_000

export class SignedOut extends Error {}

export interface Publication {
  page: string
  /** It shows to others only once it is approved. */
  isWaiting: boolean
}

/** The games of an account, on the server that sent this page. */
export class ServerShelf implements Shelf {
  readonly place: string

  constructor(
    readonly owner: string,
    name: string,
  ) {
    this.place = `in ${name}'s account`
  }

  /** Undefined if there is no such game. */
  private async call<T>(method: string, path: string, body?: object, ms = PATIENCE_MS): Promise<T> {
    const headers = { "X-Studio-Owner": this.owner, "Content-Type": "application/json" }
    const request = { method, headers, body: JSON.stringify(body), signal: AbortSignal.timeout(ms) }
    const response = await fetch(`/studio/${path}`, request).catch(() => undefined)
    const answer = await response?.json().catch(() => undefined)
    if (!response || answer === undefined) throw new Error("The server does not answer.")
    if (response.ok) return answer
    if (response.status === 404 && method === "GET") return undefined as T
    throw new (response.status === 401 ? SignedOut : Error)(answer.fault)
  }

  list(): Promise<DraftFacts[]> {
    return this.call("GET", "drafts")
  }

  load(id: string): Promise<Draft | undefined> {
    return this.call("GET", `drafts/${encodeURIComponent(id)}`)
  }

  save(change: DraftChange): Promise<"saved" | "conflict"> {
    return this.call("POST", "drafts", change)
  }

  earlierTimes(id: string): Promise<number[]> {
    return this.call("GET", `drafts/${id}/earlier`)
  }

  earlierFiles(id: string, time: number): Promise<string | undefined> {
    return this.call("GET", `drafts/${id}/earlier/${time}`)
  }

  erase(id: string): Promise<void> {
    return this.call("DELETE", `drafts/${id}`)
  }

  /** Its problems, if the server could not build it. */
  publish(id: string): Promise<Problem[]> {
    return this.call("POST", `drafts/${id}/publish`, {}, PUBLISHING_MS)
  }

  /** By the id of the draft. */
  publications(): Promise<Record<string, Publication | undefined>> {
    return this.call("GET", "published")
  }
}
