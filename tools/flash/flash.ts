import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { STORE_BYTES } from "../../sim/core/runtime"
import { holdsProgram, readSaves } from "../../sim/core/store"
import { DATA_FOLDER, readSavesFile, writeSavesFile } from "../../sim/terminal/saves-file"
import { type Board, CHIPS } from "../boards"
import { inScratchFolder } from "../scratch"
import { findEsptool } from "./esptool"
import { boardRuntime, factoryImage, hex, STORE_OFFSET } from "./image"
import { findPort } from "./port"

export interface FlashOptions {
  runtime?: string
  port?: string
  esptool?: string
}

/**
 * Reads the board's saves, and writes one image with the runtime, the firmware and those saves.
 * That needs only the chip's boot loader, so it works alike on blank, used and broken boards.
 */
export async function flash(board: Board, options: FlashOptions): Promise<void> {
  const port = await findPort(options.port)
  const esptool = findEsptool(options.esptool)
  const runtime = await boardRuntime(board, options.runtime)

  await inScratchFolder(async (folder) => {
    console.log(`[1/2] Reading the saves of the ${board.devName} on ${port}`)
    const storeFile = join(folder, "store.bin")
    const output = await esptool.run(
      board.archId,
      port,
      "no-reset",
      "read-flash",
      hex(STORE_OFFSET),
      hex(STORE_BYTES),
      storeFile,
    )
    const store = readFileSync(storeFile)

    // While the board is being written, this file is the only copy of its saves.
    const mac = /MAC:\s+([0-9a-f:]+)/i.exec(output)?.[1].replaceAll(":", "") ?? board.id
    const backup = join(DATA_FOLDER, `flashing-${mac}.json`)
    const saves = existsSync(backup) && !holdsProgram(store) ? readSavesFile(backup) : readSaves(store)
    writeSavesFile(backup, saves)

    console.log(`[2/2] Writing the runtime, the firmware and ${Object.keys(saves).length} saved values`)
    const imageFile = join(folder, "image.bin")
    writeFileSync(imageFile, factoryImage(board, runtime, saves))
    await esptool
      .run(board.archId, port, "hard-reset", "write-flash", hex(CHIPS[board.archId].flashOffset), imageFile)
      .catch((error) => {
        throw new Error(`${error.message} The saves are safe in ${backup}, and the next try puts them back.`)
      })
    rmSync(backup)
  })
  console.log("Done. If the game does not start, unplug the board and plug it in again.")
}
