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

/** How Node ends when its heap is full: by a signal, or on Windows with this code. */
const OUT_OF_MEMORY = /SIGABRT|SIGTRAP|exitCode: `134`/

/** Builds games in other processes, with limits on time and memory. A thread that ran out could abort the server. */
export class Workshop {
  /** It differs between releases, whose builds must not be mixed. */
  readonly release: string
  private readonly pool: workerpool.Pool
  private readonly idle = setTimeout(() => this.pool.stats().activeTasks || this.stop(), IDLE_MS).unref()

  constructor(
    dist: string,
    private readonly limits: Limits,
  ) {
    const sources = createHash("sha256").update(readFileSync(join(dist, "sources.json")))
    this.release = `${version} ${sources.digest("hex").slice(0, 12)}`
    this.pool = workerpool.pool(join(dist, "build-worker.js"), {
      maxWorkers: Math.min(MOST_WORKERS, availableParallelism()),
      workerType: "process",
      forkOpts: { execArgv: [`--max-old-space-size=${limits.buildMegabytes}`] },
      // Keeps the pages that Node prints about a full heap out of the log.
      emitStdStreams: true,
    })
  }

  private async run<T>(name: string, ...values: unknown[]): Promise<Outcome<T>> {
    const { buildMs, buildMegabytes } = this.limits
    const refusal = (message: string): Outcome<T> => ({ problems: [problemIn("index.ts", message)] })
    this.idle.refresh()
    try {
      return await this.pool.exec(name, values).timeout(buildMs)
    } catch (error) {
      const { message } = error as Error
      if (error instanceof workerpool.Promise.TimeoutError)
        return refusal(`Building it takes over ${buildMs / 1000} seconds. If the server was only busy, try again.`)
      if (OUT_OF_MEMORY.test(message)) return refusal(`Building it takes over ${buildMegabytes} MB of memory.`)
      if (message.includes("call stack size")) return refusal("Its code is nested too deeply to be built.")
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
