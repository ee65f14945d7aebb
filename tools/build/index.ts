import { createHash } from "node:crypto"
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { join, relative } from "node:path"
import { readBoards } from "../boards"
import { DIST, ROOT } from "../paths"
import { compile } from "./firmware"

function fingerprint(inputs: string[]): string {
  const hash = createHash("sha256")
  for (const input of inputs) {
    const path = join(ROOT, input)
    const files = input.endsWith("/")
      ? readdirSync(path, { recursive: true, withFileTypes: true })
          .filter((entry) => entry.isFile())
          .map((entry) => join(entry.parentPath, entry.name))
      : [path]
    for (const file of files.sort()) hash.update(relative(ROOT, file)).update(readFileSync(file))
  }
  return hash.digest("hex")
}

/** Runs a step of the build, unless its inputs are those that it last succeeded with. */
async function whenChanged(name: string, inputs: string[], step: () => Promise<void>): Promise<void> {
  const stamp = join(DIST, `.${name.replace(" ", "-")}.stamp`)
  const current = fingerprint([...inputs, "package.json", "tools/build/"])
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === current) return
  console.error(`Building the ${name}...`)
  mkdirSync(DIST, { recursive: true })
  // A step that fails half way may already have replaced its output.
  rmSync(stamp, { force: true })
  await step()
  writeFileSync(stamp, current)
}

/** Brings the runtime and the firmware in dist/ up to date. */
export async function buildFirmware(): Promise<void> {
  await Promise.all([
    whenChanged("firmware", ["src/", "boards/"], async () => {
      readBoards()
      const { bytecode, symbols } = await compile(ROOT)
      writeFileSync(join(DIST, "firmware.devs"), bytecode)
      writeFileSync(join(DIST, "symbols.json"), JSON.stringify(symbols))
    }),
    whenChanged("runtime", [], async () => {
      // Loading binaryen takes a second, which an up-to-date start must not pay.
      const { buildRuntime } = await import("./runtime")
      writeFileSync(join(DIST, "runtime.wasm"), buildRuntime())
    }),
  ])
}

export async function buildWeb(): Promise<void> {
  await buildFirmware()
  await whenChanged("web page", ["src/", "sim/", "dist/firmware.devs", "NOTICE"], async () =>
    (await import("./bundles")).bundleWeb(),
  )
}

export async function buildPackage(): Promise<void> {
  await buildWeb()
  await (await import("./bundles")).bundleCli()
}
