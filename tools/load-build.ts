import { readFileSync } from "node:fs"
import { join } from "node:path"
import type { Build } from "../sim/core/build"
import { DIST } from "./paths"

let loaded: Build | undefined

export function loadBuild(): Build {
  loaded ??= {
    runtime: new WebAssembly.Module(readFileSync(join(DIST, "runtime.wasm"))),
    bytecode: readFileSync(join(DIST, "firmware.devs")),
    symbols: JSON.parse(readFileSync(join(DIST, "symbols.json"), "utf8")),
  }
  return loaded
}
