import { cpSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { ROOT } from "../../tools/paths"
import { scratch } from "./cli"

const FOLDERS = [".vscode", "bin", "boards", "dist", "docs", "server", "sim", "src", "template", "tools"]
const PARTS = [
  ...FOLDERS,
  "devsconfig.json",
  "package.json",
  "tsconfig.json",
  "LICENSE",
  "NOTICE",
  "README.md",
  "CHANGELOG.md",
]

/** A built checkout that a test may edit. */
export function copyOfProject() {
  const folder = scratch()
  for (const part of PARTS) cpSync(join(ROOT, part), join(folder, part), { recursive: true })
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"))
  return folder
}
