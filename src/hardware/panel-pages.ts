import { breathe } from "./loop"
import { losePanel, panelAddress, panelMargin, panelWorks, transact } from "./oled"
import {
  COLUMNS,
  forgetPointer,
  forWholePage,
  MARK_COLUMNS,
  PANEL_BYTES,
  SET_HIGH_HALF,
  SET_PAGE,
  sendChanges,
  shown,
} from "./panel-ram"

// A second picture beside the console's frame, for games that change most of the screen at once. It is laid out as on
// the panel, so sending it takes no conversion.

/** A page takes 3 ms on the bus. */
const PAGES_A_BREATH = 3
const DATA_AT = 7
const LAST_WORD = COLUMNS - MARK_COLUMNS

/** Page by page. */
export const pictureBytes = Buffer.alloc(PANEL_BYTES)
const page = Buffer.alloc(COLUMNS)

// Finding a method by its name costs as much as several bytecodes.
const copyToPage = page.blitAt
const copyToShown = shown.blitAt
const copyToPacket = forWholePage.blitAt

/** Has the panel show the picture's first pages, from its own `firstPage` to its bottom. */
export async function sendPicture(firstPage: number): Promise<void> {
  // Each whole page begins at the same column.
  forWholePage[3] = SET_HIGH_HALF
  forWholePage[5] = panelMargin
  let breathesAt = 0
  for (let from = 0, place = firstPage * COLUMNS; place < PANEL_BYTES; from += COLUMNS, place += COLUMNS) {
    if (from === breathesAt) {
      await breathe()
      breathesAt += PAGES_A_BREATH * COLUMNS
    }
    // Most pages of a scrolling game have changed at both ends, and need no search for what has.
    if (pictureBytes.getAt(from, "i32") !== shown.getAt(place, "i32"))
      if (pictureBytes.getAt(from + LAST_WORD, "i32") !== shown.getAt(place + LAST_WORD, "i32")) {
        copyToShown(place, pictureBytes, from, COLUMNS)
        copyToPacket(DATA_AT, pictureBytes, from, COLUMNS)
        forWholePage[1] = SET_PAGE | (place >> 7)
        if (panelWorks) if (await transact(panelAddress, forWholePage)) losePanel()
        continue
      }
    forgetPointer()
    copyToPage(0, pictureBytes, from, COLUMNS)
    await sendChanges(place, page, COLUMNS)
  }
  forgetPointer()
}
