import { existsSync } from "node:fs"
import { createRequire } from "node:module"
import { dirname, join } from "node:path"
import { fileURLToPath } from "node:url"

/** The checkout or the installed package: this file, and the bundle that it goes into, lie one level down. */
export const ROOT = join(dirname(fileURLToPath(import.meta.url)), "..")
export const DIST = join(ROOT, "dist")
/** An installed package comes built, and is never written to. */
export const IS_CHECKOUT = existsSync(join(ROOT, "tools/checkout.ts"))
export const BOARDS = join(ROOT, "boards")

export function devicescriptFile(path: string): string {
  return createRequire(import.meta.url).resolve(`@devicescript/cli/${path}`)
}
