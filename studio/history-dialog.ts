import { type GameFiles, textOf } from "../builder/files"
import { unpackFiles } from "../builder/packed-files"
import type { Desk } from "./desk"
import { complain, showDialog } from "./dialogs"
import { button, fill, h, row } from "./dom"

const MOST_LINES = 30

const linesOf = (bytes?: Uint8Array): string[] => (bytes ? textOf(bytes).split("\n") : [])

/** What going back would bring and take, line by line. */
function differences(earlier: GameFiles, present: GameFiles): HTMLElement[] {
  const changed = Object.keys({ ...earlier, ...present }).filter((path) => `${earlier[path]}` !== `${present[path]}`)
  return changed.map((path) => {
    const [then, now] = [earlier, present].map((files) => (/\.png$/i.test(path) ? [] : linesOf(files[path])))
    const only = (lines: string[], others: Set<string>, tag: "ins" | "del"): HTMLElement[] =>
      lines
        .filter((line) => !others.has(line))
        .slice(0, MOST_LINES)
        .map((line) => h(tag, {}, `${tag === "ins" ? "+" : "-"} ${line}\n`))
    const fate = !earlier[path] ? "goes" : !present[path] ? "comes back" : "changes"
    return h(
      "pre",
      {},
      h("b", {}, `${path} ${fate}\n`),
      only(then, new Set(now), "ins"),
      only(now, new Set(then), "del"),
    )
  })
}

export async function showHistory(desk: Desk): Promise<void> {
  const { game } = desk
  await game.save()
  const times = (await game.shelf.earlierTimes(game.draft.id)).toReversed()
  const details = h("div", { className: "differences" })

  async function look(time: number): Promise<void> {
    const packed = await game.shelf.earlierFiles(game.draft.id, time)
    if (!packed) return fill(details, h("p", {}, "That state is no longer kept."))
    const files = unpackFiles(packed)
    const restore = (): void => {
      dialog.close()
      desk.replaceAll(files)
    }
    const lines = differences(files, desk.files)
    fill(
      details,
      lines.length
        ? [row(button("Bring this state back", restore, { className: "main" })), lines]
        : h("p", {}, "It is as now."),
    )
  }

  const options = times.map((time) => h("option", { value: `${time}` }, new Date(time).toLocaleString()))
  const list = h(
    "select",
    { ariaLabel: "Earlier states", onchange: () => look(Number(list.value)).catch(complain) },
    options,
  )
  const dialog = showDialog(
    "History",
    times.length
      ? [
          h("p", {}, "Choose an earlier state of this game. If you bring it back, the present one is kept here too."),
          list,
          details,
        ]
      : h("p", {}, "There is no earlier state yet. One is kept about every minute while you work."),
  )
  if (times.length) await look(times[0])
}
