import type { GameFiles } from "../../builder/files"
import { download } from "../../sim/web/page"
import { showDialog } from "../dialogs"
import { button, h, row } from "../dom"
import { linkTextOf } from "./link"
import { zipProject } from "./zip"

export function downloadGame(files: GameFiles): void {
  const { name, zip } = zipProject(files)
  download(`${name}.zip`, zip, "application/zip")
}

export function showLink(files: GameFiles): void {
  const link = new URL(`#play=${linkTextOf(files)}`, location.href)
  const box = h("input", { value: link.href, readOnly: true, ariaLabel: "The link", className: "wide" })
  const copied = h("span", { role: "status" })
  const copy = (): void => {
    box.select()
    // The newer way needs https, which a class's server may lack.
    copied.textContent = document.execCommand("copy") ? "Copied." : "Copy it by hand."
  }
  const isLocal = link.protocol === "file:" || /^(localhost|127\.)/.test(link.hostname)
  const reach = "This studio is on your own computer. Friends can paste the link into their studio, under Open a link."
  showDialog(
    "Share your game",
    h("p", {}, "This link holds the whole game as it is now. Whoever opens it can play it and remix it."),
    isLocal && h("p", {}, reach),
    box,
    row(button("Copy the link", copy, { className: "main", autofocus: true }), copied),
  )
}
