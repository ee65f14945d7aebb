import { formatProblem } from "../../builder/problems"
import { showDialog } from "../dialogs"
import { fill, h } from "../dom"
import type { OpenGame } from "../storage/open-game"
import type { ServerShelf } from "../storage/server-shelf"

async function publish(game: OpenGame, shelf: ServerShelf): Promise<HTMLElement[]> {
  await game.save()
  if (game.fault) throw game.fault
  const problems = await shelf.publish(game.draft.id)
  const { page, isWaiting } = (await shelf.publications())[game.draft.id] ?? {}
  if (problems.length) {
    const stays = page ? " The version that is in the gallery stays there." : ""
    return [
      h("p", {}, `It was not published, since it has errors.${stays}`),
      h("pre", {}, problems.map(formatProblem).join("\n")),
    ]
  }
  return [
    h(
      "p",
      {},
      isWaiting
        ? "It is published. Others see it once it has been approved."
        : "It is in the gallery, with a round for today.",
    ),
    h("a", { href: page, target: "_blank", className: "button main" }, "Open its page"),
  ]
}

export async function showPublishing(game: OpenGame, shelf: ServerShelf): Promise<void> {
  const report = h("div", { role: "status" }, h("p", {}, "The server is building your game..."), h("progress"))
  showDialog(`Publish ${game.draft.name}`, report)
  fill(
    report,
    await publish(game, shelf).catch(({ message }) =>
      h("p", { className: "fault" }, `It was not published. ${message}`),
    ),
  )
}
