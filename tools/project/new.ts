import { randomInt } from "node:crypto"
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { basename, join, resolve } from "node:path"
import { writing } from "../../sim/terminal/files"
import { buildFirmware } from "../build/index"
import { withSlashes } from "../build/tree"
import { loadBuild } from "../load-build"
import { ROOT } from "../paths"

const TEMPLATE = join(ROOT, "template")
const MAX_ID = 8
const MAX_NAME = 16
const SCRIPTS = {
  start: "play",
  web: "web",
  test: "test",
  build: "build",
  debug: "debug",
  flash: "flash",
  serve: "serve",
}
/** An editor finds DeviceScript's packages where the build has put them. */
const TSCONFIG = {
  compilerOptions: {
    ...JSON.parse(readFileSync(join(ROOT, "src/tsconfig.json"), "utf8")).compilerOptions,
    preserveSymlinks: true,
    skipLibCheck: true,
    baseUrl: ".",
    paths: { "@devicescript/*": [".devicescript/node_modules/@devicescript/*"] },
  },
  exclude: ["test", "migrations.ts", "site"],
  include: [
    "**/*.ts",
    ".devicescript/node_modules/@devicescript/core/src/*.ts",
    "node_modules/snake-handheld/src/iterators.d.ts",
  ],
}
const TEST_TSCONFIG = {
  compilerOptions: {
    target: "es2022",
    module: "preserve",
    moduleResolution: "bundler",
    types: [],
    noEmit: true,
    noCheck: true,
  },
}

/** What the handheld calls a game that lies in this folder. */
function namesFor(folder: string): { name: string; id: string } {
  const words = basename(folder)
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .match(/[a-z\d]+/gi)
  if (!words) throw new Error("A game's name needs letters from a to z, which are all that the handheld can show.")
  const name = words.map((word) => word[0].toUpperCase() + word.slice(1)).join(" ")
  if (name.length > MAX_NAME) throw new Error(`"${name}" has over ${MAX_NAME} letters, and would not fit the menu.`)
  // By chance, since two games with one id would share their saves.
  const id = Array.from({ length: MAX_ID }, () => randomInt(36).toString(36)).join("")
  const twin = loadBuild().games.find((game) => game.name === name)
  if (twin) throw new Error(`That is too like the built-in ${twin.name}. Choose another name.`)
  return { name, id }
}

export async function newProject(path: string): Promise<void> {
  const folder = resolve(path)
  if (!existsSync(join(ROOT, "dist/games.cjs"))) await buildFirmware()
  const { name, id } = namesFor(folder)
  writing(path, () => {
    if (existsSync(folder) && readdirSync(folder).length) throw new Error("it is there already, and not empty")
    const write = (file: string, text: string): void => writeFileSync(join(folder, file), text)
    const writeJson = (file: string, value: object): void => write(file, `${JSON.stringify(value, undefined, 2)}\n`)
    cpSync(TEMPLATE, folder, { recursive: true, filter: (file) => !/(pictures\.ts|saved-layouts\.json)$/.test(file) })
    for (const file of ["launch.json", "tasks.json"]) cpSync(join(ROOT, ".vscode", file), join(folder, ".vscode", file))
    for (const file of ["index.ts", "test/game.test.ts", "README.md"]) {
      write(file, readFileSync(join(folder, file), "utf8").replaceAll("Comet", name).replace('"comet"', `"${id}"`))
    }
    write(".gitignore", "node_modules\n.devicescript\nsite\n")
    writeJson("package.json", {
      name: name.toLowerCase().replaceAll(" ", "-"),
      private: true,
      type: "module",
      scripts: Object.fromEntries(
        Object.entries(SCRIPTS).map(([script, command]) => [script, `snake-handheld ${command}`]),
      ),
      dependencies: { "snake-handheld": `file:${withSlashes(ROOT)}` },
    })
    writeJson("tsconfig.json", TSCONFIG)
    writeJson("test/tsconfig.json", TEST_TSCONFIG)
  })
  // So that an editor finds all that the game imports, even before its first build.
  ;(await import("../build/pictures")).writePictures(folder)
  ;(await import("../build/compiler")).writeLibrary(join(folder, ".devicescript"))
  console.log(
    `${name} is ready. To play it:\n\n  cd ${/\s/.test(path) ? `"${path}"` : path}\n  npm install\n  npm run web`,
  )
}
