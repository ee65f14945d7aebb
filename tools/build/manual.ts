import { readFileSync } from "node:fs"
import { join } from "node:path"
import { Marked } from "marked"
import { ROOT } from "../paths"

const PAGES = ["building", "flashing", "troubleshooting", "playing", "online"]

const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-")

function render(name: string): string {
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
        return PAGES.includes(page || name)
          ? `<a href="#${page || name}${anchor ? `-${anchor}` : ""}">${words}</a>`
          : words
      },
    },
  })
  return marked.parse(readFileSync(join(ROOT, "docs", `${name}.md`), "utf8"), { async: false })
}

/** The pages of the manual that a maker needs, as one that lies beside the flasher and needs no network. */
export const makersManual = (): string => `<!doctype html>
<html lang="en">
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<title>The maker's manual · snake-handheld</title>
<link rel="icon" href="data:," />
<link rel="stylesheet" href="flash.css" />
<p><a href="flash.html">Back to the flasher</a></p>
${PAGES.map(render).join("\n")}
</html>`
