import { Image } from "@devicescript/graphics"
import { COLUMNS, drawOnFrame, FIELD_TOP, frame, sendRun, shown } from "./panel-ram"

// Status rows that are drawn ahead of time. They are kept as the panel takes them, so showing one begins with the bus.

const ROW_BYTES = (COLUMNS * FIELD_TOP) / 8

function pageOf(row: Buffer, page: number): Image {
  return Image.alloc(COLUMNS, 8, 1, row, page * COLUMNS)
}

/** What the frame's status row holds now. */
export function keepStatusRow(): Buffer {
  const row = Buffer.alloc(ROW_BYTES)
  pageOf(row, 0).drawTransparentImage(frame, 0, 0)
  pageOf(row, 1).drawTransparentImage(frame, 0, -8)
  return row
}

/** Sends a row that was kept, and then puts it into the frame. */
export async function showStatusRow(row: Buffer): Promise<void> {
  shown.blitAt(0, row, 0, ROW_BYTES)
  await sendRun(0, COLUMNS)
  await sendRun(COLUMNS, COLUMNS)
  drawOnFrame(pageOf(row, 0), 0, 0)
  drawOnFrame(pageOf(row, 1), 0, 8)
}
