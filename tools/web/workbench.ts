import { createHash } from "node:crypto"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import type { WebSocket } from "ws"
import { type BuildOptions, warmUp } from "../build/index"
import { webFolder } from "../load-build"
import { ROOT } from "../paths"
import { serveWeb } from "./serve"
import { Watcher } from "./watch"

/** Once the page that is about to open has had its files. */
const WARM_UP_MS = [2000, 2100]

export const webSource = (name: string): string => readFileSync(join(ROOT, "sim/web", name), "utf8")

/** Until a build has succeeded, the page only shows errors. The firmware at hand would be another one. */
function pageFor(build: string): string {
  const page = build ? webSource("index.html") : webSource("index.html").replace(/<script src=.*<\/script>/g, "")
  return page.replace("</body>", () => `<script data-build="${build}">${webSource("reload.js")}</script></body>`)
}

/** Serves the page for sources that may change. Open pages reload when a save has changed them, or show its errors. */
export async function serveWorkbench(port: number, options: BuildOptions): Promise<void> {
  const watcher = new Watcher(options)
  const pages = new Set<WebSocket>()
  let build = ""
  const tell = (page: WebSocket): void =>
    page.send(JSON.stringify({ build, errors: watcher.errors, warnings: watcher.warnings }))
  const announce = (): void => {
    if (!watcher.errors) {
      const hash = createHash("sha256")
      for (const name of ["index.html", "app.js", "firmware.js", "style.css"])
        hash.update(readFileSync(join(webFolder(), name)))
      build = hash.digest("hex")
    }
    watcher.hasViewers = pages.size > 0
    pages.forEach(tell)
  }
  watcher.on("playable", announce).on("built", announce)
  const address = await serveWeb(port, {
    page: () => pageFor(build),
    buildStudio: () => watcher.buildStudio(),
    sockets: {
      "/builds": (page) => {
        pages.add(page.on("close", () => pages.delete(page)))
        tell(page)
      },
    },
  })
  await watcher.start(`The handheld is at ${address} (Ctrl+C stops it)`)
  // Node takes some runs to optimise the compiler, which the first save should not wait for.
  for (const afterMs of WARM_UP_MS) setTimeout(() => warmUp(options), afterMs)
}
