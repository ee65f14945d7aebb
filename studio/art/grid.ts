import type { Size } from "../../builder/bitmaps"
import { h } from "../dom"
import { type Cells, filled, isInside, type Point, valueAt, withLine } from "./cells"

export type Tool = "pen" | "eraser" | "fill" | "move"

export interface Canvas {
  cells: Cells
  /** How a value looks, if it is not empty. */
  lookOf(value: number): CanvasImageSource | undefined
  /** The shape of a cell, in the game's pixels. */
  cell: Size
  /** What the pen and the fill put down. */
  ink: number
  tool: Tool
  done(cells: Cells): void
}

const CELL_PX = { least: 14, most: 44 }
const ARROWS: Record<string, Point> = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] }
const HOW = "Drawing area. The arrows move, Space draws, and Shift with an arrow draws a line."

/** Cells to paint on, by mouse, finger or keyboard. */
export class Grid {
  private readonly canvas = h("canvas", { tabIndex: 0, role: "application", ariaLabel: HOW })
  private readonly marker = h("div", { className: "cursor" })
  readonly element = h("div", { className: "grid" }, h("div", {}, this.canvas, this.marker))
  private shown!: Canvas
  private size: Size = { width: 1, height: 1 }
  private cursor: Point = [0, 0]
  private stroke?: { pointer: number; cells: Cells; value: number }

  constructor() {
    const { canvas } = this
    canvas.onpointerdown = (event) => this.begin(event)
    canvas.onpointermove = (event) => this.stroke?.pointer === event.pointerId && this.drawTo(this.pointOf(event))
    canvas.onpointerup = canvas.onpointercancel = (event) => this.stroke?.pointer === event.pointerId && this.end()
    canvas.oncontextmenu = (event) => event.preventDefault()
    canvas.addEventListener("keydown", (event) => this.onKey(event))
    new ResizeObserver(() => this.shown && this.draw()).observe(this.element)
  }

  show(canvas: Canvas): void {
    this.shown = canvas
    if (!isInside(canvas.cells, this.cursor)) this.cursor = [0, 0]
    // With the tool for moving, a finger scrolls.
    this.canvas.style.touchAction = canvas.tool === "move" ? "auto" : "none"
    this.draw()
  }

  private draw(): void {
    const { cell, lookOf } = this.shown
    const cells = this.stroke?.cells ?? this.shown.cells
    const shape = cell.height / cell.width
    const { offsetWidth, offsetHeight } = this.element
    // A long map scrolls sideways, and keeps cells that a finger can hit.
    const fits = Math.min(
      cell.width > 1 ? CELL_PX.most : (offsetWidth - 24) / cells.width,
      (offsetHeight - 24) / cells.height / shape,
    )
    const width =
      Math.max(1, Math.floor(Math.max(CELL_PX.least, Math.min(CELL_PX.most, fits)) / cell.width)) * cell.width
    const height = width * shape
    this.size = { width, height }
    const context = Object.assign(this.canvas, {
      width: cells.width * width,
      height: cells.height * height,
    }).getContext("2d")
    if (!context) return
    Object.assign(context, { imageSmoothingEnabled: false, fillStyle: "#8884" })
    for (const [at, value] of cells.pixels.entries()) {
      const look = value && lookOf(value)
      if (look)
        context.drawImage(look, (at % cells.width) * width, Math.floor(at / cells.width) * height, width, height)
    }
    for (let x = 0; x < cells.width; x++) context.fillRect(x * width, 0, 1, this.canvas.height)
    for (let y = 0; y < cells.height; y++) context.fillRect(0, y * height, this.canvas.width, 1)
    this.placeMarker()
  }

  private placeMarker(): void {
    const { width, height } = this.size
    const [x, y] = this.cursor
    this.marker.style.cssText = `left:${x * width}px;top:${y * height}px;width:${width}px;height:${height}px`
  }

  private pointOf({ clientX, clientY }: PointerEvent): Point {
    const { x, y } = this.canvas.getBoundingClientRect()
    return [Math.floor((clientX - x) / this.size.width), Math.floor((clientY - y) / this.size.height)]
  }

  private begin(event: PointerEvent): void {
    if (this.stroke || this.shown.tool === "move") return
    this.canvas.setPointerCapture(event.pointerId)
    this.startAt(this.pointOf(event), event.pointerId, event.button === 2)
  }

  private startAt(point: Point, pointer: number, erases: boolean): void {
    const { cells, tool, ink } = this.shown
    // A fill turns what is full back to empty.
    const empties = erases || tool === "eraser" || (tool === "fill" && valueAt(cells, point) === ink)
    const value = empties ? 0 : ink
    this.cursor = point
    this.stroke = { pointer, value, cells: tool === "fill" ? filled(cells, point, value) : cells }
    this.drawTo(point)
  }

  private drawTo(point: Point): void {
    const { stroke } = this
    if (stroke && this.shown.tool !== "fill") stroke.cells = withLine(stroke.cells, this.cursor, point, stroke.value)
    this.cursor = point
    this.draw()
  }

  private end(): void {
    const { cells = this.shown.cells } = this.stroke ?? {}
    this.stroke = undefined
    if (cells.pixels.some((value, at) => value !== this.shown.cells.pixels[at])) this.shown.done(cells)
  }

  private onKey(event: KeyboardEvent): void {
    const [arrow, erases] = [ARROWS[event.key], ["Delete", "Backspace"].includes(event.key)]
    if (event.ctrlKey || event.metaKey || !(arrow || erases || [" ", "Enter"].includes(event.key))) return
    event.preventDefault()
    const next: Point = [this.cursor[0] + (arrow?.[0] ?? 0), this.cursor[1] + (arrow?.[1] ?? 0)]
    if (!arrow || event.shiftKey) this.startAt(this.cursor, -1, erases)
    this.drawTo(isInside(this.shown.cells, next) ? next : this.cursor)
    this.end()
    this.marker.scrollIntoView({ block: "nearest", inline: "nearest" })
  }
}
