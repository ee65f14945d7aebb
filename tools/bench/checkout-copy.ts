import { cpSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { ROOT } from "../paths"

const FOLDERS = [
  ".vscode",
  "bin",
  "boards",
  "builder",
  "dist",
  "docs",
  "server",
  "sim",
  "src",
  "starters",
  "studio",
  "tools",
]
const FILES = ["devsconfig.json", "package.json", "tsconfig.json", "LICENSE", "NOTICE", "README.md", "CHANGELOG.md"]

/** Fills a folder with a built checkout that may be edited. */
export function copyCheckout(folder: string): string {
  for (const part of [...FOLDERS, ...FILES]) cpSync(join(ROOT, part), join(folder, part), { recursive: true })
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"))
  return folder
}
