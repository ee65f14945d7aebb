import { readFileSync } from "node:fs"
import { transformSync } from "esbuild"
import { pinnedCli } from "../paths"

// DeviceScript's compiler lies inside its CLI's one file. This cuts it out, as a module that needs nothing of Node.

const BEGINS = '"compiler/built/devicescript-compiler.node.cjs"(exports, module2) {'
const ENDS = "\n  }\n});\n"

/** What is replaced, by what. `builder/compiler.ts` is the host that these call. */
const PATCHES: [from: string | RegExp, to: string][] = [
  // The host parses and checks, so that it can keep the files that have not changed.
  ["const ast = buildAST(", "forgetNotes(); const ast = this.host.parse("],
  ["getProgramDiagnostics(this.tree).forEach((d) => this.printDiag(d));", ""],
  ["this.prelude = preludeFiles2(cfg);", "this.prelude = host.globals;"],
  // The compiler notes things on TypeScript's nodes, which must not outlive one run.
  [/\b(\w+)\.__ds_(\w+)/g, "notesOn($1).$2"],
  // These two look for a missing `await`, which is half of its time. The host says where that is needed.
  [
    /const tp = (this\.checker\.getTypeAtLocation\(expr\);\s+if \()(this\.isPromise\(tp\) && !)/,
    "const tp = this.host.checks(expr) && $1tp && $2",
  ],
  [
    /const sig = (this\.checker\.getResolvedSignature\(call\.position\);\s+for \(let i = 0;)/,
    "const sig = this.host.checks(call.position) && $1 sig &&",
  ],
  ["lev && this.isInLoop(cell.definition)", "$& && !this.host.runsAtOnce(node)"],
  // Nobody reads these two files, which take a fifth of its time.
  ["this.host.write(DEVS_DBG_FILE3, JSON.stringify(dbg));", ""],
  ["this.host.write(DEVS_SIZES_FILE, (0, import_interop6.computeSizes)(dbg));", ""],
  ["globalThis.deviceScript = { compile };", ";"],
]

const NOTES = `
let notes
const forgetNotes = () => (notes = new Map())
const notesOn = (node) => notes.get(node) ?? notes.set(node, {}).get(node)`

/** The text of a CommonJS module, which exports a `DeviceScript` of `builder/compiler.ts`. */
export function extractCompiler(): string {
  const cli = readFileSync(pinnedCli(), "utf8")
  const from = cli.indexOf(BEGINS) + BEGINS.length
  const patched = PATCHES.reduce(
    (code, [old, replacement]) => {
      const changed = code.replace(old, replacement)
      if (changed === code) throw new Error(`DeviceScript's compiler has no "${old}" where it is to be patched`)
      return changed
    },
    cli.slice(from, cli.indexOf(ENDS, from)),
  )
  // Without `process` and `require`, TypeScript takes itself to be in a browser.
  const source = `${NOTES}
    module.exports = ((module2, exports, process, require) => {
      ${patched}
      return { ...module2.exports, ts: require_typescript() }
    })({ exports: {} }, {}, undefined, undefined)`
  return transformSync(source, { minify: true, legalComments: "none" }).code
}
