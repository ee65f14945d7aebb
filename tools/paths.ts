import { existsSync, readFileSync } from "node:fs"
import { createRequire } from "node:module"
import { dirname, join, sep } from "node:path"
import { fileURLToPath } from "node:url"

/** The checkout or the installed package: this file, and the bundle that it goes into, lie one level down. */
export const ROOT = join(dirname(fileURLToPath(import.meta.url)), "..")
export const DIST = join(ROOT, "dist")
/** An installed package comes built, and is never written to. */
export const IS_CHECKOUT = existsSync(join(ROOT, "tools/checkout.ts"))
export const BOARDS = join(ROOT, "boards")

/** The addresses in sim/core, and the patches of the runtime and the compiler, belong to this version. */
const CLI_VERSION = "2.16.4"

export function devicescriptFile(path: string): string {
  return createRequire(import.meta.url).resolve(`@devicescript/cli/${path}`)
}

/** The one file of DeviceScript's CLI, which holds its compiler, its runtime and its debug adapter. */
export function pinnedCli(): string {
  const { version } = JSON.parse(readFileSync(devicescriptFile("package.json"), "utf8"))
  if (version !== CLI_VERSION)
    throw new Error(`This needs @devicescript/cli ${CLI_VERSION}, not ${version}. Run npm ci.`)
  return devicescriptFile("built/devicescript-cli.cjs")
}

export const withSlashes = (path: string): string => path.replaceAll(sep, "/")
