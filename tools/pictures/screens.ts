import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { toPng } from "../../sim/core/png"
import { ROOT } from "../paths"

/** Renders each reference picture of the tests that the docs show as pictures/NAME.png. */
export function renderScreens(): void {
  const pages = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"))
  const text = ["../README.md", ...pages].map((page) => readFileSync(join(ROOT, "docs", page), "utf8")).join()
  for (const [, name] of text.matchAll(/pictures\/([\w-]+)\.png/g)) {
    const reference = join(ROOT, "test/pictures", `${name}.txt`)
    if (!existsSync(reference)) continue
    const pixels = Uint8Array.from(readFileSync(reference, "utf8").replace(/\s/g, ""), (mark) => Number(mark === "#"))
    writeFileSync(join(ROOT, "docs/pictures", `${name}.png`), toPng(pixels, { colours: "yellow-blue", scale: 3 }))
  }
}
