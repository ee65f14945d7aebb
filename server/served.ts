import type { GameFiles } from "../builder/files"
import type { GameInfo } from "../sim/core/build"

/** What the build and the command line give a server. */
export interface Served {
  /** The package's built files, among them the workers. */
  dist: string
  /** The folder of the built web handheld, and the built-in games that it has. */
  web: string
  games: GameInfo[]
  /** Games of one's own. `shownAs` is the way to the folder, for messages. */
  folders?: { name: string; shownAs: string; files: GameFiles }[]
  /** DeviceScript's runtimes for boards, by the names of their files. One gives undefined if it cannot be had. */
  runtimeFiles?: Record<string, () => Promise<Uint8Array | undefined>>
}
