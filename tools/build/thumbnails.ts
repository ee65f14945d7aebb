import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { toBase64 } from "@exodus/bytes/base64.js"
import { link } from "../../builder/firmware"
import type { PreparedGame } from "../../builder/game"
import { prepare } from "../../builder/prepare"
import { STARTERS } from "../../builder/project"
import { rehearse } from "../../builder/rehearsal"
import { thumbnail } from "../../builder/thumbnail"
import { loadBuiltIn } from "../load-build"
import { DIST, ROOT } from "../paths"
import { readGameFolder } from "./folders"
import { loadToolchain } from "./toolchain"

/** A PNG from real play, in base64: by its id for each built-in game, and by its folder for each starter. */
export function writeThumbnails(): void {
  const tools = loadToolchain()
  const picturesOf = (games: PreparedGame[]): [string, string][] => {
    const firmware = link(tools, games)
    return games.map((game) => [game.info.id, toBase64(thumbnail(rehearse(firmware, game).pixels))])
  }
  const starters = STARTERS.map((id) =>
    prepare(tools, readGameFolder(join(ROOT, "starters", id)), { id: id.slice(0, 8) }),
  )
  const ofStarters = picturesOf(starters).map(([, picture], at) => [STARTERS[at], picture])
  const pictures = Object.fromEntries([...picturesOf(loadBuiltIn().games), ...ofStarters])
  writeFileSync(join(DIST, "pictures.json"), JSON.stringify(pictures))
}
