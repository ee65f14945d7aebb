import { existsSync, readFileSync } from "node:fs"
import { basename, join } from "node:path"
import type { Served, ServedFolder } from "../server/served"
import { ARCH_IDS, type ArchId } from "./boards/chips"
import { type BuildOptions, choose, foldersOf } from "./build/choice"
import { readGameFolder, shownAs } from "./build/folders"
import { buildWeb, buildWorkers } from "./build/index"
import { runtimeName } from "./flash/image"
import { releasedRuntime } from "./flash/runtime-file"
import { servedBuild } from "./load-build"

function runtimeFiles(folder?: string): Served["runtimeFiles"] {
  if (folder && !ARCH_IDS.some((id) => existsSync(join(folder, runtimeName(id)))))
    throw new Error(`${folder} holds none of the runtimes, such as ${runtimeName("esp32")}.`)
  const read = async (id: ArchId): Promise<Uint8Array> =>
    folder ? readFileSync(join(folder, runtimeName(id))) : (await releasedRuntime(id)).bytes
  return Object.fromEntries(ARCH_IDS.map((id) => [runtimeName(id), () => read(id).catch(() => undefined)]))
}

export const servedFolder = (folder: string): ServedFolder => ({
  name: basename(folder),
  shownAs: shownAs(folder),
  files: readGameFolder(folder),
})

/** Only the built-in games share a firmware. The server builds each folder's game by itself. */
export async function buildForServer(options: BuildOptions & { runtimes?: string }): Promise<Served> {
  const choice = choose(options)
  const named = choice.wanted.flatMap((each) => ("id" in each ? each.id : []))
  const folders = foldersOf(choice).map(servedFolder)
  const runtimes = runtimeFiles(options.runtimes)
  await buildWeb({ online: options.online, games: named.length ? named : "built-in" })
  await buildWorkers()
  const served = servedBuild()
  const games = choice.builtIn === "none" && !named.length ? [] : served.games
  return { ...served, games, folders, runtimeFiles: runtimes }
}
