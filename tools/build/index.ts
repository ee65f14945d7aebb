import { createHash } from "node:crypto"
import { cpSync, existsSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import envPaths from "env-paths"
import { costTable } from "../../builder/costs"
import { formatProblem, type Problem } from "../../builder/problems"
import { version } from "../../package.json"
import { firmwareScript, toJson } from "../../sim/core/build"
import { buildFolder, readBuilt, useBuildIn } from "../load-build"
import { DIST, IS_CHECKOUT, ROOT } from "../paths"
import { type BuildOptions, type Choice, choose, foldersOf } from "./choice"
import { writeIfChanged } from "./folders"
import { type Step, whenChanged } from "./up-to-date"

// Brings a build up to date. The builders load slowly, so only when they are needed.

export type { BuildOptions }

/** Told where the firmware lies, before its games have been tried. */
type OnLinked = (folder: string) => Promise<void>

const inRoot = (...paths: string[]): string[] => paths.map((path) => join(ROOT, path))
const BUILDER = inRoot("package.json", "tools/build", "builder", "sim/core")
const FIRMWARE_INPUTS = [...BUILDER, ...inRoot("src")]
/** All of the firmware but its games. The handheld's page has none in it, so a save in a game need not wait for it. */
const CONSOLE = ["src/console", "src/hardware", "src/kit", "src/scorer", "src/shell"]
const PAGES = {
  "web page": {
    from: [...CONSOLE, "sim", "boards", "tools/boards", "tools/flash", "docs", "NOTICE"],
    files: ["index.html", "app.js", "style.css", "flash.html", "flash.js", "flash.css", "manual.html", "licences.txt"],
    bundle: async () => (await import("./bundles")).bundleWeb(),
  },
  studio: {
    from: ["src", "sim", "studio", "starters", "docs", ".vscode/launch.json", ".vscode/tasks.json", "NOTICE"],
    files: [
      "studio.html",
      "studio.css",
      "studio.js",
      "studio.js.gz",
      "studio-worker.js",
      "studio-worker.js.gz",
      "studio-licences.txt",
      "studio-manual.html",
    ],
    bundle: async () => (await import("./studio")).bundleStudio(),
  },
}
const FIRMWARE_FILES = [
  "firmware.devs",
  "symbols.json",
  "debug.json",
  "games.json",
  "migrations.cjs",
  "costs.json",
  "warnings.json",
  "web/firmware.js",
]

/** For what is written besides dist/. An installed package is left as it is. */
export function workFolder({ project }: Choice): string {
  if (project || IS_CHECKOUT) return join(project ?? ROOT, ".devicescript")
  return join(envPaths("snake-handheld", { suffix: "" }).cache, version)
}

function folderFor(choice: Choice): string {
  if (choice.builtIn === "all" && choice.online) return DIST
  return join(
    workFolder(choice),
    "builds",
    createHash("sha256").update(JSON.stringify(choice)).digest("hex").slice(0, 12),
  )
}

async function compileInto(folder: string, choice: Choice, onLinked?: OnLinked): Promise<void> {
  console.error("Building the firmware...")
  if (choice.project) (await import("./toolchain")).writeLibrary(workFolder(choice))
  const linked = await (await import("./firmware")).linkFirmware(choice, folder === DIST)
  const { bytecode, symbols, games, debugInfo, costs, migrationsModule } = linked
  const write = (name: string, value: unknown): void => writeFileSync(join(folder, name), toJson(value))
  if (costs.leftOut.length) console.error(`There is no room for ${costs.leftOut.join(", ")}.`)
  writeFileSync(join(folder, "firmware.devs"), bytecode)
  writeFileSync(join(folder, "migrations.cjs"), migrationsModule)
  write("symbols.json", symbols)
  write("games.json", games)
  write("costs.json", costs)
  if (folder === DIST) write("built-in.json", linked.prepared)
  writeIfChanged(join(folder, "web/firmware.js"), firmwareScript(linked, migrationsModule))
  await onLinked?.(folder)
  write("debug.json", debugInfo)
  write("warnings.json", linked.tryOut())
}

/** In a checkout: what an installed package comes with. */
async function buildTools(): Promise<void> {
  const step = (name: string, output: string): Step => ({
    name,
    inputs: inRoot("package.json", `tools/build/${name}.ts`),
    folder: DIST,
    outputs: [output],
  })
  await whenChanged(step("runtime", "runtime.wasm"), async () => {
    console.error("Building the runtime...")
    writeFileSync(join(DIST, "runtime.wasm"), (await import("./runtime")).buildRuntime())
  })
  await whenChanged(step("compiler", "compiler.cjs"), async () => {
    writeFileSync(join(DIST, "compiler.cjs"), (await import("./compiler")).extractCompiler())
  })
  // `npm install` removes these.
  if (!existsSync(join(ROOT, "node_modules/@devicescript/core"))) (await import("./toolchain")).writeLibrary(ROOT)
  await buildInto(DIST, { wanted: [], builtIn: "all", online: true })
}

async function buildInto(folder: string, choice: Choice, onLinked?: OnLinked): Promise<void> {
  const inputs = [...FIRMWARE_INPUTS, ...foldersOf(choice)]
  const outputs = folder === DIST ? [...FIRMWARE_FILES, "built-in.json"] : FIRMWARE_FILES
  const step = { name: "firmware", inputs, only: /\.(ts|json|png|txt)$/i, folder, outputs }
  await whenChanged(step, () => compileInto(folder, choice, onLinked))
}

/** From then on `loadBuild` gives this one. */
export async function buildFirmware(options?: BuildOptions, onLinked?: OnLinked): Promise<void> {
  const choice = choose(options)
  const folder = folderFor(choice)
  if (IS_CHECKOUT) await buildTools()
  if (folder !== DIST) await buildInto(folder, choice, onLinked)
  useBuildIn(folder)
}

/** Compiles as a build would, and keeps nothing but what makes the next one quicker. */
export async function warmUp(options?: BuildOptions): Promise<void> {
  try {
    const choice = choose(options)
    await (await import("./firmware")).linkFirmware(choice, folderFor(choice) === DIST)
  } catch {
    // The next build tells of it.
  }
}

/** What the maker of a game in the last build should know. */
export const describeWarnings = (): string => readBuilt<Problem[]>("warnings.json").map(formatProblem).join("\n")

/** The pages are the same for every firmware, which lies beside them. */
async function buildPage(folder: string, name: keyof typeof PAGES): Promise<void> {
  const outputs = PAGES[name].files.map((file) => `web/${file}`)
  if (IS_CHECKOUT) {
    await whenChanged(
      { name, inputs: [...BUILDER, ...inRoot(...PAGES[name].from)], folder: DIST, outputs },
      async () => {
        console.error(`Building the ${name}...`)
        await PAGES[name].bundle()
      },
    )
  }
  if (folder === DIST) return
  // Those files are large, and an installed package's never change.
  const inputs = IS_CHECKOUT ? [join(DIST, `.${name.replace(" ", "-")}.inputs`)] : inRoot("package.json")
  await whenChanged({ name, inputs, folder, outputs }, () => {
    for (const file of outputs) cpSync(join(DIST, file), join(folder, file))
  })
}

/** In a checkout: of the built-in games and the starters, for lists of games. */
async function buildThumbnails(): Promise<void> {
  const step = { name: "thumbnails", inputs: inRoot("starters", "src/games"), folder: DIST, outputs: ["pictures.json"] }
  if (IS_CHECKOUT) await whenChanged(step, async () => (await import("./thumbnails")).writeThumbnails())
}

/** `onPlayable` is told as soon as there is a page to show, while the games are still to be tried. */
export async function buildHandheld(options?: BuildOptions, onPlayable?: () => Promise<void>): Promise<void> {
  await buildFirmware(options, async (folder) => {
    useBuildIn(folder)
    await buildPage(folder, "web page")
    await onPlayable?.()
  })
  await buildPage(buildFolder(), "web page")
}

/** After a build of the firmware, whose sources and built-in games it holds. */
export async function buildStudio(): Promise<void> {
  await buildThumbnails()
  await buildPage(buildFolder(), "studio")
}

/** All pages. */
export async function buildWeb(options?: BuildOptions): Promise<void> {
  await buildHandheld(options)
  await buildStudio()
}

export function describeCosts(): string {
  return costTable(readBuilt("costs.json"))
}

/** In a checkout: the threads in which a server builds and scores games. */
export async function buildWorkers(): Promise<void> {
  if (!IS_CHECKOUT) return
  const inputs = [...FIRMWARE_INPUTS, ...inRoot("server/gallery", "server/ranked")]
  const outputs = ["build-worker.js", "score-worker.js", "sources.json"]
  await whenChanged({ name: "workers", inputs, folder: DIST, outputs }, async () =>
    (await import("./bundles")).bundleWorkers(),
  )
}

/** All that the package ships. */
export async function buildPackage(): Promise<void> {
  await buildWeb()
  await buildWorkers()
  await (await import("./bundles")).bundleCli()
}
