import type { RateLimiterAbstract } from "rate-limiter-flexible"
import { RateLimiterMemory, RateLimiterRedis } from "rate-limiter-flexible"
import type { Clock } from "../clock"
import type { Quota } from "../limits"
import type { LogError } from "../log"

/** What instances share besides the database. Nothing in it needs to last. */
export interface Hub {
  /** `onGap` is called once listening goes on after a break, in which messages were lost. */
  listen(channels: string[], onMessage: (text: string) => void, onGap: () => void): Promise<void>
  /** False if nobody listens on that channel. */
  publish(channel: string, text: string): Promise<boolean>
  /** False if the key is in use. */
  put(key: string, value: string, ms: number): Promise<boolean>
  get(key: string): Promise<string | undefined>
  remove(key: string): Promise<void>
  limiter(name: string, quota: Quota): RateLimiterAbstract
  close(): Promise<void>
}

/** For a server that is the only one. */
export function loneHub(clock: Clock): Hub {
  const values = new Map<string, { value: string; cancelExpiry(): void }>()
  return {
    listen: async () => {},
    publish: async () => false,
    async put(key, value, ms) {
      if (values.has(key)) return false
      values.set(key, { value, cancelExpiry: clock.after(ms, () => values.delete(key)) })
      return true
    },
    get: async (key) => values.get(key)?.value,
    async remove(key) {
      values.get(key)?.cancelExpiry()
      values.delete(key)
    },
    limiter: (_, [points, duration]) => new RateLimiterMemory({ points, duration }),
    async close() {
      for (const entry of values.values()) entry.cancelExpiry()
    },
  }
}

export async function redisHub(url: string, logError: LogError): Promise<Hub> {
  const { Redis } = await import("ioredis")
  // While Redis is away, calls fail at once rather than pile up.
  const options = { lazyConnect: true, enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: 5000 }
  const redis = new Redis(url, { ...options, autoResubscribe: false })
  const listener = redis.duplicate()
  // Channels are shared by all of a Redis's numbered databases.
  const prefix = `snake-handheld:${redis.options.db}:`
  let trouble: NodeJS.ErrnoException | undefined
  let started = false
  for (const client of [redis, listener]) {
    client.on("ready", () => (trouble = undefined))
    client.on("error", (error) => {
      if (started && !trouble) logError(new Error(`Lost Redis: ${error.message}`))
      trouble = error
    })
  }
  const close = async (): Promise<void> => {
    await redis.quit().catch(() => {})
    for (const client of [redis, listener]) client.disconnect()
  }
  await Promise.all([redis.connect(), listener.connect()]).catch(async (error) => {
    await close()
    throw new Error(`Cannot reach Redis: ${trouble?.message || trouble?.code || error.message}`)
  })
  started = true

  return {
    async listen(channels, onMessage, onGap) {
      const subscribe = () => listener.subscribe(...channels.map((channel) => prefix + channel))
      const resume = (): void => {
        if (redis.status === "ready" && listener.status === "ready") subscribe().then(onGap, logError)
      }
      listener.on("message", (_, text) => onMessage(text))
      for (const client of [redis, listener]) client.on("ready", resume)
      await subscribe()
    },
    publish: async (channel, text) => (await redis.publish(prefix + channel, text)) > 0,
    put: async (key, value, ms) => (await redis.set(prefix + key, value, "PX", ms, "NX")) !== null,
    get: async (key) => (await redis.get(prefix + key)) ?? undefined,
    remove: async (key) => void (await redis.del(prefix + key)),
    limiter: (name, [points, duration]) =>
      new RateLimiterRedis({ storeClient: redis, keyPrefix: prefix + name, points, duration }),
    close,
  }
}
