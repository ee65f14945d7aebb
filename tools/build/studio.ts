import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { gzipSync } from "node:zlib"
import { packFiles } from "../../builder/packed-files"
import { EDITOR_FILES, STARTERS } from "../../builder/project"
import type { StudioData, WorkerData } from "../../studio/data"
import { loadBuiltIn, readBuilt } from "../load-build"
import { DIST, ROOT } from "../paths"
import { bundlePage, licences } from "./bundles"
import { readGameFolder } from "./folders"
import { studioManual } from "./manual"
import { readSources } from "./toolchain"

const TEST_FILE = "test/game.test.ts"
const inWeb = (name: string): string => join(DIST, "web", name)

function studioData(): StudioData {
  const pictures = readBuilt<Record<string, string>>("pictures.json", DIST)
  const starters = STARTERS.map((name) => {
    const folder = join(ROOT, "starters", name)
    const files = packFiles({ ...readGameFolder(folder), [TEST_FILE]: readFileSync(join(folder, TEST_FILE)) })
    return { files, picture: pictures[name] }
  })
  return {
    starters,
    builtIn: loadBuiltIn().games.map(({ info: { id, name } }) => ({ id, name })),
    editorFiles: packFiles(Object.fromEntries(EDITOR_FILES.map((file) => [file, readFileSync(join(ROOT, file))]))),
  }
}

function workerData(): WorkerData {
  return {
    sources: readSources(),
    // Only a game of one's own needs its runner to be linked.
    builtIn: loadBuiltIn().games.map(({ runner: _, ...game }) => game),
    migrations: readFileSync(join(DIST, "migrations.cjs"), "utf8"),
  }
}

export async function bundleStudio(): Promise<void> {
  const page = "studio/studio.html"
  const inputs = await Promise.all([
    bundlePage(
      page,
      [
        { in: "studio/main.ts", out: "studio" },
        { in: "studio/styles/index.css", out: "studio" },
      ],
      { STUDIO_DATA: JSON.stringify(studioData()) },
    ),
    bundlePage(page, [{ in: "studio/worker/main.ts", out: "studio-worker" }], {
      WORKER_DATA: JSON.stringify(workerData()),
    }),
  ])
  // A local file can start a worker only from a text. The compiler is minified already.
  const compiler = `var devicescript = ((module) => {${readFileSync(join(DIST, "compiler.cjs"), "utf8")}\nreturn module.exports})({})\n`
  const worker = compiler + readFileSync(inWeb("studio-worker.js"), "utf8")
  writeFileSync(inWeb("studio-worker.js"), `var studioWorker = ${JSON.stringify(worker)}\n`)
  for (const name of ["studio.js", "studio-worker.js"])
    writeFileSync(inWeb(`${name}.gz`), gzipSync(readFileSync(inWeb(name))))
  writeFileSync(inWeb("studio-licences.txt"), licences([...inputs.flat(), "node_modules/typescript-firmware"]))
  writeFileSync(inWeb("studio-manual.html"), studioManual())
}
