import type { DraftFacts } from "../builder/drafts"
import type { GameFiles } from "../builder/files"
import { unpackFiles } from "../builder/packed-files"
import { nameIn } from "../builder/project"
import { element } from "../sim/web/page"
import { beginCopy, beginWith } from "./begin"
import { ask, complain } from "./dialogs"
import { button, field, fill, h, pickFiles, row, screenshot, timeOf } from "./dom"
import { EMPTY_GAME } from "./empty-game"
import { readFolder, readZip } from "./sharing/zip"
import { browserShelf } from "./storage/browser-shelf"
import { OpenGame } from "./storage/open-game"
import { deliverAll } from "./storage/outbox"
import type { Shelf } from "./storage/shelf"
import { accountShelf, isOnServer, SIGN_IN_PAGE, shelf } from "./storage/shelves"

/** The first line of a starter says what it is. */
const summaryOf = (files: GameFiles): string =>
  /^\/\/ (.*?\.)/.exec(new TextDecoder().decode(files["index.ts"]))?.[1] ?? ""

function starterTile(files: GameFiles, picture: string, name = nameIn(files), summary = summaryOf(files)): HTMLElement {
  const content = [screenshot(picture), h("b", {}, name), h("span", {}, summary)]
  return button(content, () => beginCopy("A new game", files, { picture }), { className: "tile" })
}

function askForLink(): void {
  const link = h("input", { required: true, className: "wide" })
  ask("Open a link", [field("Paste the link to a game", link)], "Open it", () => {
    const [hash] = /#play=.*/.exec(link.value.replace(/\s/g, "")) ?? []
    if (!hash) throw new Error("That is not the link to a game. Such a link has #play= in it.")
    location.hash = hash
  })
}

function openers(): HTMLElement {
  const open = (name: string, reading: Promise<GameFiles>): Promise<void> =>
    reading.then(beginWith).catch(({ message }) => complain(new Error(`Cannot open ${name}. ${message}`)))
  return row(
    button("Open a zip", () => pickFiles({ accept: ".zip" }, ([file]) => file && open(file.name, readZip(file)))),
    button("Open a folder", () =>
      pickFiles({ webkitdirectory: true }, (files) => open("that folder", readFolder(files))),
    ),
    button("Open a link", askForLink),
  )
}

async function saved(game: OpenGame): Promise<void> {
  await game.save()
  if (game.fault) throw game.fault
}

async function setDeleted(from: Shelf, id: string, isDeleted: boolean): Promise<void> {
  const game = await OpenGame.open(from, id)
  game?.update({ isDeleted })
  if (game) await saved(game)
}

/** The browser's copy goes only when the account has the game. */
async function moveToAccount(id: string): Promise<void> {
  const game = await OpenGame.open(browserShelf, id)
  if (game) await saved(OpenGame.create(shelf, game.files, game.draft))
  await browserShelf.erase(id)
}

const action = (label: string, { name }: DraftFacts, act: () => Promise<void>): HTMLElement =>
  button(label, () => act().catch(complain).then(showOwnGames), { ariaLabel: `${label}: ${name}` })

function ownTile(draft: DraftFacts, ...actions: (HTMLElement | undefined)[]): HTMLElement {
  const { id, name, picture, changed } = draft
  const link = h("a", { href: `#game=${id}` }, screenshot(picture), h("b", {}, name), h("span", {}, timeOf(changed)))
  return h("div", { className: "tile" }, link, row(actions))
}

function binRow(draft: DraftFacts): HTMLElement {
  const erase = (): void =>
    ask(`Erase ${draft.name} for good?`, [h("p", {}, "Its history goes too. This cannot be undone.")], "Erase it", () =>
      shelf.erase(draft.id).then(showOwnGames),
    )
  return row(
    h("span", {}, `${draft.name}, ${timeOf(draft.changed)}`),
    action("Bring back", draft, () => setDeleted(shelf, draft.id, false)),
    button("Erase for good", erase),
  )
}

/** The newest first, as they will be once all changes have arrived. */
async function draftsOn(from: Shelf, faults: string[]): Promise<DraftFacts[]> {
  const waiting = (await deliverAll(from)).map(({ draft }) => draft)
  const stored = await from.list().catch(({ message }) => void faults.push(message))
  return [...new Map([...(stored ?? []), ...waiting].map((draft) => [draft.id, draft])).values()].sort(
    (a, b) => b.changed - a.changed,
  )
}

async function showOwnGames(): Promise<void> {
  const faults: string[] = []
  const drafts = await draftsOn(shelf, faults)
  const [kept, binned] = [false, true].map((wanted) => drafts.filter(({ isDeleted }) => isDeleted === wanted))
  const strays = accountShelf ? (await draftsOn(browserShelf, [])).filter(({ isDeleted }) => !isDeleted) : []
  const publications = (await accountShelf?.publications().catch(() => undefined)) ?? {}
  const tiles = kept.map((draft) => {
    const { page, isWaiting } = publications[draft.id] ?? {}
    const inGallery = page ? h("a", { href: page }, isWaiting ? "Awaits approval" : "In the gallery") : undefined
    return ownTile(
      draft,
      action("Delete", draft, () => setDeleted(shelf, draft.id, true)),
      inGallery,
    )
  })
  fill(
    element("own"),
    faults.map((fault) => h("p", { role: "alert", className: "fault" }, `Your games cannot be listed. ${fault}`)),
    kept.length > 0 && [
      h("h2", {}, "Your games ", h("small", {}, shelf.place)),
      h("div", { className: "tiles" }, tiles),
    ],
    strays.length > 0 && [
      h("h2", {}, "Made in this browser before signing in"),
      strays.map((draft) =>
        row(
          h("span", {}, `${draft.name}, ${timeOf(draft.changed)}`),
          action("Move to my account", draft, () => moveToAccount(draft.id)),
        ),
      ),
    ],
    binned.length > 0 &&
      h(
        "details",
        { open: !!element("own").querySelector("[open]") },
        h("summary", {}, `The bin (${binned.length})`),
        binned.map(binRow),
      ),
  )
}

/** The first screen: one's own games, and the ways to begin another. */
export function showHome(): Promise<void> {
  const starters = STUDIO_DATA.starters.map(({ files, picture }) => starterTile(unpackFiles(files), picture))
  fill(
    element("starters"),
    starters,
    starterTile(EMPTY_GAME, "", "Empty game", "Begin from nothing, as the lesson does."),
  )
  fill(element("openers"), openers())
  fill(
    element("actions"),
    h(
      "a",
      { href: isOnServer ? "/games" : "index.html", className: "button" },
      isOnServer ? "The gallery" : "Play Snake",
    ),
  )
  fill(
    element("banner"),
    isOnServer &&
      !accountShelf && [
        h("a", { href: SIGN_IN_PAGE }, "Sign in"),
        " to publish, and to have your games on any computer. Until then they stay in this browser.",
      ],
  )
  return showOwnGames()
}
