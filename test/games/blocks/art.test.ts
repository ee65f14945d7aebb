import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { packColumns } from "../../../tools/build/pictures"
import { ROOT } from "../../../tools/paths"

const BYTES_PER_LINE = 32

function pack(rows) {
  for (const row of rows) expect(row).toMatch(new RegExp(`^[.#]{${rows[0].length}}$`))
  return packColumns({ width: rows[0].length, height: rows.length, isLit: (x, y) => rows[y][x] === "#" })
}

/** A drawing is a line of "NAME: what it is", then its pixels. Spaces part sprites, and count for nothing. */
function constantOf(drawing) {
  const [heading, ...rows] = drawing.trim().split("\n")
  const [, name, comment] = heading.match(/^(\w+): (.*)/)
  const digits = pack(rows.map((row) => row.replaceAll(" ", ""))).toString("hex")
  const lines = digits.match(new RegExp(`.{1,${2 * BYTES_PER_LINE}}`, "g"))
  return `/** ${comment} */\nexport const ${name} = hex\`\n  ${lines.join("\n  ")}\n\`\n`
}

// Cutting `img` literals would take a fifth of the time that a new screen may, so these games' art comes packed.
test.each(["blocks", "goose", "navigator"])("the packed art of %s is that of its drawings", async (game) => {
  const view = join(ROOT, "src/games", game, "view")
  const constants = readFileSync(join(view, "drawings.txt"), "utf8").split("\n\n").map(constantOf)
  const source = ["// Packed from drawings.txt by `npx vitest run -u test/games/blocks/art`.\n", ...constants]
  await expect(source.join("\n")).toMatchFileSnapshot(join(view, "drawings.ts"))
})
