import { readFileSync, watch } from "node:fs"
import type { ServerResponse } from "node:http"
import { join } from "node:path"
import { buildWeb } from "../build/index"
import { ROOT } from "../paths"
import type { Route } from "./serve"

const WATCHED = ["src", "sim", "boards"]
/** An editor's save is often several writes. */
const SETTLE_MS = 100

/** Rebuilds whenever a source file is saved, and has open pages reload or show the errors. */
export async function watchSources(): Promise<Route> {
  const pages = new Set<ServerResponse>()
  let status = { build: 0, errors: "" }
  const tell = (page: ServerResponse): boolean => page.write(`data: ${JSON.stringify(status)}\n\n`)
  const rebuild = async (): Promise<void> => {
    try {
      await buildWeb()
      status = { build: Date.now(), errors: "" }
    } catch (error) {
      status = { ...status, errors: (error as Error).message }
      console.error(status.errors)
    }
    pages.forEach(tell)
  }

  let building = rebuild()
  let timer: NodeJS.Timeout | undefined
  for (const folder of WATCHED) {
    watch(join(ROOT, folder), { recursive: true }, () => {
      clearTimeout(timer)
      timer = setTimeout(() => {
        building = building.then(rebuild)
      }, SETTLE_MS)
    }).unref()
  }
  await building

  const source = (name: string): string => readFileSync(join(ROOT, "sim/web", name), "utf8")
  return (request, response) => {
    const path = request.url?.split("?")[0]
    if (path === "/") {
      const page = source("index.html").replace("</body>", () => `<script>${source("reload.js")}</script></body>`)
      response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(page)
    } else if (path === "/builds") {
      pages.add(response.on("close", () => pages.delete(response)))
      tell(response.writeHead(200, { "content-type": "text/event-stream" }))
    }
    return path === "/" || path === "/builds"
  }
}
