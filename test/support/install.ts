import { execFile } from "node:child_process"
import { readdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { promisify } from "node:util"
import { scratch } from "./cli"
import { copyOfProject } from "./project"

export const npm = (args, cwd) => promisify(execFile)("npm", args, { cwd })

/** The package, from its tarball. */
export async function install() {
  const folder = scratch()
  await npm(["pack", "--ignore-scripts", "--pack-destination", folder], copyOfProject())
  const [tarball] = readdirSync(folder)
  writeFileSync(join(folder, "package.json"), "{}")
  await npm(["install", "--prefer-offline", "--no-audit", `./${tarball}`], folder)
  const modules = join(folder, "node_modules")
  return { folder, modules, bin: join(modules, ".bin/snake-handheld") }
}
