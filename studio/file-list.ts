import { isMapFile, LEGEND_FILE, SHEET_FILE } from "../builder/maps"
import { nameOf } from "../builder/pictures"
import type { Problem } from "../builder/problems"
import { element } from "../sim/web/page"
import type { Desk } from "./desk"
import { button, fill, h } from "./dom"
import { importPicture, newCode, newMap, newPicture } from "./new-files"

const GROUPS: [title: string, paths: RegExp, adders: Record<string, (desk: Desk) => void>][] = [
  ["Code", /^(?!test\/).*\.ts$/, { "New file": newCode }],
  ["Pictures", /^pictures\/.*\.png$/i, { "New picture": newPicture, "Import a PNG": importPicture }],
  ["Maps", /^maps\/.*\.(png|txt)$/i, { "New map": newMap }],
]

function labelOf(path: string): string {
  if (path === LEGEND_FILE) return "Tile list"
  if (SHEET_FILE.test(path)) return "Tiles"
  return isMapFile(path) || /\.png$/i.test(path) ? nameOf(path) : path
}

export function showFileList(desk: Desk, problems: Problem[]): void {
  const paths = Object.keys(desk.files).sort(
    (a, b) => Number(b === "index.ts") - Number(a === "index.ts") || a.localeCompare(b, "en", { numeric: true }),
  )
  const entry = (path: string): HTMLElement =>
    button(labelOf(path), () => desk.show(path), {
      className: problems.some(({ file, isWarning }) => file === path && !isWarning) ? "broken" : "",
      ariaCurrent: `${path === desk.path}`,
      title: path,
    })
  fill(
    element("files"),
    GROUPS.map(([title, pattern, adders]) => [
      h("h2", {}, title),
      paths.filter((path) => pattern.test(path)).map(entry),
      Object.entries(adders).map(([label, add]) => button(label, () => add(desk), { className: "add" })),
    ]),
  )
}
