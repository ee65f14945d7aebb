import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { buildFirmware } from "../build/index"
import { ROOT } from "../paths"
import { replay } from "../replay"
import { boardPages } from "./board-pages"
import { renderScreens } from "./screens"
import { renderStarters } from "./starters"

await buildFirmware()
renderScreens()
renderStarters()
for (const [path, text] of Object.entries(boardPages())) writeFileSync(join(ROOT, path), text)
replay(join(ROOT, "docs/demo.replay"), {
  gif: join(ROOT, "docs/pictures/demo.gif"),
  from: 2,
  scale: 4,
  colours: "yellow-blue",
})
