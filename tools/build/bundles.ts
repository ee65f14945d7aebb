import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { basename, join } from "node:path"
import { build } from "esbuild"
import { knownBoards } from "../boards/files"
import { DIST, ROOT } from "../paths"
import { readSources } from "./toolchain"

const FOR_NODE = {
  absWorkingDir: ROOT,
  outdir: DIST,
  bundle: true,
  platform: "node",
  format: "esm",
  packages: "external",
} as const

/** The licences of this project, of DeviceScript, and of each package that went into a bundle. */
export function licences(inputs: string[]): string {
  const folders = new Set(inputs.flatMap((input) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []))
  const bundled = [...folders].sort().map((folder) => {
    const file = readdirSync(join(ROOT, folder)).find((name) => /^licen[cs]e/i.test(name))
    if (!file) throw new Error(`${folder} has no licence file to pass on`)
    return `${folder.replace(/.*node_modules\//, "")}\n\n${readFileSync(join(ROOT, folder, file), "utf8")}`
  })
  const own = ["LICENSE", "NOTICE"].map((name) => readFileSync(join(ROOT, name), "utf8"))
  return [...own, ...bundled].join(`\n${"-".repeat(80)}\n\n`)
}

/**
 * A page is one classic script with the runtime in it, and the firmware is another, so that it also opens as a file.
 * Returns the files that went into it.
 */
export async function bundlePage(
  page: string,
  entryPoints: { in: string; out: string }[],
  define = {},
): Promise<string[]> {
  const folder = join(DIST, "web")
  mkdirSync(folder, { recursive: true })
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints,
    outdir: folder,
    bundle: true,
    minify: true,
    metafile: true,
    logLevel: "silent",
    define,
    // workerpool asks for these only under Node.
    external: ["worker_threads", "os", "child_process"],
    alias: { built: DIST },
    loader: { ".wasm": "binary" },
  })
  copyFileSync(join(ROOT, page), join(folder, basename(page)))
  return Object.keys(metafile.inputs)
}

export async function bundleWeb(): Promise<void> {
  const inputs = await Promise.all([
    bundlePage("sim/web/index.html", [
      { in: "sim/web/main.ts", out: "app" },
      { in: "sim/web/style.css", out: "style" },
    ]),
    bundlePage(
      "tools/flash/web/flash.html",
      [
        { in: "tools/flash/web/main.ts", out: "flash" },
        { in: "tools/flash/web/flash.css", out: "flash" },
      ],
      { KNOWN_BOARDS: JSON.stringify(knownBoards()) },
    ),
  ])
  writeFileSync(join(DIST, "web/manual.html"), (await import("./manual")).makersManual())
  writeFileSync(join(DIST, "web/licences.txt"), licences(inputs.flat()))
}

export async function bundleWorkers(): Promise<void> {
  const entryPoints = {
    "build-worker": "server/gallery/build-worker.ts",
    "score-worker": "server/ranked/score-worker.ts",
  }
  await build({ ...FOR_NODE, entryPoints })
  writeFileSync(join(DIST, "sources.json"), JSON.stringify(readSources()))
}

export async function bundleCli(): Promise<void> {
  for (const name of readdirSync(DIST)) if (name.startsWith("cli-")) rmSync(join(DIST, name))
  await build({
    ...FOR_NODE,
    entryPoints: { cli: "tools/installed.ts" },
    // So that playing need not wait for the libraries of the server and the flasher.
    splitting: true,
    chunkNames: "cli-[hash]",
  })
}
