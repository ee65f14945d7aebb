import { readdirSync, readFileSync } from "node:fs"
import { createRequire } from "node:module"
import { join } from "node:path"
import { Compiler, type Texts } from "../../builder/compiler"
import type { Toolchain } from "../../builder/prepare"
import { loadRuntime } from "../load-build"
import { DIST, ROOT, withSlashes } from "../paths"
import { writeIfChanged } from "./folders"

let compiler: Compiler | undefined

/** One for each process, since a second run is several times quicker than the first. */
export function loadCompiler(): Compiler {
  compiler ??= new Compiler(createRequire(import.meta.url)(join(DIST, "compiler.cjs")))
  return compiler
}

/** The firmware's code, as it is now. */
export function readSources(root = ROOT): Texts {
  const names = readdirSync(join(root, "src"), { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".ts"),
  )
  return Object.fromEntries(
    names.sort().map((name) => [`src/${withSlashes(name)}`, readFileSync(join(root, "src", name), "utf8")]),
  )
}

export const loadToolchain = (root = ROOT): Toolchain => ({
  compiler: loadCompiler(),
  runtime: loadRuntime(),
  sources: readSources(root),
})

/** Puts DeviceScript's own packages into a folder's node_modules, for editors, debuggers and the type checker. */
export function writeLibrary(folder: string): void {
  for (const [path, text] of Object.entries(loadCompiler().library)) writeIfChanged(join(folder, path), text)
}
