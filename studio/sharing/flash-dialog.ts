import { type Costs, costRows, freeBytes } from "../../builder/costs"
import { flasherFile } from "../../builder/flasher-file"
import { formatProblem, withCommas } from "../../builder/problems"
import { CODE_LIMIT } from "../../sim/core/build"
import { download } from "../../sim/web/page"
import { ARCH_IDS } from "../../tools/boards/chips"
import { runtimeName } from "../../tools/flash/image"
import { openFlasher } from "../../tools/flash/web/hand-over"
import { complain, showDialog } from "../dialogs"
import { button, fill, h, row, timeOf } from "../dom"
import type { OpenGame } from "../storage/open-game"
import { building } from "../threads"
import type { ForBoard } from "../worker/builds"
import { bytesIn } from "./zip"

const ELSEWHERE =
  "This browser cannot reach a board, since it has no Web Serial. Chrome or Edge on a computer or a Chromebook can."
const NEEDS_FILE =
  "A browser reaches a board only from https or from a file. Download the flasher, and open it in Chrome or Edge."

async function downloadFlasher({ script }: ForBoard): Promise<void> {
  const runtimes = await Promise.all(
    ARCH_IDS.map(runtimeName).map(async (name) => {
      const response = await fetch(`runtimes/${name}`)
      return [name, response.ok ? await bytesIn(await response.blob()) : undefined]
    }),
  )
  const read = async (name: string): Promise<string> => (await fetch(name)).text()
  download(
    "flasher.html",
    await flasherFile(read, script, Object.fromEntries(runtimes), new URL(".", location.href).href),
    "text/html",
  )
}

function ways(firmware: ForBoard): HTMLElement[] {
  if (navigator.serial)
    return [row(button("Open the flasher", () => openFlasher(firmware.facts), { className: "main" }))]
  if (location.protocol === "file:")
    return [h("p", {}, `${ELSEWHERE} Open this studio there, with a zip of your game.`)]
  const words = isSecureContext
    ? `${ELSEWHERE} Download the flasher with these games in it, and open it there.`
    : NEEDS_FILE
  return [
    h("p", {}, words),
    row(button("Download the flasher", () => downloadFlasher(firmware).catch(complain), { className: "main" })),
  ]
}

function room(costs: Costs): HTMLElement[] {
  const rows = costRows(costs).map(([part, bytes]) =>
    h("tr", {}, h("th", {}, part), h("td", {}, `${withCommas(bytes)} bytes`)),
  )
  return [
    h("meter", {
      ariaLabel: "Room on the board",
      max: CODE_LIMIT,
      high: CODE_LIMIT - 1,
      optimum: 0,
      value: costs.total,
    }),
    h("table", {}, rows),
    ...(freeBytes(costs) < 0
      ? [h("p", { className: "fault" }, "They do not fit on one handheld. Untick a game.")]
      : []),
  ]
}

export async function showFlashing(game: OpenGame): Promise<void> {
  const { shelf, draft } = game
  const others = (await shelf.list().catch(() => [])).filter(({ id, isDeleted }) => id !== draft.id && !isDeleted)
  const tick = (value: string, checked: boolean): HTMLInputElement =>
    h("input", { type: "checkbox", value, checked, onchange: update })
  const own = [draft, ...others].map(({ id, name, changed }) => ({
    name,
    title: timeOf(changed),
    box: tick(id, id === draft.id),
  }))
  const builtIn = STUDIO_DATA.builtIn.map(({ id, name }, at) => ({ name, title: "", box: tick(id, at === 0) }))
  const ticked = (list: typeof own): string[] => list.filter(({ box }) => box.checked).map(({ box }) => box.value)
  const report = h("div", { role: "status", className: "room" })
  let turn = 0

  async function reportOn(ids: string[], builtInIds: string[]): Promise<HTMLElement[]> {
    if (!ids.length && !builtInIds.length) return [h("p", {}, "Tick at least one game.")]
    const drafts = await Promise.all(ids.map((id) => (id === draft.id ? draft : shelf.load(id))))
    const { made, problems, costs } = await building.run(
      "forBoard",
      drafts.flatMap((each) => each?.files ?? []),
      builtInIds,
    )
    if (made) return [...room(made.costs), ...ways(made)]
    return costs ? room(costs) : [h("pre", { className: "fault" }, problems.map(formatProblem).join("\n"))]
  }

  async function update(): Promise<void> {
    const mine = ++turn
    fill(report, h("p", {}, "Measuring..."), h("progress"))
    const shown = await reportOn(ticked(own), ticked(builtIn)).catch(({ message }) =>
      h("p", { className: "fault" }, message),
    )
    if (mine === turn) fill(report, shown)
  }

  const group = (legend: string, list: typeof own): HTMLElement =>
    h(
      "fieldset",
      {},
      h("legend", {}, legend),
      list.map(({ name, title, box }) => h("label", { title }, box, name)),
    )
  showDialog("Put games on a handheld", group("Yours", own), group("Built in", builtIn), report)
  await update()
}
