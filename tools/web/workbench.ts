import { createHash } from "node:crypto"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import type { WebSocket } from "ws"
import { choose } from "../build/choice"
import { warmUpCompiler } from "../build/compiler"
import { compileFirmware } from "../build/firmware"
import type { BuildOptions } from "../build/index"
import { webFolder } from "../load-build"
import { ROOT } from "../paths"
import { serveWeb } from "./serve"
import { Watcher } from "./watch"

export const webSource = (name: string): string => readFileSync(join(ROOT, "sim/web", name), "utf8")

/** Serves the page for sources that may change. Open pages reload when a save has changed them, or show its errors. */
export async function serveWorkbench(port: number, options: BuildOptions): Promise<void> {
  const watcher = new Watcher(options)
  const pages = new Set<WebSocket>()
  let build = ""
  const tell = (page: WebSocket): void => page.send(JSON.stringify({ build, errors: watcher.errors }))
  watcher.on("built", () => {
    if (!watcher.errors) {
      const hash = createHash("sha256")
      for (const name of ["index.html", "app.js", "firmware.js", "style.css"])
        hash.update(readFileSync(join(webFolder(), name)))
      build = hash.digest("hex")
    }
    pages.forEach(tell)
  })
  const address = await serveWeb(port, {
    page: () =>
      webSource("index.html").replace(
        "</body>",
        () => `<script data-build="${build}">${webSource("reload.js")}</script></body>`,
      ),
    sockets: {
      "/builds": (page) => {
        pages.add(page.on("close", () => pages.delete(page)))
        tell(page)
      },
    },
  })
  await watcher.start(`The handheld is at ${address} (Ctrl+C stops it)`)
  // Once the page that is about to open has had its files.
  setTimeout(() => warmUpCompiler(() => compileFirmware(ROOT, choose(options))), 2000)
}
