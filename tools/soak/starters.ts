import { join } from "node:path"
import { link } from "../../builder/firmware"
import { prepare } from "../../builder/prepare"
import { STARTERS } from "../../builder/project"
import type { Build } from "../../sim/core/build"
import { readGameFolder } from "../build/folders"
import { loadToolchain } from "../build/toolchain"
import { ROOT } from "../paths"

/** On one handheld, where they share the kit's variables and the heap. */
export function allStarters(): Build {
  const tools = loadToolchain()
  return link(
    tools,
    STARTERS.map((name) => prepare(tools, readGameFolder(join(ROOT, "starters", name)))),
  )
}
