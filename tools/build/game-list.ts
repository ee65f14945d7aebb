import { existsSync, readFileSync } from "node:fs"
import { createRequire } from "node:module"
import { basename, join, posix } from "node:path"
import { compileFunction } from "node:vm"
import { build, type Plugin } from "esbuild"
import type { Migrations } from "../../src/shell/migration"
import type { GameState, Rules } from "../../src/shell/rules"
import { PACKAGE_PREFIX, type Tree } from "./tree"

export const LIST_FILE = "src/games/index.ts"
/** Where a folder's manifest may lie. */
const MANIFEST_FILES = ["index.ts", "view.ts"]

/** A manifest as Node sees it: its rules and texts work, and its view is a dummy. */
export type Manifest = Record<string, unknown> & { name: string; id: string; version: number; rules: Rules<GameState> }

export interface ListedGame {
  manifest: Manifest
  migrations?: Migrations
  /** Its real folder. */
  folder: string
  /** The file in the tree that exports the manifest, and under which name. */
  file: string
  binding: string
  isBuiltIn: boolean
}

export interface Listing {
  games: ListedGame[]
  /** A CommonJS module that exports each game's `{ module, migrations }` as `found`, in the same order. */
  code: string
}

/** Those that need the runtime. */
export const VIEW_MODULES = /^@devicescript\/|\/shell\/(font|list|pace|screen|sound|sprites|text)$/

/** Any use of it gives it again, so views can load without a runtime. */
const DUMMY = `
const dummy = new Proxy(function () {}, {
  get: (_, key) => (key === Symbol.toPrimitive ? () => 0 : key === Symbol.iterator ? function* () {} : dummy),
  set: () => true,
  apply: () => dummy,
  construct: () => dummy,
})
module.exports = Object.create(dummy)`
const HEX =
  'const hex = ([text]) => Uint8Array.from(text.replace(/\\/\\/.*|\\s/g, "").match(/../g) ?? [], (pair) => parseInt(pair, 16))'

/** Resolves imports as the compiler does, but with a dummy for all that needs the runtime. */
function inTree(tree: Tree): Plugin {
  return {
    name: "in-tree",
    setup(bundler): void {
      bundler.onResolve({ filter: VIEW_MODULES }, () => ({ path: "dummy", namespace: "dummy" }))
      bundler.onLoad({ filter: /./, namespace: "dummy" }, () => ({ contents: DUMMY }))
      bundler.onResolve({ filter: /^(\.|snake-handheld\/)/ }, ({ path, resolveDir }) => {
        const inner = path.startsWith(PACKAGE_PREFIX)
          ? path.slice(PACKAGE_PREFIX.length)
          : posix.join(tree.inner(resolveDir), path)
        const real = [`${inner}.ts`, `${inner}/index.ts`].map((each) => tree.real(each)).find(existsSync)
        return real ? { path: real } : undefined
      })
    },
  }
}

type Place = Pick<ListedGame, "file" | "isBuiltIn"> & { binding?: string }

/** In the order of the list. */
function builtInPlaces(tree: Tree): Place[] {
  const list = readFileSync(tree.real(LIST_FILE), "utf8")
  const imports = [...list.matchAll(/^import {\s*(\w+)\s*} from ["']\.\/([^"']+)/gm)]
  const [, rows = ""] = /games\b[^=]*=\s*\[([^\]]*)]/.exec(list) ?? []
  return (rows.match(/\w+/g) ?? []).map((binding) => {
    const from = imports.find(([, name]) => name === binding)?.[2]
    if (!from) throw new Error(`${LIST_FILE}(1,1): error: import ${binding} from its own folder, as the others are`)
    return {
      file: posix.join("src/games", from.includes("/") ? `${from}.ts` : `${from}/index.ts`),
      binding,
      isBuiltIn: true,
    }
  })
}

function ownPlace(tree: Tree, folder: string): Place {
  const file = MANIFEST_FILES.map((name) => join(folder, name)).find(existsSync)
  if (!file) throw new Error(`${folder} holds no game: it has no index.ts. "snake-handheld new NAME" makes one.`)
  return { file: tree.inner(file), isBuiltIn: false }
}

const isManifest = (value: unknown): boolean => typeof value === "object" && value !== null && "rules" in value

/** The built-in games, and then those of the tree's own folders. */
export async function listGames(tree: Tree): Promise<Listing> {
  const places = [...builtInPlaces(tree), ...tree.folders.map((folder) => ownPlace(tree, folder))]
  const folderOf = ({ file }: Place): string => file.split("/", 3).join("/")
  const rows = places.map((place) => {
    const migrations = `${folderOf(place)}/migrations`
    const required = existsSync(tree.real(`${migrations}.ts`)) ? `require("./${migrations}").migrations` : "undefined"
    return `{ module: require("./${place.file.replace(/\.ts$/, "")}"), migrations: ${required} }`
  })
  const { outputFiles } = await build({
    stdin: { contents: `exports.found = [${rows.join()}]`, resolveDir: tree.root },
    absWorkingDir: tree.root,
    bundle: true,
    write: false,
    format: "cjs",
    logLevel: "silent",
    tsconfigRaw: "{}",
    plugins: [inTree(tree)],
    banner: { js: HEX },
  })
  const code = outputFiles[0].text
  const exported = {} as { found: { module: Record<string, Manifest>; migrations?: Migrations }[] }
  compileFunction(code, ["exports", "require"])(exported, createRequire(import.meta.url))
  const games = places.map((place, at): ListedGame => {
    const { module, migrations } = exported.found[at]
    const binding = place.binding ?? Object.keys(module).find((name) => isManifest(module[name]))
    if (!binding) throw new Error(`${tree.shown(place.file)}(1,1): error: it must export the game's manifest, a Game`)
    return { ...place, binding, manifest: module[binding], migrations, folder: tree.real(folderOf(place)) }
  })
  return { games, code }
}

export function builtInGame(games: ListedGame[], word: string): ListedGame {
  const builtIn = games.filter(({ isBuiltIn }) => isBuiltIn)
  const found = builtIn.find(({ manifest, folder }) => [manifest.id, basename(folder)].includes(word.toLowerCase()))
  if (found) return found
  const ids = builtIn.map(({ manifest }) => manifest.id).join(", ")
  throw new Error(`There is no game "${word}". Built in are: ${ids}. A folder begins with a dot, as in ./${word}.`)
}
