import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { basename, dirname, join, resolve } from "node:path"
import { withArt } from "../../builder/prepare"
import { asProject, EDITOR_FILES, nameFrom, randomId, renamed } from "../../builder/project"
import type { GameInfo } from "../../sim/core/build"
import { writing } from "../../sim/terminal/files"
import { readGameFolder, writeBack } from "../build/folders"
import { buildFirmware } from "../build/index"
import { writeLibrary } from "../build/toolchain"
import { readBuilt } from "../load-build"
import { DIST, ROOT, withSlashes } from "../paths"

const TEST_FILE = "test/game.test.ts"

export async function newProject(path: string, starter: string): Promise<void> {
  const folder = resolve(path)
  const name = nameFrom(basename(folder))
  if (!existsSync(join(DIST, "built-in.json"))) await buildFirmware()
  const twin = readBuilt<GameInfo[]>("games.json", DIST).find((game) => game.name === name)
  if (twin) throw new Error(`That is too like the built-in ${twin.name}. Choose another name.`)
  const from = join(ROOT, "starters", starter)
  const files = renamed({ ...readGameFolder(from), [TEST_FILE]: readFileSync(join(from, TEST_FILE)) }, name, randomId())
  const editor = Object.fromEntries(EDITOR_FILES.map((file) => [file, readFileSync(join(ROOT, file))]))
  writing(path, () => {
    if (existsSync(folder) && readdirSync(folder).length) throw new Error("it is there already, and not empty")
    for (const [file, bytes] of Object.entries(asProject({ ...files, ...editor }, name, withSlashes(ROOT)))) {
      mkdirSync(dirname(join(folder, file)), { recursive: true })
      writeFileSync(join(folder, file), bytes)
    }
  })
  // So that an editor finds all that the game imports, even before its first build.
  writeBack(folder, withArt(files, []).written)
  writeLibrary(join(folder, ".devicescript"))
  console.log(
    `${name} is ready. To play it:\n\n  cd ${/\s/.test(path) ? `"${path}"` : path}\n  npm install\n  npm run web`,
  )
}
