import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { dirname, join, posix } from "node:path"
import { version } from "../../package.json"
import { type DebugInfo, devicescript } from "../devicescript"
import type { Tree } from "./tree"

/** Node takes this many to optimise the compiler. */
const WARM_RUNS = 2
let runs = 0
let lastRun: (() => unknown) | undefined
let library: { config: object; files: Record<string, string> } | undefined

/** DeviceScript's own packages, which its compiler carries, by their paths from node_modules on. */
function loadLibrary(): NonNullable<typeof library> {
  const { compiler } = devicescript()
  const config =
    library?.config ?? compiler.resolveBuildConfig({ hwInfo: { "@name": "snake-handheld", "@version": version } })
  library ??= { config, files: compiler.preludeFiles(config) }
  return library
}

export function writeIfChanged(path: string, text: string): void {
  if (existsSync(path) && readFileSync(path, "utf8") === text) return
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, text)
}

/** Puts those packages into a folder's node_modules, for editors, debuggers and the type checker. */
export function writeLibrary(folder: string): void {
  for (const [path, text] of Object.entries(loadLibrary().files)) writeIfChanged(join(folder, path), text)
}

/**
 * Compiles src/main.ts in this process, where a second run is several times faster than the first.
 * `replaced` has texts that stand in for files. If it fails, the message has a line for each error.
 */
export function runCompiler(tree: Tree, replaced: Record<string, string> = {}): { binary: Uint8Array; dbg: DebugInfo } {
  const { compiler } = devicescript()
  const { config, files } = loadLibrary()
  runs++
  lastRun = () => runCompiler(tree, replaced)
  const errors: string[] = []
  const innerPath = (path: string): string => posix.resolve("/", path).slice(1)
  const read = (inner: string): string => {
    if (inner.endsWith("package.json") && !(inner in files))
      throw new Error("Only DeviceScript's packages can be imported")
    return replaced[inner] ?? files[inner] ?? tree.read(inner)
  }
  const result = compiler.compileWithHost("src/main.ts", {
    read: (path: string) => read(innerPath(path)),
    resolvePath: (path: string) => posix.resolve("/", path),
    relativePath: innerPath,
    error: (diagnostic: unknown) =>
      errors.push(compiler.formatDiagnostics([diagnostic], true).replace(/^(\.\.)?\//, "")),
    getConfig: () => config,
    getFlags: () => ({}),
    isBasicOutput: () => true,
    write: () => {},
    log: () => {},
    verifyBytecode: () => {},
  })
  if (!result.success) throw new Error(tree.reword(errors.join("\n")))
  return result
}

/** Makes the first save as quick as the later ones. `compile` is needed only if nothing has been compiled yet. */
export async function warmUpCompiler(compile: () => Promise<unknown>): Promise<void> {
  try {
    if (!lastRun) await compile()
    while (runs < WARM_RUNS) lastRun?.()
  } catch {
    // The next build says what is wrong.
  }
}
