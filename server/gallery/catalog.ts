import { readFile } from "node:fs/promises"
import { join } from "node:path"
import { bytesOf } from "../../builder/files"
import { hashOf } from "../../builder/fingerprint"
import type { PreparedGame } from "../../builder/game"
import { packFiles } from "../../builder/packed-files"
import { formatProblem } from "../../builder/problems"
import { fromJson, type GameInfo, toJson } from "../../sim/core/build"
import type { RankedGame } from "../games"
import type { LogError } from "../log"
import type { Editions } from "../ranked/editions"
import type { Served } from "../served"
import { printable } from "../words"
import type { Filter, Part, Published, Shown } from "./published"
import type { Built, Workshop } from "./workshop"

/** Asking for a game that no longer builds must not keep a worker busy. But the machine may only have been slow. */
const TRY_AGAIN_MS = 10 * 60_000

type Parts = Partial<Record<Part, string>>

/** A game that this server has. */
export interface Listed {
  info: GameInfo
  ranked?: RankedGame
  /** Only of a game that an account has published. */
  published?: Shown
}

interface Fixed extends Listed {
  parts?: Parts
}

/** All of a server's games: the built-in ones, those of `--games`, and those that accounts have published. */
export class Catalog {
  /** The first two kinds, which stay as they were at the start. */
  readonly fixed: Fixed[] = []
  private readonly rebuilding = new Map<string, Promise<unknown>>()

  constructor(
    private readonly published: Published,
    private readonly editions: Editions,
    private readonly workshop: Workshop,
    /** Strangers can publish here, so only what has been approved shows. */
    readonly needsApproval: boolean,
    private readonly logError: LogError,
  ) {}

  private async add(info: GameInfo, parts: Parts | undefined): Promise<void> {
    this.fixed.push({ info, ranked: info.ranked && (await this.editions.open(info)), parts })
  }

  /** A folder that does not build is named in the log, and left out. */
  async load({ dist, games, folders = [] }: Served): Promise<void> {
    const builtIn = await readBuiltIn(dist)
    for (const info of games) await this.add(info, builtIn[info.id])
    const sources = folders.map(({ files }) => packFiles(files))
    const build = (at: number, id?: string) =>
      this.workshop.build(sources[at], { id, folder: folders[at].name, shownAs: folders[at].shownAs })
    for (const [at, first] of (await Promise.all(folders.map((_, at) => build(at)))).entries()) {
      const { name, shownAs } = folders[at]
      const isTwin = this.fixed.some(({ info }) => info.id === first.made?.info.id)
      const { made, problems } = isTwin ? await build(at, hashOf([name, first.made?.info.id]).slice(0, 8)) : first
      if (!made) this.logError(`${shownAs || name} is left out:\n${problems.map(formatProblem).join("\n")}`)
      else if (this.fixed.some(({ info }) => info.id === made.info.id))
        this.logError(`${shownAs || name} is left out: another folder has its name and its id.`)
      else await this.add(made.info, { ...made, source: sources[at] })
    }
  }

  private listed(published: Shown): Listed {
    const info: GameInfo = JSON.parse(published.info)
    return { info, published, ranked: { ...info, tables: published.tables } as RankedGame }
  }

  /** With its key to `preview` it, a version that has not been approved. */
  async find(id: string, preview?: string): Promise<Listed | undefined> {
    const fixed = this.fixed.find(({ info }) => info.id === id)
    if (fixed || !/^\w+$/.test(id + (preview ?? ""))) return fixed
    const published = await this.published.find(id, { isApproved: this.needsApproval }, preview)
    return published && this.listed(published)
  }

  /** Of the published games. */
  async list(filter: Omit<Filter, "isApproved">, count: number, skip = 0): Promise<Listed[]> {
    const rows = await this.published.list({ ...filter, isApproved: this.needsApproval }, count, skip)
    return rows.map((row) => this.listed(row))
  }

  /** Undefined if it has none, has just been replaced, or no longer builds. */
  async partOf({ info, published }: Listed, part: Part): Promise<string | undefined> {
    if (!published) return this.fixed.find((game) => game.info.id === info.id)?.parts?.[part]
    const isStale = published.builder !== this.workshop.release && ["prepared", "firmware"].includes(part)
    if (isStale && !(await this.rebuildOnce(published))) return undefined
    return this.published.partOf(info.id, published.number, part)
  }

  private rebuildOnce(game: Shown): Promise<unknown> {
    const key = `${game.id} ${game.number}`
    const forget = (): boolean => this.rebuilding.delete(key)
    const known = this.rebuilding.get(key)
    if (known) return known
    const rebuilt = this.rebuild(game)
    this.rebuilding.set(key, rebuilt)
    rebuilt.then((isBuilt) => (isBuilt ? forget() : setTimeout(forget, TRY_AGAIN_MS).unref()), forget)
    return rebuilt
  }

  /** After an upgrade. It keeps its tables. */
  private async rebuild({ id, number, tables }: Shown): Promise<boolean> {
    const source = await this.published.partOf(id, number, "source")
    if (!source) return false
    const { made, problems } = await this.workshop.build(source, { id, isRanked: true })
    if (!made) this.logError(`The game ${id} no longer builds:\n${problems.map(formatProblem).join("\n")}`)
    else await this.published.replaceBuild(id, number, await this.rowOf(made, tables))
    return !!made
  }

  /** What the database keeps of a build. */
  async rowOf({ info, ...parts }: Built, sameTables?: string) {
    const { tables } = await this.editions.open(info, sameTables)
    return { ...parts, name: printable(info.name), info: JSON.stringify(info), tables, builder: this.workshop.release }
  }
}

/** By their ids. They are read once, since a later build of the package must not change what a server hands out. */
async function readBuiltIn(dist: string): Promise<Record<string, Parts | undefined>> {
  const read = async <T>(name: string): Promise<T> => fromJson(await readFile(join(dist, name), "utf8"))
  const pictures = await read<Record<string, string>>("pictures.json")
  const partsOf = (game: PreparedGame): Parts => ({
    picture: pictures[game.info.id],
    prepared: toJson(game),
    source: packFiles(Object.fromEntries(Object.entries(game.texts).map(([path, text]) => [path, bytesOf(text)]))),
  })
  return Object.fromEntries((await read<PreparedGame[]>("built-in.json")).map((game) => [game.info.id, partsOf(game)]))
}
