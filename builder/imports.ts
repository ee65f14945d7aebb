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

function adviceFor(name: string, exists: boolean): string {
  if (name === "./pictures") return "This game has no pictures yet. Put PNG files into the folder pictures."
  if (name === "./maps") return "This game has no maps yet. Put text files into the folder maps."
  const [, art] = /^(?:\.?\/)?(pictures|maps)\b/.exec(name) ?? []
  if (art) return `Write "./${art}". The build makes that file from the folder ${art}.`
  if (name.startsWith("./") && name.endsWith(".ts")) return "Leave out the .ts at the end of this name."
  if (name.startsWith("./") && !exists) return `There is no file ${name}.ts.`
  const allowed = `its own files, "${KIT}", "@devicescript/graphics", and what the reference lists`
  return `A game cannot import "${name}". It may import ${allowed}.`
}

export function forbiddenImports(code: Code): Problem[] {
  const { ts } = code
  const problems: Problem[] = []
  for (const file of code.files) {
    for (const name of code.importsOf(file)) {
      const path = code.compiler.resolve(name.text, pathOf(file), code.all)
      if (!path?.startsWith(code.folder) && !PUBLIC_FILES.includes(path ?? ""))
        problems.push(code.problemAt(name, adviceFor(name.text, !!path)))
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
