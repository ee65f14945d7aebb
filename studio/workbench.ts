import { type GameFiles, textOf } from "../builder/files"
import type { Problem } from "../builder/problems"
import { element, showText } from "../sim/web/page"
import { importing } from "./code/imports"
import { Desk } from "./desk"
import { complain, showDialog } from "./dialogs"
import { button, fill, h } from "./dom"
import { Editors } from "./editors"
import { showFileList } from "./file-list"
import { showHistory } from "./history-dialog"
import { type Fix, Messages } from "./messages"
import type { Player } from "./player"
import { Rebuilder } from "./rebuilder"
import { showFlashing } from "./sharing/flash-dialog"
import { showPublishing } from "./sharing/publish-dialog"
import { downloadGame, showLink } from "./sharing/share-dialog"
import type { OpenGame } from "./storage/open-game"
import { SignedOut } from "./storage/server-shelf"
import { accountShelf, SIGN_IN_PAGE } from "./storage/shelves"
import { hinting } from "./threads"

const FORKED =
  "This game was also changed in another tab or on another computer. You are now working on a copy, so both are kept. " +
  "You find them under All games."

/** The screen on which one game is made. */
export class Workbench {
  private readonly desk: Desk
  private readonly editors: Editors
  private readonly messages = new Messages((problem) => this.goTo(problem))
  private readonly rebuilder: Rebuilder
  private problems: Problem[] = []
  private hasChanged = false
  /** The files of the game on the handheld. */
  private playing?: GameFiles

  constructor(
    readonly game: OpenGame,
    private readonly player: Player,
  ) {
    const desk = new Desk(game)
    this.desk = desk
    this.editors = new Editors(desk)
    this.rebuilder = new Rebuilder({
      started: () => this.showState("building", "Building..."),
      built: (playable) => {
        this.playing = game.files
        player.play(playable)
      },
      found: (problems) => this.showProblems(problems),
      // Merely looking at a game must not count as a change, which another tab's would clash with.
      pictured: (picture) =>
        (this.hasChanged || !game.draft.picture) && picture !== game.draft.picture && game.update({ picture }),
    })
    desk.onChange = () => {
      this.hasChanged = true
      this.rebuilder.change(game.files)
    }
    desk.onShow = () => {
      this.editors.show()
      showFileList(desk, this.problems)
    }
    game.onSaving = (hasForked) => this.showSaving(hasForked)
    player.onStart = () => this.messages.clearLog()
    player.onLog = (line) => this.messages.log(line)
    player.onCrash = (problem) => this.showProblems([problem], "It stopped with an error.")
    this.showActions()
    this.showSaving(false)
    desk.show("index.ts")
    this.rebuilder.change(game.files, 0)
  }

  private showActions(): void {
    const { game, desk } = this
    const account = accountShelf
    const action = (label: string, act: () => unknown, className = ""): HTMLElement =>
      button(label, () => (async () => act())().catch(complain), { className })
    fill(
      element("actions"),
      action("History", () => showHistory(desk)),
      action("Download", () => downloadGame(game.files)),
      action("Flash", () => showFlashing(game)),
      action("Share", () => showLink(game.files), account ? "" : "main"),
      account && action("Publish", () => showPublishing(game, account), "main"),
    )
  }

  private showSaving(hasForked: boolean): void {
    const { draft, shelf, fault, isSaved, isAtRisk } = this.game
    showText("title", draft.name)
    document.title = `${draft.name} · Studio`
    showText("saved", fault ? "Not saved yet" : isSaved ? `Saved ${shelf.place}` : "Saving...")
    const meanwhile = isAtRisk
      ? "Keep this page open, or download your game."
      : "Until then this browser keeps your changes."
    fill(
      element("banner"),
      fault && [
        `Not saved ${shelf.place}. ${fault.message} The page keeps trying. ${meanwhile} `,
        fault instanceof SignedOut && h("a", { href: SIGN_IN_PAGE, target: "_blank" }, "Sign in again, in another tab"),
      ],
    )
    if (!hasForked) return
    history.replaceState(null, "", `#game=${draft.id}`)
    showDialog("Changed in two places", h("p", {}, FORKED))
  }

  private showState(state: "building" | "good" | "broken", text: string): void {
    element("state").className = state
    showText("state", text)
  }

  private showProblems(problems: Problem[], ifBroken = "It has an error."): void {
    const isBroken = problems.some(({ isWarning }) => !isWarning)
    this.problems = problems
    const stays = this.playing && this.playing !== this.game.files ? " The last good game stays." : ""
    this.showState(isBroken ? "broken" : "good", isBroken ? ifBroken + stays : "Up to date")
    this.messages.showProblems(problems)
    this.editors.mark(problems)
    showFileList(this.desk, problems)
    if (isBroken) this.offerImports(problems).catch(() => {})
  }

  /** A beginner types a name of the kit's, or of a picture's, without importing it. */
  private async offerImports(problems: Problem[]): Promise<void> {
    const { files } = this.game
    const importable = await hinting.run("importable", files)
    const fixFor = (problem: Problem): Fix | undefined => {
      const text = files[problem.file] ? textOf(files[problem.file]) : ""
      const word = /^[\p{L}\d]*/u.exec(text.split("\n")[problem.line - 1]?.slice(problem.column - 1) ?? "")?.[0]
      const { name, from } = importable.find((each) => each.name === word) ?? {}
      if (!name || !from || !importing(text, name, from)) return undefined
      const apply = (): void => {
        this.goTo(problem)
        this.editors.code?.addImport(name, from)
      }
      return { label: `Import ${name}`, apply }
    }
    if (problems === this.problems && problems.some(fixFor)) this.messages.showProblems(problems, fixFor)
  }

  private goTo(problem: Problem): void {
    this.desk.show(problem.file)
    this.editors.code?.goTo(problem)
  }

  /** From the editor to the game, or back. */
  swapFocus(): void {
    ;(this.player.hasKeys ? this.editors : this.player).focus()
  }

  focus(): void {
    this.editors.focus()
  }

  close(): Promise<void> {
    this.rebuilder.stop()
    this.game.onSaving = undefined
    return this.game.save()
  }
}
