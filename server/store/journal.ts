import { open } from "node:fs/promises"

/** Flushes SQLite's write-ahead log to the disk, off the main thread. Commits that come during a flush share the next. */
export class Journal {
  private last: Promise<unknown> = Promise.resolve()
  private next?: Promise<void>

  constructor(private readonly file: string) {}

  /** Once it resolves, all that was committed before the call outlasts a power cut. */
  flush(): Promise<void> {
    this.next ??= this.last.then(() => this.flushNow())
    this.last = this.next.catch(() => {})
    return this.next
  }

  private async flushNow(): Promise<void> {
    this.next = undefined
    // Closing a file drops this process's locks on it, but SQLite holds none on this one.
    const handle = await open(this.file, "r+").catch((error) => {
      // The database was closed meanwhile, which flushes all and deletes the log.
      if (error.code !== "ENOENT") throw error
    })
    await handle?.datasync().finally(() => handle.close())
  }
}
