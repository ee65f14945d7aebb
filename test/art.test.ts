import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { packColumns } from "../builder/bitmaps"
import { ROOT } from "../tools/paths"

// Cutting `img` literals would take code, and a fifth of the time that a new screen may. So built-in art comes packed.

const BYTES_PER_LINE = 32
const heading = (source) => `// Packed from ${source} by \`npx vitest run -u test/art\`.\n`
const blocksIn = (file) =>
  readFileSync(join(ROOT, file), "utf8")
    .trimEnd()
    .split("\n\n")
    .map((block) => block.split("\n"))

function pack(rows) {
  for (const row of rows) expect(row).toMatch(new RegExp(`^[.#]{${rows[0].length}}$`))
  return Buffer.from(
    packColumns({
      width: rows[0].length,
      height: rows.length,
      pixels: Uint8Array.from(rows.join(""), (sign) => Number(sign === "#")),
    }),
  )
}

function constant(name, comment, bytes) {
  const lines = bytes.toString("hex").match(new RegExp(`.{1,${2 * BYTES_PER_LINE}}`, "g"))
  return `/** ${comment} */\nexport const ${name} = hex\`\n  ${lines.join("\n  ")}\n\`\n`
}

// A drawing is a line of "NAME: what it is", then its pixels. Spaces part sprites, and count for nothing.
test.each(["snake", "blocks", "goose", "navigator"])("the packed art of %s is that of its drawings", async (game) => {
  const view = `src/games/${game}/view`
  const constants = blocksIn(`${view}/drawings.txt`).map(([title, ...rows]) =>
    constant(...title.match(/^(\w+): (.*)/).slice(1), pack(rows.map((row) => row.replaceAll(" ", "")))),
  )
  await expect([heading("drawings.txt"), ...constants].join("\n")).toMatchFileSnapshot(join(ROOT, view, "drawings.ts"))
})

// Each letter stands above its glyph of 5x8 px.
test("the packed font is that of its drawings", async () => {
  const drawn = new Map()
  for (const [letters, ...rows] of blocksIn("src/shell/font.txt")) {
    for (let at = 0; at < rows[0].length; at += 6)
      drawn.set(letters[at], pack(rows.map((row) => `${row.slice(at, at + 5)}.`)))
  }
  // The codes 16 to 31 stand for the dashes and quotation marks from U+2010 on.
  const letterOf = (code) =>
    code >> 4 === 1
      ? `------|_${"'".repeat(4)}${'"'.repeat(4)}`[code & 15]
      : String.fromCharCode(code).replace("\xa0", " ")
  const glyphs = Array.from({ length: 256 }, (_, code) => {
    const letter = code === 255 ? "?" : letterOf(code)
    return drawn.get(letter) ?? drawn.get(letter.normalize("NFD")[0]) ?? drawn.get("?")
  })
  const widths = glyphs.map((glyph, code) => (code === 9 || code === 10 ? 255 : Math.max(2, glyph.indexOf(0) + 1)))
  const source = [
    heading("font.txt"),
    constant(
      "GLYPHS",
      "For each code of Latin-1, six columns. A glyph ends at its first blank one.",
      Buffer.concat(glyphs),
    ),
    constant(
      "GLYPH_WIDTHS",
      "With the blank column that follows. A tab and a line break have 255.",
      Buffer.from(widths),
    ),
  ]
  await expect(source.join("\n")).toMatchFileSnapshot(join(ROOT, "src/shell/font.ts"))
})
