import { text } from "node:stream/consumers"
import { confirm, password, select } from "@inquirer/prompts"
import { mergeImported } from "../../sim/core/merge"
import type { Saves } from "../../sim/core/saves"
import { formatSaves, MAX_SAVES_BYTES, parseSaves, prepareExport } from "../../sim/core/saves-text"
import { replaceFile } from "../../sim/terminal/files"
import { checkOutput, readSavesFile, writeSavesFile } from "../../sim/terminal/saves-file"
import { type ArchId, CHIPS } from "../boards/chips"
import { configOf } from "../boards/config"
import { findBoard, knownBoards, readInput } from "../boards/files"
import type { Board } from "../boards/schema"
import { loadBuild } from "../load-build"
import { backupFile } from "./backup-file"
import { withoutRevisionLimit } from "./esp-image"
import { connect } from "./esptool"
import { factoryImage, hex } from "./image"
import { install, pinsQuestion, readContents } from "./install"
import { checkNetwork, type NetworkChange, withNetwork } from "./network"
import { findPort } from "./port"
import { findRuntime } from "./runtime-file"

// What the commands `flash`, `image`, `export` and `import` do.

interface PortOptions {
  port?: string
  esptool?: string
}

interface ImageOptions {
  board?: string
  runtime?: string
  anyRevision?: boolean
}

interface FlashOptions extends PortOptions, ImageOptions {
  /** False for `--no-network`. */
  network?: string | false
  server?: string
  import?: string
}

async function askForBoard(archId?: ArchId): Promise<Board> {
  const boards = Object.entries(knownBoards()).filter(([, board]) => board.archId === (archId ?? board.archId))
  const advice = `Give --board one of ${boards.map(([id]) => id).join(", ")}, or a file that "snake-handheld board" writes.`
  if (!process.stdin.isTTY) throw new Error(`Which board is it? ${advice}`)
  const choices = [...boards.map(([, value]) => ({ name: value.devName, value })), { name: "Another", value: null }]
  const board = await select<Board | null>({ message: "Which board is it?", choices })
  if (!board) throw new Error(advice)
  return board
}

async function networkChange({ network, server }: FlashOptions): Promise<NetworkChange> {
  const change: NetworkChange = { server, off: network === false }
  if (typeof network === "string") {
    const secret = process.stdin.isTTY
      ? await password({ message: `Password of ${network} (Enter for none, or to keep the one that it has)` })
      : (await text(process.stdin)).split(/\r?\n/)[0]
    Object.assign(change, { name: network, password: secret || undefined, isOpenIfNew: true })
  }
  checkNetwork(change)
  return change
}

/** The file's saves, added to `stored`. */
function readImport(file: string, stored: Saves = {}): Saves {
  const bytes = readInput(file, MAX_SAVES_BYTES)
  try {
    return mergeImported(loadBuild().games, stored, parseSaves(bytes))
  } catch (error) {
    throw new Error(`Cannot import ${file}: ${(error as Error).message}. Nothing was changed.`)
  }
}

export async function flash(options: FlashOptions): Promise<void> {
  const board = options.board === undefined ? undefined : findBoard(options.board)
  const imported = options.import === undefined ? undefined : readImport(options.import)
  const port = await findPort(options.port)
  const runtime = board && (await findRuntime(board.archId, options.runtime))
  const network = await networkChange(options)
  await install(await connect(port, options.esptool), {
    build: loadBuild(),
    board,
    askForBoard,
    // A script has said what it wants with --board, and cannot be asked.
    mayChangePins: async (known, wanted) =>
      !process.stdin.isTTY || confirm({ message: pinsQuestion(known, wanted), default: false }),
    runtime: async (archId) => runtime ?? findRuntime(archId, options.runtime),
    backup: backupFile,
    network,
    imported,
    anyRevision: { isAsked: Boolean(options.anyRevision), how: "add --any-revision" },
    tell: console.log,
  })
}

export async function writeImage(options: ImageOptions & { out: string }): Promise<void> {
  const { out } = options
  checkOutput(out, { "the runtime": options.runtime, "the board file": options.board })
  const board = options.board === undefined ? await askForBoard() : findBoard(options.board)
  const build = loadBuild()
  const runtime = await findRuntime(board.archId, options.runtime)
  const contents = withNetwork({ config: configOf(board), saves: {}, settings: {} }, {})
  replaceFile(out, factoryImage(build, options.anyRevision ? withoutRevisionLimit(runtime) : runtime, contents))
  const command = `esptool --chip ${board.archId} write-flash ${hex(CHIPS[board.archId].flashOffset)} ${out}`
  console.log(`Wrote ${out} for the ${board.devName}. It replaces any saves. Write it with:\n  ${command}`)
}

async function savesOnBoard({ port, esptool }: PortOptions): Promise<Saves> {
  const connection = await connect(await findPort(port), esptool)
  const { saves } = await readContents(loadBuild(), connection, backupFile(connection.mac).read())
  await connection.release()
  return saves
}

export async function exportSaves(
  file: string,
  options: PortOptions & { saves: string; fromBoard?: boolean },
): Promise<void> {
  checkOutput(file, { "the saves file": options.saves })
  const all = options.fromBoard || options.port ? await savesOnBoard(options) : readSavesFile(options.saves)
  const { saves, remark } = prepareExport(all)
  replaceFile(file, formatSaves(saves))
  console.log(`Wrote the saves to ${file}.`)
  if (remark) console.error(remark)
}

export function importSaves(file: string, options: { saves: string }): void {
  writeSavesFile(options.saves, readImport(file, readSavesFile(options.saves)))
  console.log(`Imported ${file}. The tables have the best scores of both.`)
}
