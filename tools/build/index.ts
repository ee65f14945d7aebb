import { createHash } from "node:crypto"
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import envPaths from "env-paths"
import { version } from "../../package.json"
import { buildFolder, useBuildIn } from "../load-build"
import { DIST, IS_CHECKOUT, ROOT } from "../paths"
import { type BuildOptions, type Choice, choose, foldersOf } from "./choice"
import { type Costs, costTable } from "./costs"
import { whenChanged } from "./up-to-date"

// Brings a build up to date. The builders load slowly, so only when they are needed.

export type { BuildOptions }

const inRoot = (...paths: string[]): string[] => paths.map((path) => join(ROOT, path))
const BUILDERS = inRoot("package.json", "tools/build")
const PAGE_FILES = [
  "index.html",
  "app.js",
  "style.css",
  "flash.html",
  "flash.js",
  "flash.css",
  "manual.html",
  "licences.txt",
]
const FIRMWARE_FILES = ["firmware.devs", "symbols.json", "debug.json", "games.cjs", "costs.json", "web/firmware.js"]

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

async function compileInto(folder: string, choice: Choice): Promise<void> {
  console.error("Building the firmware...")
  const [{ compileFirmware }, { writeLibrary, writeIfChanged }] = [
    await import("./firmware"),
    await import("./compiler"),
  ]
  if (choice.project) writeLibrary(workFolder(choice))
  const { bytecode, symbols, debugInfo, gamesModule, costs } = await compileFirmware(ROOT, choice)
  if (costs.leftOut.length) console.error(`There is no room for ${costs.leftOut.join(", ")}.`)
  writeFileSync(join(folder, "firmware.devs"), bytecode)
  writeFileSync(join(folder, "symbols.json"), JSON.stringify(symbols))
  writeFileSync(join(folder, "debug.json"), JSON.stringify(debugInfo))
  writeFileSync(join(folder, "costs.json"), JSON.stringify(costs))
  writeFileSync(join(folder, "games.cjs"), gamesModule)
  const facts = JSON.stringify({ bytecode: Buffer.from(bytecode).toString("base64"), symbols })
  writeIfChanged(
    join(folder, "web/firmware.js"),
    `var firmware = { ...${facts}, loadGames(exports, Buffer) {\n${gamesModule}} }\n`,
  )
}

/** Pictures are sources, so they are turned into code before anything looks at what has changed. */
async function convertPictures(choice: Choice): Promise<void> {
  const games = join(ROOT, "src/games")
  const builtIn = IS_CHECKOUT ? readdirSync(games).map((name) => join(games, name)) : []
  for (const game of [...builtIn, ...foldersOf(choice)]) {
    if (existsSync(join(game, "pictures"))) (await import("./pictures")).writePictures(game)
  }
}

/** From then on `loadBuild` gives this one. */
export async function buildFirmware(options?: BuildOptions): Promise<void> {
  const choice = choose(options)
  const folder = folderFor(choice)
  if (IS_CHECKOUT) {
    await whenChanged(
      {
        name: "runtime",
        inputs: inRoot("package.json", "tools/build/runtime.ts"),
        folder: DIST,
        outputs: ["runtime.wasm"],
      },
      async () => {
        console.error("Building the runtime...")
        writeFileSync(join(DIST, "runtime.wasm"), (await import("./runtime")).buildRuntime())
      },
    )
    // `npm install` removes these.
    if (!existsSync(join(ROOT, "node_modules/@devicescript/core"))) (await import("./compiler")).writeLibrary(ROOT)
  }
  if (IS_CHECKOUT || folder !== DIST) {
    await convertPictures(choice)
    const inputs = [...BUILDERS, ...inRoot("src"), ...foldersOf(choice)]
    const step = { name: "firmware", inputs, only: /\.(ts|json)$/, folder, outputs: FIRMWARE_FILES }
    await whenChanged(step, () => compileInto(folder, choice))
  }
  useBuildIn(folder)
}

/** The pages are the same for every firmware, which lies beside them. */
export async function buildWeb(options?: BuildOptions): Promise<void> {
  await buildFirmware(options)
  const outputs = PAGE_FILES.map((name) => `web/${name}`)
  if (IS_CHECKOUT) {
    const shared = ["src/console/link", "src/console/saves", "src/shell"]
    const inputs = [...BUILDERS, ...inRoot(...shared, "sim", "boards", "tools/boards", "tools/flash", "docs", "NOTICE")]
    await whenChanged({ name: "web page", inputs, folder: DIST, outputs }, async () => {
      console.error("Building the web page...")
      await (await import("./bundles")).bundleWeb()
    })
  }
  const folder = buildFolder()
  if (folder === DIST) return
  await whenChanged({ name: "web page", inputs: outputs.map((file) => join(DIST, file)), folder, outputs }, () => {
    for (const file of outputs) cpSync(join(DIST, file), join(folder, file))
  })
}

export function describeCosts(): string {
  return costTable(JSON.parse(readFileSync(join(buildFolder(), "costs.json"), "utf8")) as Costs)
}

/** All that the package ships. */
export async function buildPackage(): Promise<void> {
  await buildWeb()
  await (await import("./bundles")).bundleCli()
}
