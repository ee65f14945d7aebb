import { readFileSync } from "node:fs"
import { join, posix, relative, sep } from "node:path"

const OWN_FOLDER = /^src\/games\/own-(\d+)(.*)/
/** How a game in its own folder names the firmware's files. */
export const PACKAGE_PREFIX = "snake-handheld/"
const PACKAGE_IMPORT = /(from\s*["'])snake-handheld\//g

export const withSlashes = (path: string): string => path.replaceAll(sep, "/")

/**
 * The firmware's sources as the compiler sees them: each game's own folder lies beside the built-in games.
 * So all games share one shell, whichever copy of this package their folders depend on, if any.
 */
export class Tree {
  constructor(
    /** Of the checkout or the installed package. */
    readonly root: string,
    readonly folders: string[] = [],
  ) {}

  /** The path in this tree of a real file. */
  inner(real: string): string {
    const holds = (folder: string): boolean => `${real}${sep}`.startsWith(`${folder}${sep}`)
    // A package that is installed in a game's folder is no part of that game.
    const place = holds(join(this.root, "src")) ? -1 : this.folders.findLastIndex(holds)
    if (place < 0) return withSlashes(relative(this.root, real))
    return posix.join(`src/games/own-${place}`, withSlashes(relative(this.folders[place], real)))
  }

  real(inner: string): string {
    const [, place, rest] = OWN_FOLDER.exec(inner) ?? []
    return place ? join(this.folders[Number(place)], rest) : join(this.root, inner)
  }

  /** For messages: a game's own files from the working folder, as an editor looks for them. */
  shown(inner: string): string {
    return OWN_FOLDER.test(inner) ? withSlashes(relative(process.cwd(), this.real(inner))) : inner
  }

  /** Puts the paths in a message right. */
  reword(message: string): string {
    return message.replace(/\/?src\/games\/own-\d+[^\s(:'"]*/g, (inner) => this.shown(inner.replace(/^\//, "")))
  }

  read(inner: string): string {
    const toRoot = "../".repeat(inner.split("/").length - 1)
    return readFileSync(this.real(inner), "utf8").replace(PACKAGE_IMPORT, `$1${toRoot}`)
  }
}
