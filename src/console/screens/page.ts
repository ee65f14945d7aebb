import { frameBytes, touchAll } from "../../hardware/frame"
import { breathe } from "../../hardware/loop"
import { FIELD_TOP, fill, frame, HEIGHT, WIDTH } from "../../shell/screen"
import { split } from "../../shell/strings"
import { LINE_HEIGHT, print } from "../../shell/text"

export function clearScreen(): void {
  frame.fill(0)
  touchAll(true)
}

/** Puts back a copy of the frame's bytes. */
export function showFrame(copy: Buffer): void {
  frameBytes.set(copy)
  touchAll(true)
}

/** One or two lines in the status row. Under a single line, a rule marks the field's edge. */
export function drawStatusRow(text: string, onDark?: boolean): void {
  if (print(text, 0, 0, WIDTH, FIELD_TOP, onDark) < FIELD_TOP) {
    if (!onDark) fill(0, LINE_HEIGHT, WIDTH, LINE_HEIGHT, 0)
    frame.fillRect(0, FIELD_TOP - 2, WIDTH, 1, 1)
  }
}

/** A new screen with a title, and up to six lines of text if there is any. */
export async function drawPage(title: string, text?: string): Promise<void> {
  await breathe()
  clearScreen()
  drawStatusRow(title, true)
  await breathe()
  if (!text) return
  let y = FIELD_TOP
  for (const paragraph of split(text, "\n")) {
    y = print(paragraph, 0, y, WIDTH, HEIGHT, true)
    await breathe()
  }
}
