import { readFileSync } from "node:fs"
import { join } from "node:path"
import { Marked } from "marked"
import { ROOT } from "../paths"

const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-")

function render(name: string, _at: number, pages: string[]): string {
  const marked = new Marked({
    renderer: {
      heading: ({ text, depth }) =>
        `<h${depth} id="${depth > 1 ? `${name}-${anchorOf(text)}` : name}">${text}</h${depth}>`,
      image: () => "",
      link({ href, tokens }) {
        const words = this.parser.parseInline(tokens)
        if (href.startsWith("http")) return `<a href="${href}">${words}</a>`
        const [page, anchor] = href.replace(".md", "").split("#")
        if (page === "wiring") return `<a href="flash.html#wire">${words}</a>`
        return pages.includes(page || name)
          ? `<a href="#${page || name}${anchor ? `-${anchor}` : ""}">${words}</a>`
          : words
      },
    },
  })
  return marked.parse(readFileSync(join(ROOT, "docs", `${name}.md`), "utf8"), { async: false })
}

/** Pages of the manual as one, which lies beside the page that it is for, and needs no network. */
const manual = (title: string, pages: string[], wayBack = ""): string => `<!doctype html>
<html lang="en">
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<title>${title} · snake-handheld</title>
<link rel="icon" href="data:," />
<link rel="stylesheet" href="flash.css" />
${wayBack}
${pages.map(render).join("\n")}
</html>`

export const makersManual = (): string =>
  manual(
    "The maker's manual",
    ["building", "flashing", "troubleshooting", "playing", "online"],
    '<p><a href="flash.html">Back to the flasher</a></p>',
  )

export const studioManual = (): string =>
  manual(
    "Making games",
    ["lesson", "kit", "studio"],
    '<p><a href="#lesson">The lesson</a> · <a href="#kit">The kit</a> · <a href="#studio">The studio</a></p>',
  )
