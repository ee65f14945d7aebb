import { createHash } from "node:crypto"
import { setTimeout as sleep } from "node:timers/promises"
import type { Hub } from "../cluster/hub"

/** Longer than any form takes, and than the gap in a double click. */
const REMEMBERED_MS = 15_000
const LOOK_MS = 20

/** What a browser is told when its form has been carried out. */
export interface Answer {
  location: string
  cookies: string[]
}

/**
 * A double click sends a form twice, and the browser hears only the second answer. So the work is done for the first,
 * and the second gets the same answer, from any instance.
 */
export class Repeats {
  constructor(private readonly hub: Hub) {}

  /** `request` must hold a random mark, so that only its sender can repeat it. Work that fails may be tried again. */
  async once(request: string, work: () => Promise<Answer>): Promise<Answer> {
    const { hub } = this
    const key = `form:${createHash("sha256").update(request).digest("hex")}`
    while (!(await hub.put(key, "taken", REMEMBERED_MS))) {
      const given = await hub.get(`${key}:answer`)
      if (given) return JSON.parse(given)
      await sleep(LOOK_MS)
    }
    try {
      const answer = await work()
      await hub.put(`${key}:answer`, JSON.stringify(answer), REMEMBERED_MS)
      return answer
    } catch (error) {
      await hub.remove(key)
      throw error
    }
  }
}
