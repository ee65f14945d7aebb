import type { Size } from "../../builder/bitmaps"
import type { Desk } from "../desk"
import { ask } from "../dialogs"
import { button, field, fill, h, numberInput, row } from "../dom"
import { type Canvas, Grid, type Tool } from "./grid"

const TOOLS: Record<Tool, string> = { pen: "Pen", eraser: "Eraser", fill: "Fill", move: "Scroll" }

/** What the editors of pictures and of maps share: tools above a grid, and a strip of choices below it. */
export class Easel {
  tool: Tool = "pen"
  private readonly tools = row()
  private readonly grid = new Grid()
  private readonly strip = h("div", { className: "row strip" })
  readonly element = h("div", { className: "editor art" }, this.tools, this.grid.element, this.strip)

  constructor(private readonly desk: Desk) {}

  show(canvas: Omit<Canvas, "tool">, extraTools: HTMLElement[], choices: HTMLElement[]): void {
    const { desk } = this
    const pick = (tool: Tool): void => {
      this.tool = tool
      desk.show(desk.path)
    }
    const tools = (Object.keys(TOOLS) as Tool[]).map((tool) =>
      button(TOOLS[tool], () => pick(tool), { ariaPressed: `${tool === this.tool}` }),
    )
    fill(
      this.tools,
      h("span", { className: "group" }, tools),
      button("Undo", () => desk.undo()),
      button("Redo", () => desk.redo()),
      extraTools,
    )
    fill(this.strip, choices)
    this.grid.show({ ...canvas, tool: this.tool })
  }
}

/** Two fields for a form, and what they hold. */
export function sizeFields(usual: Size, most: Size, unit: string): [HTMLElement, () => Size] {
  const [width, height] = [numberInput(usual.width, most.width), numberInput(usual.height, most.height)]
  return [
    row(field(`Width in ${unit}`, width), field(`Height in ${unit}`, height)),
    () => ({ width: width.valueAsNumber, height: height.valueAsNumber }),
  ]
}

export function sizeButton(size: Size, most: Size, unit: string, resize: (size: Size) => void): HTMLElement {
  return button(`Size ${size.width}x${size.height}`, () => {
    const [fields, chosen] = sizeFields(size, most, unit)
    ask("Another size", [fields], "Change it", () => resize(chosen()))
  })
}
