import { decodeConfig } from "../../sim/core/board-config"
import type { Build } from "../../sim/core/build"
import { mergeImported, mergeWhole } from "../../sim/core/merge"
import type { Saves } from "../../sim/core/saves"
import { readRuntimeSettings, readSaves, SETTINGS_BYTES } from "../../sim/core/store"
import { ARCH_IDS, type ArchId, CHIP_NAMES, CHIPS } from "../boards/chips"
import { boardIn, configOf } from "../boards/config"
import type { Board } from "../boards/schema"
import { CONFIG, type RuntimeImage, STORE, withoutRevisionLimit } from "./esp-image"
import { type Contents, factoryImage, sealIn } from "./image"
import { describeNetwork, type NetworkChange, withNetwork } from "./network"

// Installing and updating, alike for the terminal and the browser. It needs only the chip's own boot
// loader, so it works on blank, used and broken boards.

/** Long transfers at the fast rate fail on some USB bridges. */
export const BAUDS = { fast: 460_800, slow: 115_200 }
export const SLOWING_DOWN = "That failed at 460,800 baud. Trying again at 115,200, which takes a few minutes."

export type Part = typeof CONFIG

/** A chip that waits in its boot loader. */
export interface Connection {
  /** Such as "ESP32-C3". */
  chipName: string
  /** 100 for each major one, plus the minor one. */
  revision?: number
  crystalMHz?: number
  mac: string
  /** The partition with the board's configuration. */
  config: Uint8Array
  read(part: Part): Promise<Uint8Array>
  /** Writes, verifies, and starts the board. */
  write(offset: number, bytes: Uint8Array): Promise<void>
  /** Starts the board as it is. */
  release(): Promise<void>
}

export interface Kept extends Contents {
  /** The board has one of these seals, or none, until someone else writes it. */
  seals?: (string | undefined)[]
}

/** While a board is being written, this is the only copy of what it held. */
export interface Backup {
  /** Where it lies, for the user. */
  place: string
  read(): Kept | undefined
  write(contents: Kept): void
  remove(): void
}

export interface Job {
  build: Build
  /** Without one, the board has to say what it is, or `askForBoard` does. */
  board?: Board
  askForBoard(archId: ArchId): Promise<Board>
  runtime(archId: ArchId): Promise<RuntimeImage>
  backup(mac: string): Backup
  /** Asked if the chip was flashed with other pins than those of `board`. False keeps them. */
  mayChangePins(known: Board, wanted: Board): Promise<boolean>
  network: NetworkChange
  imported?: Saves
  /** Write the runtime even to a chip that is newer than it accepts. `how` tells the user how to ask for that. */
  anyRevision: { isAsked: boolean; how: string }
  tell(line: string): void
}

const SLOW_CRYSTAL_MHZ = 26
const version = (revision: number): string => `v${Math.floor(revision / 100)}.${revision % 100}`

function archOf({ chipName }: Connection, board?: Board): ArchId {
  const archId = ARCH_IDS.find((id) => CHIPS[id].name === chipName)
  if (!archId) throw new Error(`An ${chipName} is not supported; the chip must be ${CHIP_NAMES}.`)
  if (board && board.archId !== archId) {
    throw new Error(
      `This chip is an ${chipName}, but the ${board.devName} has an ${CHIPS[board.archId].name}. Choose another board.`,
    )
  }
  return archId
}

/** What a board holds. If its last writing broke off, that may be anything from all that it held to nothing. */
export async function readContents({ games }: Build, connection: Connection, kept?: Kept): Promise<Contents> {
  // The rest of the store holds only the program.
  const store = new Uint8Array(STORE.bytes).fill(0xff)
  store.set(await connection.read({ offset: STORE.offset, bytes: SETTINGS_BYTES }))
  const found = {
    config: decodeConfig(connection.config) ?? {},
    saves: readSaves(store),
    settings: readRuntimeSettings(store),
  }
  if (!kept) return found
  const seal = sealIn(connection.config)
  const wasWrittenSince = seal !== undefined && !kept.seals?.includes(seal)
  const { config, settings } = wasWrittenSince || !boardIn(kept.config) ? found : kept
  // Whoever wrote it since may have found its saves torn, so those of the backup still fill any gaps.
  return { config, settings, saves: mergeWhole(games, kept.saves, found.saves) }
}

function withImport({ build, imported }: Job, saves: Saves): Saves {
  try {
    return imported ? mergeImported(build.games, saves, imported) : saves
  } catch (error) {
    throw new Error(`Cannot import that file: ${(error as Error).message}`)
  }
}

