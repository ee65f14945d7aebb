import { createHash } from "node:crypto"
import { readFileSync } from "node:fs"
import { availableParallelism } from "node:os"
import { join } from "node:path"
import workerpool from "workerpool"
import type { Costs } from "../../builder/costs"
import type { PrepareOptions } from "../../builder/prepare"
import { type Outcome, problemIn } from "../../builder/problems"
import { version } from "../../package.json"
import type { GameInfo } from "../../sim/core/build"
import type { Limits } from "../limits"

/** All that a server needs of a game. */
export interface Built {
  info: GameInfo
  /** From real play: a PNG in base64. */
  picture: string
  /** A `PreparedGame`, as JSON. */
  prepared: string
  /** The firmware.js of a handheld that has this game alone. */
  firmware: string
}

export interface Linked {
  firmware: string
  costs: Costs
}

const MOST_WORKERS = 4
/** A worker holds about 200 MB. */
const IDLE_MS = 20 * 60_000

/** Builds games in threads of their own, each with a limit on its time and its memory. */
export class Workshop {
  /** It differs between releases, whose builds must not be mixed. */
  readonly stamp: string
  private readonly pool: workerpool.Pool
  private readonly idle = setTimeout(() => this.pool.stats().activeTasks || this.stop(), IDLE_MS).unref()

  constructor(
    dist: string,
    private readonly limits: Limits,
  ) {
    const sources = createHash("sha256").update(readFileSync(join(dist, "sources.json")))
    this.stamp = `${version} ${sources.digest("hex").slice(0, 12)}`
    this.pool = workerpool.pool(join(dist, "build-worker.js"), {
      maxWorkers: Math.min(MOST_WORKERS, availableParallelism()),
      workerType: "thread",
      workerThreadOpts: { resourceLimits: { maxOldGenerationSizeMb: limits.buildMegabytes } },
    })
  }

  private async run<T>(name: string, ...values: unknown[]): Promise<Outcome<T>> {
    const { buildMs, buildMegabytes } = this.limits
    const refusal = (message: string): Outcome<T> => ({ problems: [problemIn("index.ts", message)] })
    this.idle.refresh()
    try {
      return await this.pool.exec(name, values).timeout(buildMs)
    } catch (error) {
      const { name, message, code } = error as NodeJS.ErrnoException
      if (error instanceof workerpool.Promise.TimeoutError)
        return refusal(`Building it takes over ${buildMs / 1000} seconds.`)
      if (`${code} ${message}`.includes("OUT_OF_MEMORY") || /memory limit/.test(message))
        return refusal(`Building it takes over ${buildMegabytes} MB of memory.`)
      if (name === "RangeError") return refusal("Its code is nested too deeply to be built.")
      throw error
    }
  }

  /** `source` is from `packFiles`. */
  build(source: string, options: PrepareOptions): Promise<Outcome<Built>> {
    return this.run("build", source, options)
  }

  link(prepared: string[]): Promise<Outcome<Linked>> {
    return this.run("link", prepared)
  }

  /** The next build starts a worker again. */
  async stop(): Promise<void> {
    await this.pool.terminate(true)
  }
}
