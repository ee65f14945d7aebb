import { Image } from "@devicescript/graphics"
import { losePanel, panelAddress, panelMargin, panelWorks, transact } from "./oled"

// The one copy of what the panel shows. Only this file and panel-pages.ts change it. A place in the panel's RAM is 128
// times its page (a strip 8 px high) plus its column. A run of places is sent as one transaction: the commands that move
// the panel's pointer, each after a control byte of its own, and then the data.

export const COLUMNS = 128
export const PAGES = 8
export const PANEL_BYTES = COLUMNS * PAGES
/** Changes are found so many columns at a time. */
export const MARK_COLUMNS = 4

const ONE_COMMAND = 0x80
const ALL_DATA = 0x40
export const SET_PAGE = 0xb0
export const SET_HIGH_HALF = 0x10
const UNKNOWN = -1
const SHORT_RUN = 8

export const shown = Buffer.alloc(PANEL_BYTES)
/** Draws on `shown`, seen as one long strip. */
const drawOnShown = Image.alloc(PANEL_BYTES, 8, 1, shown).drawImage
/** Where the panel's pointer is, as the commands that would put it there. */
let pointedPage = UNKNOWN
let pointedHighHalf = UNKNOWN

/** For `panel-pages.ts`, which moves the pointer itself. */
export function forgetPointer(): void {
  pointedPage = pointedHighHalf = UNKNOWN
}

function newPacket(commands: number, count: number): Buffer {
  const packet = Buffer.alloc(2 * commands + 1 + count)
  packet.fillAt(0, 2 * commands, ONE_COMMAND)
  packet[2 * commands] = ALL_DATA
  return packet
}

/** Packets for short runs and for a whole page are kept ready, by length. Only the low half of the column is always sent. */
const withOneCommand: Buffer[] = []
const withTwoCommands: Buffer[] = []
const withThreeCommands: Buffer[] = []
export const forWholePage = newPacket(3, COLUMNS)
for (let count = 20; count > 8; count -= 4) withThreeCommands[count] = newPacket(3, count)
for (let count = SHORT_RUN; count > 0; count -= 2) {
  withOneCommand[count] = newPacket(1, count)
  withTwoCommands[count] = newPacket(2, count)
  withThreeCommands[count] = newPacket(3, count)
}

/** Sends bytes of `shown` that lie on one page. A short run leaves out the commands that would change nothing. */
async function sendRun(place: number, count: number): Promise<void> {
  const column = (place & (COLUMNS - 1)) + panelMargin
  const page = SET_PAGE | (place >> 7)
  const highHalf = SET_HIGH_HALF | (column >> 4)
  let packet = withTwoCommands[count]
  let dataAt = 5
  if (packet && page === pointedPage) {
    if (highHalf === pointedHighHalf) {
      packet = withOneCommand[count]
      dataAt = 3
    } else packet[1] = highHalf
  } else if (packet && highHalf === pointedHighHalf) packet[1] = page
  else {
    packet = withThreeCommands[count] ?? (count === COLUMNS ? forWholePage : newPacket(3, count))
    packet[1] = page
    packet[3] = highHalf
    dataAt = 7
  }
  packet[dataAt - 2] = column & 15
  packet.blitAt(dataAt, shown, place, count)
  pointedPage = page
  // The datasheets do not say whether the column's high half carries over, so it is sent again after an overflow.
  pointedHighHalf = (column & 15) + count > 15 ? UNKNOWN : highHalf
  if (panelWorks) if (await transact(panelAddress, packet)) losePanel()
}

/** Has the panel show a sprite that is at most 8 px high. */
export async function sendSprite(sprite: Image, x: number, y: number): Promise<void> {
  const count = sprite.width
  const place = ((y >> 3) << 7) + x
  y &= 7
  drawOnShown(sprite, place, y)
  await sendRun(place, count)
  if (y + sprite.height <= 8) return
  drawOnShown(sprite, place + COLUMNS, y - 8)
  await sendRun(place + COLUMNS, count)
}

/** Has one page show `count` of these bytes. */
export async function sendBytes(place: number, bytes: Buffer, from: number, count: number): Promise<void> {
  shown.blitAt(place, bytes, from, count)
  await sendRun(place, count)
}

/** The same, but without the columns at either end that the panel already shows. */
export async function sendChanges(place: number, bytes: Buffer, count: number): Promise<void> {
  let first = 0
  let last = count - MARK_COLUMNS
  while (bytes.getAt(last, "i32") === shown.getAt(place + last, "i32")) {
    // Only images can be compared natively, which is the quick way past a page that has not changed.
    if (!last) return
    if (last === COLUMNS - MARK_COLUMNS && pageIn(bytes, 0).equals(pageIn(shown, place))) return
    last -= MARK_COLUMNS
  }
  if (last) while (bytes.getAt(first, "i32") === shown.getAt(place + first, "i32")) first += MARK_COLUMNS
  await sendBytes(place + first, bytes, first, last + MARK_COLUMNS - first)
}

/** A page's bytes, seen as an image. */
export function pageIn(bytes: Buffer, from: number): Image {
  return Image.alloc(COLUMNS, 8, 1, bytes, from)
}
