import { exports } from "../package.json"
import type { Code } from "./code"
import { KIT, pathOf } from "./compiler"
import type { Problem } from "./problems"

/** What a game may import beside its own files: the firmware's files that the package exports, and the images. */
export const PUBLIC_FILES = [
  ...Object.values(exports).flatMap((path) => (path.startsWith("./src/") ? path.slice(2) : [])),
  "node_modules/@devicescript/graphics/src/index.ts",
]

/** These would reach the runtime or the console without an import. */
const BACK_DOORS = /@devs\w+|\/\/\/\s*<reference/

export function forbiddenImports(code: Code): Problem[] {
  const { ts } = code
  const problems: Problem[] = []
  for (const file of code.files) {
    for (const name of code.importsOf(file)) {
      const path = code.compiler.resolve(name.text, pathOf(file), code.all)
      const isOwn = path ? path.startsWith(code.folder) : name.text.startsWith("./")
      if (isOwn || PUBLIC_FILES.includes(path ?? "")) continue
      const allowed = `its own files, "${KIT}", "@devicescript/graphics", and what the reference lists`
      problems.push(code.problemAt(name, `A game cannot import "${name.text}". It may import ${allowed}.`))
    }
    const door = BACK_DOORS.exec(file.text)
    if (door) problems.push(code.problemAtPlace(file, door.index, `A game cannot use ${door[0]}.`))
  }
  code.visit((node) => {
    if (node.kind === ts.SyntaxKind.DeclareKeyword)
      problems.push(code.problemAt(node, "A game cannot use declare. Import what you need."))
    if (ts.isNamespaceImport(node))
      problems.push(code.problemAt(node, "DeviceScript has no import * as. Name what you need: import { this, that }."))
  })
  return problems
}
