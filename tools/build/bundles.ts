import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { build } from "esbuild"
import { DIST, ROOT } from "../paths"

/** The licences of this project, of DeviceScript, and of each package that went into a bundle. */
function licences(inputs: string[]): string {
  const folders = new Set(inputs.flatMap((input) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []))
  const bundled = [...folders].sort().map((folder) => {
    const file = readdirSync(join(ROOT, folder)).find((name) => /^licen[cs]e/i.test(name))
    if (!file) throw new Error(`${folder} has no licence file to pass on`)
    return `${folder.replace(/.*node_modules\//, "")}\n\n${readFileSync(join(ROOT, folder, file), "utf8")}`
  })
  const own = ["LICENSE", "NOTICE"].map((name) => readFileSync(join(ROOT, name), "utf8"))
  return [...own, ...bundled].join(`\n${"-".repeat(80)}\n\n`)
}

/** One classic script with the runtime and the firmware in it, so that the page also opens as a file. */
export async function bundleWeb(): Promise<void> {
  const folder = join(DIST, "web")
  mkdirSync(folder, { recursive: true })
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: { app: "sim/web/main.ts", style: "sim/web/style.css" },
    outdir: folder,
    bundle: true,
    minify: true,
    metafile: true,
    logLevel: "silent",
    alias: { built: DIST },
    loader: { ".wasm": "binary", ".devs": "binary" },
  })
  copyFileSync(join(ROOT, "sim/web/index.html"), join(folder, "index.html"))
  writeFileSync(join(folder, "licences.txt"), licences(Object.keys(metafile.inputs)))
}

export async function bundleCli(): Promise<void> {
  await build({
    absWorkingDir: ROOT,
    entryPoints: ["tools/installed.ts"],
    outfile: join(DIST, "cli.js"),
    bundle: true,
    platform: "node",
    format: "esm",
    packages: "external",
  })
}
