import { createHash } from "node:crypto"
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs"
import { basename, join, relative } from "node:path"

/** Not worth a look in a folder of sources: packages, hidden files and tests. */
export const NO_SOURCE = /^(\.|node_modules$|test$|site$|package(-lock)?\.json$)/

/** What the build itself writes into a game's folder must not bring on another build. */
const GENERATED = { name: /^(pictures|maps|saved)\.ts$/, heading: "// The build writes this" }

export interface Step {
  name: string
  /** Files and folders. */
  inputs: string[]
  /** Of those, the ones that count. */
  only?: RegExp
  /** Where its outputs go. */
  folder: string
  outputs: string[]
}

function filesIn(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats?.isDirectory()) return stats ? [path] : []
  return readdirSync(path)
    .sort()
    .flatMap((name) => (NO_SOURCE.test(name) ? [] : filesIn(join(path, name))))
}

function fingerprint({ inputs, only = /./ }: Step): string {
  const hash = createHash("sha256")
  for (const input of inputs) {
    for (const file of filesIn(input).filter((each) => only.test(each))) {
      const bytes = readFileSync(file)
      const isGenerated = GENERATED.name.test(basename(file)) && bytes.indexOf(GENERATED.heading) === 0
      if (!isGenerated) hash.update(`${relative(input, file)}\0${bytes.length}\0`).update(bytes)
    }
  }
  return hash.digest("hex")
}

/** Runs a step of the build, unless its outputs are there and its inputs are those that it last succeeded with. */
export async function whenChanged(step: Step, run: () => Promise<void> | void): Promise<void> {
  const { name, folder, outputs } = step
  const record = join(folder, `.${name.replaceAll(" ", "-")}.inputs`)
  const current = fingerprint(step)
  const isWhole = [record, ...outputs.map((output) => join(folder, output))].every((path) => existsSync(path))
  if (isWhole && readFileSync(record, "utf8") === current) return
  mkdirSync(folder, { recursive: true })
  // A step that fails half way may already have replaced its output.
  rmSync(record, { force: true })
  await run()
  writeFileSync(record, current)
}
