import { Image } from "@devicescript/graphics"
import { breathe } from "./loop"
import { showMirror } from "./mirror"
import { simulated } from "./oled"
import { COLUMNS, MARK_COLUMNS, PAGES, PANEL_BYTES, sendBytes, sendChanges, sendSprite } from "./panel-ram"
import { finishWrites, isWriting } from "./storage"

// The picture in memory, and which parts of it have to be sent. Methods are looked up once, since a look-up is slow.

/** The status row lies above this line: exactly the yellow band of two-colour panels. */
export const FIELD_TOP = 16
/** A run is a row of changed bytes. The function that copies one is made beforehand up to this width, and for a page. */
const SMALL_RUN = 20
/** What a run costs besides its bytes, counted in bytes. The buttons are read after four small runs, or two pages. */
const WORK_PER_RUN = 45
const WORK_PER_BREATH = 190

export const frame = Image.alloc(COLUMNS, 8 * PAGES, 1)
export const frameBytes = frame.buffer
export const drawOnFrame = frame.drawImage
/**
 * A byte for every four places, 255 where the frame may differ from the panel. One native `fillRect`
 * marks a rectangle, and one native `indexOf` finds a run. The last byte stays 0, and ends the last run.
 */
const marks = Buffer.alloc(PANEL_BYTES / MARK_COLUMNS + 1)
/** The marks as an image: a column for each page, and 8 px for each mark. */
const marksImage = Image.alloc(PAGES, 2 * COLUMNS, 1, marks)
const findMark = marks.indexOf
const markArea = marksImage.fillRect
const fillMarks = marksImage.fill
export let needsFlush: boolean

/** A run of the frame, laid out as on the panel. */
const run = Buffer.alloc(COLUMNS)
const fillRun = run.fillAt

/** Copies from the frame into the cleared `run`. It is twice as fast as `drawImage`, which clears pixel by pixel. */
function runCopier(count: number): Image["drawTransparentImage"] {
  return Image.alloc(count, 8, 1, run).drawTransparentImage
}

/** By the number of marks. */
const copiers: Image["drawTransparentImage"][] = []
for (let count = SMALL_RUN; count > 0; count -= MARK_COLUMNS) copiers[count / MARK_COLUMNS] = runCopier(count)
copiers[COLUMNS / MARK_COLUMNS] = runCopier(COLUMNS)

/** Has a rectangle of the frame sent to the panel. It grows to whole marks, which are 4 px wide and 8 high. */
export function touch(x: number, y: number, width: number, height: number): void {
  const page = y >> 3
  const left = x >> 2
  markArea(page, left << 3, ((y + height + 7) >> 3) - page, (((x + width + 3) >> 2) - left) << 3, 1)
  needsFlush = true
}

/** Marks all of the frame, or none of it. */
export function touchAll(changed: boolean): void {
  fillMarks(+changed)
  needsFlush = true
}

/** Sends what has changed, or `everything` to a panel whose RAM is unknown. */
export async function flush(everything?: boolean): Promise<void> {
  if (everything) fillMarks(1)
  else if (!needsFlush) return
  // Saves must be in flash first, since a player who sees the next screen may switch off.
  if (isWriting) await finishWrites()
  let work = WORK_PER_BREATH
  for (let mark = findMark(255); mark >= 0; ) {
    // A run ends before an unmarked place, or with its page.
    let endMark = findMark(0, mark)
    if (endMark > (mark | 31)) endMark = (mark | 31) + 1
    const place = mark << 2
    const count = (endMark - mark) << 2
    if (work >= WORK_PER_BREATH) {
      await breathe()
      work = 0
    }
    work += WORK_PER_RUN + count
    const copy = copiers[endMark - mark] ?? runCopier(count)
    fillRun(0, count, 0)
    copy(frame, -(place & (COLUMNS - 1)), -8 * (mark >> 5))
    if (everything) await sendBytes(place, run, 0, count)
    else await sendChanges(place, run, count)
    mark = findMark(255, endMark)
  }
  fillMarks(0)
  // The mirror must also hear of what `showSprite` draws.
  needsFlush = simulated
  if (simulated) await showMirror(frameBytes)
}

/**
 * Draws a sprite, dark pixels included, and sends it at once. That takes half the time of finding what has changed.
 * It is at most 8 px high, and must lie wholly on the screen.
 */
export async function showSprite(sprite: Image, x: number, y: number): Promise<void> {
  drawOnFrame(sprite, x, y)
  await sendSprite(sprite, x, y)
}
