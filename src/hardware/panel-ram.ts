import { Image } from "@devicescript/graphics"
import { rest } from "./loop"
import { losePanel, panelAddress, panelMargin, panelWorks, transact } from "./oled"

// A copy of the panel's RAM, and the sending of runs from it. A place in that RAM is 128 times its page
// (a strip 8 px high) plus its column. A run is one transaction: the commands that move the panel's
// pointer, each after a control byte of its own, and then the data.

export const COLUMNS = 128
export const PAGES = 8
export const PANEL_BYTES = COLUMNS * PAGES

/** The status row lies above this line: exactly the yellow band of two-colour panels. */
export const FIELD_TOP = 16
const FIELD_PAGE = FIELD_TOP / 8
const ONE_COMMAND = 0x80
const ALL_DATA = 0x40
const SET_PAGE = 0xb0
const SET_HIGH_HALF = 0x10
const UNKNOWN = -1

export const frame = Image.alloc(COLUMNS, 8 * PAGES, 1)
export const drawOnFrame = frame.drawImage
/** What the panel shows, place by place. */
export const shown = Buffer.alloc(PANEL_BYTES)
/** Draws on `shown`, seen as one long strip. */
const drawOnShown = Image.alloc(PANEL_BYTES, 8, 1, shown).drawImage
let pointedPage = UNKNOWN
/** Of the pointer's column. */
let pointedHighHalf = UNKNOWN

function newPacket(commands: number, count: number): Buffer {
  const packet = Buffer.alloc(2 * commands + 1 + count)
  packet.fillAt(0, 2 * commands, ONE_COMMAND)
  packet[2 * commands] = ALL_DATA
  return packet
}

// Short runs have their packets ready, by length, and so has a whole page.
const withOneCommand: Buffer[] = []
const withTwoCommands: Buffer[] = []
const withThreeCommands: Buffer[] = []
const forWholePage = newPacket(3, COLUMNS)
for (let count = 20; count > 8; count -= 4) withThreeCommands[count] = newPacket(3, count)
for (let count = 8; count > 0; count -= 2) {
  withOneCommand[count] = newPacket(1, count)
  withTwoCommands[count] = newPacket(2, count)
  withThreeCommands[count] = newPacket(3, count)
}
await rest(0)

/** Sends bytes of `shown` that lie on one page. */
export async function sendRun(place: number, count: number): Promise<void> {
  const column = (place & (COLUMNS - 1)) + panelMargin
  const packet = withThreeCommands[count] ?? (count === COLUMNS ? forWholePage : newPacket(3, count))
  packet[1] = SET_PAGE | (place >> 7)
  packet[3] = SET_HIGH_HALF | (column >> 4)
  packet[5] = column & 15
  packet.blitAt(7, shown, place, count)
  pointedPage = pointedHighHalf = UNKNOWN
  if (panelWorks) if (await transact(panelAddress, packet)) losePanel()
}

/**
 * Draws a sprite over two neighbouring cells of the field, or one, and sends it at once. That takes half the
 * time of finding what has changed. The sprite is 2, 4, 6 or 8 px wide, and begins `inset` px into its cells.
 */
export async function paintStep(sprite: Image, from: number, to: number, inset: number): Promise<void> {
  let cell = from
  if (to < from) cell = to
  const x = ((cell & 31) << 2) + inset
  const y = FIELD_TOP + ((cell >> 5) << 2)
  drawOnFrame(sprite, x, y)
  const count = sprite.width
  const column = x + panelMargin
  const highHalf = column >> 4
  const lowHalf = column & 15
  let packet: Buffer
  for (;;) {
    const page = FIELD_PAGE + (from >> 6)
    const place = (page << 7) + x
    drawOnShown(sprite, place, y - (page << 3))
    let dataAt = 5
    if (page === pointedPage) {
      if (highHalf === pointedHighHalf) {
        packet = withOneCommand[count]
        dataAt = 3
      } else {
        packet = withTwoCommands[count]
        packet[1] = SET_HIGH_HALF | highHalf
      }
    } else {
      if (highHalf === pointedHighHalf) packet = withTwoCommands[count]
      else {
        packet = withThreeCommands[count]
        packet[3] = SET_HIGH_HALF | highHalf
        dataAt = 7
      }
      packet[1] = SET_PAGE | page
      pointedPage = page
    }
    packet[dataAt - 2] = lowHalf
    packet.blitAt(dataAt, shown, place, count)
    // The datasheets leave open what becomes of a high half that the pointer has counted past.
    if (lowHalf + count > 15) pointedHighHalf = UNKNOWN
    else pointedHighHalf = highHalf
    if (panelWorks) if (await transact(panelAddress, packet)) losePanel()
    if ((from ^ to) < 64) return
    from = to
  }
}
