import { join } from "node:path"
import workerpool from "workerpool"
import type { Progress } from "../../sim/core/runner"
import { createScorer } from "../../src/scorer/scorer"
import type { GameState, Rules } from "../../src/shell/rules"
import type { Clock } from "../clock"

/** The scoring of one round, wherever it runs. One call at a time, and each fails if the game does. */
export interface Scoring {
  /** Makes the round's first state. */
  start(): Promise<unknown>
  take(notes: Uint8Array, elapsedMs: number): Promise<Progress>
  /** For tests: the game's whole state. */
  readState(): Promise<GameState>
  close(): void
}

export function scoreInNode(rules: Rules<GameState>, options: Uint8Array, seed: number): Scoring {
  const scorer = createScorer(rules, Buffer.from(options), seed)
  return {
    start: async () => {},
    async take(notes, elapsedMs) {
      scorer.give(notes as Buffer, elapsedMs)
      while (scorer.step());
      const { verdict, claimed, state } = scorer
      return { verdict, claimed, phase: state.phase, score: state.score }
    },
    readState: async () => scorer.state,
    close: () => {},
  }
}

/** The thread in which games of one's own are scored. Its rounds take turns, a slice of work at a time. */
export class ScoringThread {
  private readonly pool: workerpool.Pool
  private opened = 0

  constructor(
    dist: string,
    private readonly clock: Clock,
  ) {
    this.pool = workerpool.pool(join(dist, "score-worker.js"), { maxWorkers: 1, workerType: "thread" })
  }

  /** `prepared` is a `PreparedGame`, as JSON. */
  open(prepared: string, options: Uint8Array, seed: number): Scoring {
    const round = ++this.opened
    const call = (name: string, ...values: unknown[]) =>
      this.clock.holdFor(Promise.resolve(this.pool.exec(name, [round, ...values])))
    const carryOut = async (name: string, ...values: unknown[]): Promise<Progress> => {
      let progress = await call(name, ...values)
      while (!progress) progress = await call("goOn")
      return progress
    }
    return {
      start: () => carryOut("start", prepared, Uint8Array.from(options), seed),
      take: (notes, elapsedMs) => carryOut("take", Uint8Array.from(notes), elapsedMs),
      readState: () => call("readState"),
      close: () => void call("close").catch(() => {}),
    }
  }

  async stop(): Promise<void> {
    await this.pool.terminate(true)
  }
}
