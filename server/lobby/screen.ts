import { BACK, MenuStyle, Tell } from "../../src/console/link/protocol"
import type { Cancel, Clock } from "../clock"
import { frame } from "../net/frames"
import type { Wire } from "../net/wire"

export type Act = () => void | Promise<void>
export type Row = [label: string, choose?: Act]

export interface Menu {
  /** Two lines at most. */
  title: string
  rows: Row[]
  back: Act
  /** Makes it a text, whose rows are only read; this is what the right arrow does. */
  onward?: Act
}

export const stay: Act = () => {}

export function text(title: string, lines: string[], back: Act, onward: Act = back): Menu {
  return { title, rows: lines.map((line) => [line]), back, onward }
}

/** A handheld takes 100 ms to draw a menu, so others' coming and going must not keep it busy. */
export const REFRESH_MS = 400
/** A player may answer a menu whose next version is still on its way. */
const VERSIONS_KEPT = 4

/** What one handheld shows while it is not racing. */
export class Screen {
  private build?: () => Menu
  private versions: { serial: number; menu: Menu }[] = []
  private words = ""
  private serial = 0
  private sentAt = 0
  private cancelRefresh?: Cancel

  constructor(
    private readonly wire: Wire,
    private readonly clock: Clock,
  ) {}

  show(build: () => Menu): void {
    this.close()
    this.build = build
    this.send(MenuStyle.Fresh)
  }

  /** Sends the menu again if its words have changed, but not too often unless the player is waiting for it. */
  refresh(awaited = false): void {
    const wait = this.sentAt + REFRESH_MS - this.clock.now()
    if (awaited || wait <= 0) this.send(MenuStyle.Update)
    else {
      this.cancelRefresh ??= this.clock.after(wait, () => {
        this.cancelRefresh = undefined
        this.send(MenuStyle.Update)
      })
    }
  }

  /** Answers count for nothing until the next `show`. */
  close(): void {
    this.cancelRefresh?.()
    this.cancelRefresh = this.build = undefined
    this.versions = []
    this.words = ""
  }

  /** Does what that row said when the player saw it. */
  async answer(serial: number, row: number): Promise<void> {
    const menu = this.versions.find((version) => version.serial === serial)?.menu
    if (menu) await (row === BACK ? menu.back : (menu.onward ?? menu.rows[row]?.[1]))?.()
  }

  private send(style: MenuStyle): void {
    const menu = this.build?.()
    if (!menu) return
    const labels = menu.rows.map(([label]) => label)
    const words = JSON.stringify([menu.title, labels])
    if (words === this.words) {
      // The same words may now stand for another table.
      this.versions[0].menu = menu
      return
    }
    this.words = words
    this.sentAt = this.clock.now()
    this.serial = (this.serial + 1) % 256
    this.versions = [{ serial: this.serial, menu }, ...this.versions].slice(0, VERSIONS_KEPT)
    const rows = labels.map((label) => frame(Tell.Row, label))
    const textStyle = style === MenuStyle.Fresh ? MenuStyle.Text : MenuStyle.TextUpdate
    this.wire.send(Buffer.concat([...rows, frame(Tell.Menu, this.serial, menu.onward ? textStyle : style, menu.title)]))
  }
}
