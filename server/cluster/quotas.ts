import type { RateLimiterAbstract } from "rate-limiter-flexible"
import type { Limits, QuotaName } from "../limits"
import type { Hub } from "./hub"

/** Counts tries across all instances. */
export class Quotas {
  private readonly limiters: Record<string, RateLimiterAbstract> = {}

  constructor(hub: Hub, quotas: Limits["quotas"]) {
    for (const [name, quota] of Object.entries(quotas)) this.limiters[name] = hub.limiter(name, quota)
  }

  /** Counts one try. Returns 0 if it is allowed, or else the seconds until one is. */
  async spend(name: QuotaName, key: string): Promise<number> {
    const limiter = this.limiters[name]
    const { consumedPoints, msBeforeNext } = await limiter.penalty(key)
    return consumedPoints > limiter.points ? Math.max(1, Math.ceil(msBeforeNext / 1000)) : 0
  }

  /** Takes one try back. */
  async refund(name: QuotaName, key: string): Promise<void> {
    await this.limiters[name].reward(key)
  }

  async forgive(name: QuotaName, key: string): Promise<void> {
    await this.limiters[name].delete(key)
  }
}
