import { Image } from "@devicescript/graphics"
import { breathe } from "./loop"
import { showMirror } from "./mirror"
import { simulated } from "./oled"
import { COLUMNS, frame, PAGES, PANEL_BYTES, sendRun, shown } from "./panel-ram"
import { finishWrites, isWriting } from "./storage"

// The picture in memory, and the sending of its changes. Methods are looked up beforehand, since that is dear.

const MARK_COLUMNS = 4
/** A run up to this wide has its copier ready, and is worth a breath only every so many times. */
const SMALL_RUN = 20
const SMALL_RUNS = 3

export const frameBytes = frame.buffer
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
const updateShown = shown.blitAt

/** Copies from the frame into the cleared `run`. It is twice as fast as `drawImage`, which clears pixel by pixel. */
function runCopier(count: number): Image["drawTransparentImage"] {
  return Image.alloc(count, 8, 1, run).drawTransparentImage
}

/** By the number of marks. */
const smallCopiers: Image["drawTransparentImage"][] = []
for (let count = SMALL_RUN; count > 0; count -= MARK_COLUMNS) smallCopiers[count / MARK_COLUMNS] = runCopier(count)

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
  // A player who sees the next screen may switch off.
  if (isWriting) await finishWrites()
  let smallRuns = 0
  for (let mark = findMark(255); mark >= 0; ) {
    // A run ends before an unmarked place, or with its page.
    let endMark = findMark(0, mark)
    if (endMark > (mark | 31)) endMark = (mark | 31) + 1
    const place = mark << 2
    const count = (endMark - mark) << 2
    const smallCopier = smallCopiers[endMark - mark]
    if (!smallRuns || !smallCopier) {
      await breathe()
      smallRuns = smallCopier ? SMALL_RUNS - 1 : 0
    } else smallRuns -= 1
    const copy = smallCopier ?? runCopier(count)
    fillRun(0, count, 0)
    copy(frame, -(place & (COLUMNS - 1)), -8 * (mark >> 5))
    // Unchanged marks are trimmed from both ends.
    let first = 0
    let last = count - MARK_COLUMNS
    if (!everything) {
      while (run.getAt(last, "i32") === shown.getAt(place + last, "i32")) {
        last -= MARK_COLUMNS
        if (last < 0) break
      }
      if (last > 0) while (run.getAt(first, "i32") === shown.getAt(place + first, "i32")) first += MARK_COLUMNS
    }
    if (last >= 0) {
      updateShown(place, run, 0, count)
      await sendRun(place + first, last + MARK_COLUMNS - first)
    }
    mark = findMark(255, endMark)
  }
  fillMarks(0)
  // The mirror must also hear of what `showSprite` draws.
  needsFlush = simulated
  if (simulated) await showMirror(frameBytes)
}
