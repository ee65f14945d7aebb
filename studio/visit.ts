import type { GameFiles } from "../builder/files"
import { hashOf } from "../builder/fingerprint"
import { unpackFiles } from "../builder/packed-files"
import { formatProblem } from "../builder/problems"
import { nameIn } from "../builder/project"
import { element, showText } from "../sim/web/page"
import { shelfOfGame } from "../sim/web/storage"
import { beginCopy } from "./begin"
import { button, fill } from "./dom"
import type { Player } from "./player"
import { Rebuilder } from "./rebuilder"
import { filesInLink } from "./sharing/link"

// Other people's games. Looking at one changes nothing of the viewer's.

/** Plays the game in a link. Its saves belong to that link alone, whatever id it gives itself. */
export function visitLink(text: string, player: Player): Rebuilder {
  const files = filesInLink(text)
  showText("title", nameIn(files) ?? "A shared game")
  fill(
    element("actions"),
    button("Remix it", () => beginCopy("Your own remix", files), { className: "main" }),
  )
  const complain = (lines: string): void => fill(element("banner"), `This game has an error.\n${lines}`)
  const rebuilder = new Rebuilder({
    started() {},
    built: (game) => player.play(game, shelfOfGame(`link-${hashOf([text])}`)),
    found: (problems) =>
      problems.some(({ isWarning }) => !isWarning) && complain(problems.map(formatProblem).join("\n")),
    pictured() {},
  })
  player.onLog = player.onStart = undefined
  player.onCrash = (problem) => complain(formatProblem(problem))
  rebuilder.change(files, 0)
  player.focus()
  return rebuilder
}

async function publishedFiles(id: string): Promise<GameFiles> {
  const response = await fetch(`/games/${encodeURIComponent(id)}/files`, { redirect: "error" }).catch(() => undefined)
  if (!response?.ok) throw new Error("That game is not in the gallery, or you need to sign in to see it.")
  return unpackFiles(await response.text())
}

export async function remixPublished(id: string): Promise<void> {
  beginCopy("Your own remix", await publishedFiles(id), { origin: id })
}
