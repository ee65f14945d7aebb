import { Image } from "@devicescript/graphics"
import { records } from "../../../shell/best"
import { breathe } from "../../../shell/pace"
import { paint, WIDTH } from "../../../shell/screen"
import { LINE_HEIGHT, print } from "../../../shell/text"
import { hintOf } from "../rules/hints"
import { NO_PIECE } from "../rules/pieces"
import { type BlocksState, MAX_SCORE, PREVIEWS } from "../rules/state"
import { HOLLOW_PREVIEWS, SOLID_PREVIEWS } from "./drawings"

//  Score     |    | hint        The top two lines are what the status row covers at the end,
//        120 |    | hint        when it shows the score itself.
//  Hold [  ] |    | [  ] Next
//            |    | [  ]
//  Level   1 |    |      Best
//  Lines   0 |    |       900
const SIDE_WIDTH = 44
const RIGHT_X = 84
const HOLD_X = 29
const NEXT_X = 87
const PREVIEW_Y = 20
const PREVIEW_WIDTH = 12
const PREVIEW_HEIGHT = 6
const PREVIEW_PITCH = 9
const LEVEL_Y = 6 * LINE_HEIGHT
const BOTTOM_Y = 7 * LINE_HEIGHT
const DIGIT_WIDTH = 5
const MAX_SHOWN_LINES = 9999

let drawnScore: number
let drawnBest: number
let drawnLines: number
let drawnHint: number

/** Touches no more columns than its digits need. */
async function printNumber(value: number, right: number, y: number): Promise<void> {
  await breathe()
  const text = `${Math.min(value, MAX_SCORE)}`
  const width = text.length * DIGIT_WIDTH - 1
  print(`\t${text}`, right - width, y, width)
}

/** Forgets what was drawn beside the well, which is dark but for its labels. */
export function resetSides(): void {
  drawnScore = drawnBest = drawnLines = -1
  drawnHint = records.isRanked ? -1 : 0
}

function drawPreview(solid: boolean, piece: number, x: number, y: number): void {
  const drawing = solid ? SOLID_PREVIEWS : HOLLOW_PREVIEWS
  paint(Image.alloc(PREVIEW_WIDTH, PREVIEW_HEIGHT, 1, drawing, (piece - NO_PIECE) * PREVIEW_WIDTH), x, y)
}

export function drawPreviews(state: BlocksState): void {
  // A piece that cannot be swapped back yet looks fixed, like the stack.
  drawPreview(!state.swapped, state.spare, HOLD_X, PREVIEW_Y)
  for (let place = 0; place < PREVIEWS; place++) {
    drawPreview(!place, state.next[place], NEXT_X, PREVIEW_Y + place * PREVIEW_PITCH)
  }
}

/** Prints the texts that have changed. */
export async function drawTexts(state: BlocksState): Promise<void> {
  const { score, lines, hint } = state
  const best = Math.max(score, records.best)
  if (score !== drawnScore) await printNumber(score, SIDE_WIDTH, LINE_HEIGHT)
  if (best !== drawnBest) await printNumber(best, WIDTH, BOTTOM_Y)
  if (lines !== drawnLines) {
    await printNumber(state.level, SIDE_WIDTH, LEVEL_Y)
    await printNumber(Math.min(lines, MAX_SHOWN_LINES), SIDE_WIDTH, BOTTOM_Y)
  }
  if (hint !== drawnHint) {
    await breathe()
    print(hint || !records.isRanked ? hintOf(state) : "Ranked\n", RIGHT_X, 0, SIDE_WIDTH)
  }
  drawnScore = score
  drawnBest = best
  drawnLines = lines
  drawnHint = hint
}
