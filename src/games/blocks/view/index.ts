import { Image } from "@devicescript/graphics"
import { breathe } from "../../../shell/pace"
import { Phase } from "../../../shell/rules"
import { FIELD_TOP, frame, HEIGHT, WIDTH } from "../../../shell/screen"
import { playTune } from "../../../shell/sound"
import { LINE_HEIGHT } from "../../../shell/text"
import { type BlocksState, Hint, Report } from "../rules/state"
import { PLAY_SCREEN, START_SCREEN } from "./drawings"
import { drawPreviews, drawTexts, resetSides } from "./sides"
import { drawFalling, drawLocked, drawStack, drawWipe } from "./well"

/** Where the start screen names the double press, after A. */
const DOUBLE_PRESS_X = 5
const DOUBLE_PRESS_Y = 54
const DOUBLE_PRESS_WIDTH = 38

function lockTune(hint: number): string {
  if (hint & (Hint.LevelUp | Hint.EmptyWell)) return "aehmeimqty"
  if (hint & Hint.Spin || (hint & Hint.Lines) === 4) return "mqtyty"
  // A thud, or a rising note for each line.
  return hint ? "hmq".slice(0, hint & Hint.Lines) : "a"
}

async function drawReport(state: BlocksState, report: number): Promise<void> {
  if (report & Report.Collapsed) await drawStack(state.cells)
  if (report & Report.Locked) {
    drawLocked(state)
    playTune(lockTune(state.hint))
    await breathe()
  } else if (report & Report.Turned) playTune("t")
  else if (report & Report.Swapped) playTune("mh")
  if (state.phase === Phase.Playing) {
    if (state.fullRows) drawWipe(state)
    else if (report & Report.Moved) drawFalling(state)
  }
  if (report & Report.Spawned) {
    await breathe()
    drawPreviews(state)
  }
  // A soft drop's points show when it ends: printing them for every row would hold up turns and shifts.
  if (report & ~(Report.Moved | Report.Turned)) await drawTexts(state)
}

/** When drawing everything, the console has already touched the whole screen. */
export async function drawBlocks(state: BlocksState, everything: boolean): Promise<void> {
  if (!everything) await drawReport(state, state.report)
  else if (state.phase === Phase.Waiting) {
    frame.drawTransparentImage(Image.alloc(WIDTH, HEIGHT - FIELD_TOP, 1, START_SCREEN), 0, FIELD_TOP)
    if (!state.doublePressDrops) frame.fillRect(DOUBLE_PRESS_X, DOUBLE_PRESS_Y, DOUBLE_PRESS_WIDTH, LINE_HEIGHT, 0)
  } else {
    frame.drawTransparentImage(Image.alloc(WIDTH, HEIGHT, 1, PLAY_SCREEN), 0, 0)
    resetSides()
    await drawReport(state, Report.Collapsed | Report.Spawned | Report.Moved)
  }
}
