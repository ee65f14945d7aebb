import { closeSync, openSync } from "node:fs"
import { getSystemErrorMap } from "node:util"

/** Runs `write`, and words its failure for the user. */
export function writing(path: string, write: () => void): void {
  try {
    write()
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException
    throw new Error(`Cannot write ${path}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`)
  }
}

/** Finds out before a long run, not after it. What the file holds stays. */
export function checkWritable(path: string): void {
  writing(path, () => closeSync(openSync(path, "a")))
}
