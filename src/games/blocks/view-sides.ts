import { breathe } from "../../shell/pace"
import { scoreAt } from "../../shell/scores"
import { fill } from "../../shell/screen"
import { LINE_HEIGHT, print } from "../../shell/text"
import { drawPreview, Look } from "./art"
import { hintOf } from "./rules-hints"
import { NO_PIECE } from "./rules-pieces"
import { type BlocksState, PREVIEWS } from "./rules-state"

//  Score     |    | hint        The top two lines are what the status row covers at the end,
//        120 |    | hint        when it shows the score itself.
//  Hold [  ] |    | [  ] Next
//            |    | [  ]
//  Level   1 |    |      Best
//  Lines   0 |    |       900
const SIDE_WIDTH = 44
const RIGHT_X = 84
const BOX_WIDTH = 18
const BOX_Y = 17
const BOX_PADDING = 3
const PREVIEW_PITCH = 9
const HOLD_X = SIDE_WIDTH - BOX_WIDTH
const LABEL_Y = BOX_Y + 2
const BOTTOM_Y = 6 * LINE_HEIGHT

let drawnScore = 0
let drawnBest = 0
let drawnLines = 0
let drawnHint = 0

function emptyBox(x: number, pieces: number): void {
  const height = pieces * PREVIEW_PITCH + BOX_PADDING
  fill(x, BOX_Y, BOX_WIDTH, height, 1)
  fill(x + 1, BOX_Y + 1, BOX_WIDTH - 2, height - 2, 0)
}

function drawBest(): void {
  print(`\t${drawnBest}`, RIGHT_X, BOTTOM_Y + LINE_HEIGHT, SIDE_WIDTH)
}

export async function drawLabels(state: BlocksState): Promise<void> {
  print("Score", 0, 0, SIDE_WIDTH)
  print("Hold", 0, LABEL_Y, HOLD_X)
  print("\tNext", RIGHT_X, LABEL_Y, SIDE_WIDTH)
  print("\tBest", RIGHT_X, BOTTOM_Y, SIDE_WIDTH)
  drawnBest = scoreAt(state.table, 0)
  drawBest()
  drawnScore = drawnLines = drawnHint = -1
  await breathe()
}

export function drawBoxes(state: BlocksState): void {
  const y = BOX_Y + BOX_PADDING
  emptyBox(HOLD_X, 1)
  if (state.spare !== NO_PIECE)
    drawPreview(state.swapped ? Look.Stack : Look.Falling, state.spare, HOLD_X + BOX_PADDING, y)
  emptyBox(RIGHT_X, PREVIEWS)
  for (let place = 0; place < PREVIEWS; place++) {
    drawPreview(place ? Look.Stack : Look.Falling, state.next[place], RIGHT_X + BOX_PADDING, y + place * PREVIEW_PITCH)
  }
}

/** Prints the texts that have changed. */
export function drawTexts(state: BlocksState): void {
  const { score, lines, hint } = state
  if (score !== drawnScore) print(`\t${score}`, 0, LINE_HEIGHT, SIDE_WIDTH)
  if (score > drawnBest) {
    drawnBest = score
    drawBest()
  }
  if (lines !== drawnLines) print(`Level\t${state.level}\nLines\t${lines}`, 0, BOTTOM_Y, SIDE_WIDTH)
  if (hint !== drawnHint) print(hintOf(state), RIGHT_X, 0, SIDE_WIDTH)
  drawnScore = score
  drawnLines = lines
  drawnHint = hint
}
