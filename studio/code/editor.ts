import { redo, undo } from "@codemirror/commands"
import { javascript } from "@codemirror/lang-javascript"
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint"
import { EditorState, Prec, type Text } from "@codemirror/state"
import { oneDark } from "@codemirror/theme-one-dark"
import { EditorView, keymap } from "@codemirror/view"
import { basicSetup } from "codemirror"
import { bytesOf, textOf } from "../../builder/files"
import type { Problem } from "../../builder/problems"
import type { Changes, Desk } from "../desk"
import { button, h, row } from "../dom"
import { hints } from "./hints"
import { importing } from "./imports"
import { tuneButtons } from "./tunes"

/** Edits one text file of a game, and keeps its undo while other files show. */
export class CodeEditor {
  readonly element: HTMLElement
  private readonly view: EditorView

  constructor(
    desk: Desk,
    private readonly path: string,
    extraTools: HTMLElement[],
  ) {
    const asFile = (text: Text): Changes => ({ [path]: bytesOf(text.toString()) })
    const extensions = [
      basicSetup,
      oneDark,
      lintGutter(),
      path.endsWith(".ts")
        ? [javascript({ typescript: true }), hints(path, () => desk.files), tuneButtons, EditorView.lineWrapping]
        : [],
      EditorView.contentAttributes.of({ "aria-label": path }),
      // That key is the page's, and leads to the game.
      Prec.highest(keymap.of([{ key: "Mod-Enter", run: () => true }])),
      EditorState.transactionFilter.of((change) =>
        !change.docChanged || desk.allows(asFile(change.newDoc)) ? change : [],
      ),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && desk.type(asFile(state.doc))),
    ]
    this.view = new EditorView({ doc: textOf(desk.files[path]), extensions })
    const tools = row(
      button("Undo", () => undo(this.view)),
      button("Redo", () => redo(this.view)),
      extraTools,
    )
    this.element = h("div", { className: "editor code" }, tools, this.view.dom)
  }

  get text(): string {
    return this.view.state.doc.toString()
  }

  private placeOf({ line, column }: Pick<Problem, "line" | "column">): { from: number; to: number } {
    const { doc } = this.view.state
    const { from, to, text } = doc.line(Math.max(1, Math.min(line, doc.lines)))
    const word = column > 1 && this.view.state.wordAt(Math.min(to, from + column - 1))
    return word || { from: from + Math.max(0, text.search(/\S/)), to }
  }

  mark(problems: Problem[]): void {
    const own = problems.filter(({ file }) => file === this.path)
    const marks = own.map((each): Diagnostic => {
      const { from, to } = this.placeOf(each)
      return { from, to, message: each.message, severity: each.isWarning ? "warning" : "error" }
    })
    this.view.dispatch(setDiagnostics(this.view.state, marks))
  }

  goTo(place: Pick<Problem, "line" | "column">): void {
    const { from } = this.placeOf(place)
    this.view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) })
    this.focus()
  }

  addImport(name: string, from: string): void {
    this.view.dispatch({ changes: importing(this.text, name, from) })
  }

  focus(): void {
    this.view.focus()
  }
}
