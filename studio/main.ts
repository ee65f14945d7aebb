import { element, showText } from "../sim/web/page"
import { takeNewest } from "./begin"
import { complain } from "./dialogs"
import { fill } from "./dom"
import { EMPTY_GAME } from "./empty-game"
import { showHome } from "./home"
import { Player } from "./player"
import type { Rebuilder } from "./rebuilder"
import { OpenGame } from "./storage/open-game"
import { shelf } from "./storage/shelves"
import { building } from "./threads"
import { remixPublished, visitLink } from "./visit"
import { Workbench } from "./workbench"

// What follows the "#" of the address says which screen shows: game=ID, play=LINK, remix=ID, or nothing.

const player = new Player()
let workbench: Workbench | undefined
let visit: Rebuilder | undefined
/** Those that were closed go on trying to save. */
const opened = new Set<OpenGame>()
let isWarm = false

function showScreen(name: "home" | "making" | "visiting"): void {
  document.body.className = name
  document.title = "Studio · snake-handheld"
  for (const id of ["title", "saved"]) showText(id, undefined)
  for (const id of ["banner", "actions", "editor", "state"]) fill(element(id))
}

async function home(): Promise<void> {
  showScreen("home")
  history.replaceState(null, "", location.pathname + location.search)
  // The compiler's first run is slow, so it takes place while a game is chosen.
  if (!isWarm) building.run("build", EMPTY_GAME).catch(() => {})
  await showHome()
}

async function make(id: string): Promise<void> {
  const unsaved = [...opened].find((game) => game.draft.id === id && !game.isSaved)
  const game = takeNewest(id) ?? unsaved ?? (await OpenGame.open(shelf, id))
  if (!game) throw new Error(`There is no such game ${shelf.place}. To give a game to somebody, use Share.`)
  if (game.draft.isDeleted) game.update({ isDeleted: false })
  opened.add(game)
  showScreen("making")
  workbench = new Workbench(game, player)
  workbench.focus()
}

async function show(): Promise<void> {
  const [, kind, value] = /^#(\w+)=(.*)/.exec(location.hash) ?? []
  const closing = workbench?.close()
  visit?.stop()
  workbench = visit = undefined
  player.clear()
  for (const dialog of document.querySelectorAll("dialog")) dialog.close()
  try {
    if (kind === "play") {
      showScreen("visiting")
      visit = visitLink(value, player)
    } else if (kind === "game") await make(value)
    else await Promise.resolve(closing).then(home)
    if (kind === "remix") await remixPublished(value)
  } catch (error) {
    await home()
    complain(error)
  }
  isWarm = true
}

let showing = show()
const showInTurn = (): void => {
  showing = showing.then(show)
}

addEventListener("hashchange", showInTurn)
addEventListener("focus", async () => (await workbench?.game.isOvertaken()) && showInTurn())
addEventListener("blur", () => workbench?.game.save())
addEventListener("beforeunload", (event) => [...opened].some((game) => game.isAtRisk) && event.preventDefault())
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || !["Enter", "s"].includes(event.key)) return
  event.preventDefault()
  if (event.key === "s") workbench?.game.save()
  else workbench?.swapFocus()
})
