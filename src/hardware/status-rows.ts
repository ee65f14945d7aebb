import { drawOnFrame, FIELD_TOP, frame } from "./frame"
import { COLUMNS, pageIn, sendBytes } from "./panel-ram"

// Status rows that are drawn ahead of time. They are kept in the panel's byte order, ready to be sent.

const ROW_BYTES = (COLUMNS * FIELD_TOP) / 8

/** What the frame's status row holds now. */
export function keepStatusRow(): Buffer {
  const row = Buffer.alloc(ROW_BYTES)
  pageIn(row, 0).drawTransparentImage(frame, 0, 0)
  pageIn(row, COLUMNS).drawTransparentImage(frame, 0, -8)
  return row
}

/** Sends a row that was kept, and then puts it into the frame. */
export async function showStatusRow(row: Buffer): Promise<void> {
  await sendBytes(0, row, 0, COLUMNS)
  await sendBytes(COLUMNS, row, COLUMNS, COLUMNS)
  drawOnFrame(pageIn(row, 0), 0, 0)
  drawOnFrame(pageIn(row, COLUMNS), 0, 8)
}