function fitRuntime(
  runtime: RuntimeImage,
  { chipName, revision }: Connection,
  job: Job,
  mayLift: boolean,
): RuntimeImage {
  if (revision === undefined || (revision >= runtime.lowest && revision <= runtime.highest)) return runtime
  const limits = `This ${chipName} is revision ${version(revision)}, and the runtime takes only ${version(runtime.lowest)} to ${version(runtime.highest)}.`
  if (revision < runtime.lowest) throw new Error(`${limits} Use a newer board.`)
  if (!mayLift) {
    throw new Error(
      `${limits} It was built before this revision, whose ROM differs. Use a board with another chip, or a runtime built with a newer ESP-IDF (5.0.5 for a C3 v1.1). Or ${job.anyRevision.how}: that lifts the limit, and is untried.`,
    )
  }
  job.tell(`${limits} The limit is lifted, which is untried.`)
  return withoutRevisionLimit(runtime)
}

const wiringOf = (board: Board): string =>
  JSON.stringify(
    Object.entries(configOf(board))
      .filter(([key]) => /pin|To$/i.test(key))
      .sort(),
  )

async function settleBoard(job: Job, archId: ArchId, known: Board | undefined): Promise<Board> {
  const { board: wanted } = job
  if (known?.archId !== archId) return wanted ?? job.askForBoard(archId)
  if (wanted && (wiringOf(wanted) === wiringOf(known) || (await job.mayChangePins(known, wanted)))) return wanted
  job.tell(`It was flashed as the ${known.devName}, and keeps those pins.`)
  return known
}

export const pinsQuestion = (known: Board, wanted: Board): string =>
  `This board was flashed as the ${known.devName}. Give it the other pins of the ${wanted.devName}?`

async function prepare(
  connection: Connection,
  job: Job,
  backup: Backup,
): Promise<{ offset: number; image: Uint8Array }> {
  const { build, tell } = job
  const archId = archOf(connection, job.board)
  tell(`[1/2] Reading the saves of the ${connection.chipName}`)
  const old = await readContents(build, connection, backup.read())
  const board = await settleBoard(job, archId, boardIn(old.config))
  const given = await job.runtime(archId)
  const runtime = fitRuntime(given, connection, job, job.anyRevision.isAsked || old.config.anyRevision === 1)
  const config = configOf(board)
  if (old.config.server) config.server = old.config.server
  if (runtime !== given) config.anyRevision = 1
  const saves = withImport(job, old.saves)
  const contents = withNetwork({ config, saves, settings: old.settings }, job.network)

  const { server } = contents.config
  const isSlow = connection.crystalMHz === SLOW_CRYSTAL_MHZ
  if (server && (isSlow || runtime !== given)) {
    throw new Error(
      `This runtime's Wi-Fi cannot work ${isSlow ? "with a 26 MHz crystal" : "on this revision"}. Flash the board without a network.`,
    )
  }
  if (isSlow) tell("The runtime assumes a 40 MHz crystal, and this one has 26: expect two thirds of the speed.")
  const image = factoryImage(build, runtime, contents)
  const offset = CHIPS[archId].flashOffset
  backup.write({ ...contents, seals: [connection.config, image.subarray(CONFIG.offset - offset)].map(sealIn) })
  tell(
    `[2/2] Writing the games for the ${board.devName}, with ${Object.keys(saves).length} saved values${describeNetwork(contents)}`,
  )
  return { offset, image }
}

/** Nothing is written until all has been checked, and what the board held has been copied. */
export async function install(connection: Connection, job: Job): Promise<void> {
  const backup = job.backup(connection.mac)
  const { offset, image } = await prepare(connection, job, backup).catch(async (error) => {
    await connection.release().catch(() => {})
    throw new Error(`${error.message.replace(/\.?$/, ".")} Nothing was written.`)
  })
  await connection.write(offset, image).catch((error) => {
    throw new Error(`${error.message} The saves are safe in ${backup.place}, and the next try puts them back.`)
  })
  backup.remove()
  job.tell("Done. If the game does not start, unplug the board and plug it in again.")
}

/** From esptool's description of a chip, such as "ESP32-C3 (QFN32) (revision v0.4)". */
export function revisionIn(description: string): number | undefined {
  const [, major, minor] = /revision v(\d+)\.(\d+)/.exec(description) ?? []
  return major ? 100 * Number(major) + Number(minor) : undefined
}

export const crystalIn = (report: string): number => Number(/Crystal \D+(\d+) ?MHz/.exec(report)?.[1])
