import { textOf } from "../builder/files"
import { isMapFile, LEGEND_FILE, SHEET_FILE } from "../builder/maps"
import type { Problem } from "../builder/problems"
import { element } from "../sim/web/page"
import { Easel } from "./art/easel"
import { MapEditor } from "./art/map-editor"
import { PictureEditor } from "./art/picture-editor"
import { CodeEditor } from "./code/editor"
import type { Desk } from "./desk"
import { ask } from "./dialogs"
import { button, h, row } from "./dom"
import { renameFile } from "./new-files"

/** Shows the desk's file in the editor that suits it. */
export class Editors {
  private readonly easel: Easel
  private readonly pictures: PictureEditor
  private readonly maps: MapEditor
  private readonly texts = new Map<string, CodeEditor>()
  private problems: Problem[] = []

  constructor(private readonly desk: Desk) {
    this.easel = new Easel(desk)
    this.pictures = new PictureEditor(desk, this.easel)
    this.maps = new MapEditor(desk, this.easel)
    this.easel.element.addEventListener("keydown", (event) => {
      const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase()
      if (key !== "z" && key !== "y") return
      event.preventDefault()
      desk[key === "y" || event.shiftKey ? "redo" : "undo"]()
    })
  }

  private fileTools(path: string): HTMLElement[] {
    const { desk } = this
    if (path === "index.ts" || path === LEGEND_FILE || SHEET_FILE.test(path)) return []
    const remove = (): void =>
      ask(`Delete ${path}?`, [h("p", {}, "History can bring it back.")], "Delete it", () =>
        desk.change({ [path]: undefined }, "index.ts", true),
      )
    return [button("Rename", () => renameFile(desk)), button("Delete", remove)]
  }

  /** A new one if the file was changed by other means than typing. */
  private textEditor(path: string): CodeEditor {
    const known = this.texts.get(path)
    if (known?.text === textOf(this.desk.files[path])) return known
    const editor = new CodeEditor(this.desk, path, this.fileTools(path))
    editor.mark(this.problems)
    this.texts.set(path, editor)
    return editor
  }

  private editorFor(path: string): HTMLElement {
    const isPicture = /\.png$/i.test(path)
    if (!isPicture && !isMapFile(path)) return this.textEditor(path).element
    try {
      this[isPicture ? "pictures" : "maps"].show(this.fileTools(path))
      return this.easel.element
    } catch (error) {
      // As text, a map can be mended.
      if (!isPicture) return this.textEditor(path).element
      return h(
        "div",
        { className: "editor" },
        row(this.fileTools(path)),
        h("p", { className: "fault" }, (error as Error).message),
      )
    }
  }

  show(): void {
    const editor = this.editorFor(this.desk.path)
    if (!editor.isConnected) element("editor").replaceChildren(editor)
  }

  /** Undefined unless a text shows. */
  get code(): CodeEditor | undefined {
    return [...this.texts.values()].find((editor) => editor.element.isConnected)
  }

  mark(problems: Problem[]): void {
    this.problems = problems
    for (const editor of this.texts.values()) editor.mark(problems)
  }

  focus(): void {
    ;(this.code ?? element("editor").querySelector<HTMLElement>("[role=application]"))?.focus()
  }
}
