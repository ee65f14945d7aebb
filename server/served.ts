import type { GameFiles } from "../builder/files"
import type { GameInfo } from "../sim/core/build"

/** A game of one's own. */
export interface ServedFolder {
  name: string
  /** The way to the folder, for messages. */
  shownAs: string
  files: GameFiles
}

/** What the build and the command line give a server. */
export interface Served {
  /** The package's built files, among them the workers. */
  dist: string
  /** The folder of the built web handheld, and the built-in games that it has. */
  web: string
  games: GameInfo[]
  folders?: ServedFolder[]
  /** DeviceScript's runtimes for boards, by the names of their files. One gives undefined if it cannot be had. */
  runtimeFiles?: Record<string, () => Promise<Uint8Array | undefined>>
}
