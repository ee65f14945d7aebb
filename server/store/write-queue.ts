import type { Cancel, Clock } from "../clock"
import type { LogError } from "../log"

const AGAIN_MS = 2000
/** After so many tries the players are told that their result is not saved yet. */
const TRIES_AWAITED = 4

type Write = () => Promise<void>

/** Stores results, and goes on trying for as long as the database fails. Each write must be safe to repeat. */
export class WriteQueue {
  private readonly underWay = new Set<Promise<void>>()
  private readonly waiting = new Map<Write, Cancel>()
  private isStopping = false

  constructor(
    private readonly clock: Clock,
    private readonly logError: LogError,
  ) {}

  /** Tells true once it is stored, and before that false if it takes too long to wait for. */
  store(write: Write, tell: (isStored: boolean) => void): void {
    this.attempt(write, 1, tell)
  }

  /** Gives each that is left one more try. */
  async stop(): Promise<void> {
    this.isStopping = true
    await Promise.all(this.underWay)
    for (const cancel of this.waiting.values()) cancel()
    await Promise.all([...this.waiting.keys()].map((write) => write().catch(this.logError)))
  }

  private attempt(write: Write, count: number, tell: (isStored: boolean) => void): void {
    if (this.isStopping && count > 1) return
    this.waiting.delete(write)
    const onFailure = (error: unknown): void => {
      if (count <= TRIES_AWAITED) this.logError(error)
      if (count === TRIES_AWAITED) tell(false)
      this.waiting.set(
        write,
        this.clock.after(AGAIN_MS, () => this.attempt(write, count + 1, tell)),
      )
    }
    const attempt = write()
      .then(() => tell(true), onFailure)
      .finally(() => this.underWay.delete(attempt))
    this.underWay.add(attempt)
  }
}
