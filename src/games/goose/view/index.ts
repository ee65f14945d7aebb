import { breathe } from "../../../shell/pace"
import { FIELD_TOP, frame, HEIGHT, paint, touch, WIDTH } from "../../../shell/screen"
import { playTune } from "../../../shell/sound"
import { LINE_HEIGHT, print } from "../../../shell/text"
import { type GooseState, News, Report, SEATS, Stage } from "../rules/state"
import { throwsAgain } from "../rules/track"
import {
  BADGE_WIDTH,
  BOARD_HEIGHT,
  BOARD_WIDTH,
  COLUMN_LEFTS,
  DIE_SIZE,
  NUMERAL_SIZE,
  ROW_PITCH,
  SPIRAL,
  SQUARE_SIZE,
  spriteOf,
} from "./art"
import { BADGES, BOARD, DIE_FACES, NUMERALS, TOKENS } from "./drawings"

const BADGE_PITCH = BADGE_WIDTH - 1
const PAIR_WIDTH = 2 * BADGE_PITCH + 1
const NUMERAL_PITCH = NUMERAL_SIZE + 1
/** At the start all badges stand in a row, since no throw ends on square 1. */
const QUEUE_WIDTH = SEATS * BADGE_PITCH + 1
/** Beside the track, from the top: whose turn it is, the dice, and the number of that player's square. */
const SIDE_LEFT = WIDTH - DIE_SIZE - 2
const FIRST_DIE_TOP = FIELD_TOP + 11
const SECOND_DIE_TOP = FIRST_DIE_TOP + DIE_SIZE + 2
const SQUARE_NUMBER_WIDTH = 10

let drawnSquare: number

function leftOf(square: number): number {
  return COLUMN_LEFTS[SPIRAL[square] >> 4]
}

function topOf(square: number): number {
  return FIELD_TOP + 1 + (SPIRAL[square] & 15) * ROW_PITCH
}

function drawToken(state: GooseState, seat: number): void {
  const { seats, squares } = state
  const square = squares[seat]
  let crowd = 0
  let place = 0
  for (let other = 0; other < SEATS; other++) {
    if (other === seat) place = crowd
    if (seats[other] && squares[other] === square) crowd++
  }
  const left = leftOf(square)
  const top = topOf(square)
  if (crowd === 1) frame.drawImage(spriteOf(TOKENS, seat, SQUARE_SIZE, SQUARE_SIZE), left, top)
  else if (crowd === 2 || !square) {
    // Level, they would read as one number.
    const lower = Math.min(top + 1, HEIGHT - SQUARE_SIZE)
    const badge = spriteOf(BADGES, seat, BADGE_WIDTH, SQUARE_SIZE)
    frame.drawImage(badge, left - 1 + place * BADGE_PITCH, place & 1 ? lower : lower - 2)
  } else {
    if (!place) frame.fillRect(left, top, SQUARE_SIZE, SQUARE_SIZE, 0)
    const numeral = spriteOf(NUMERALS, seat, NUMERAL_SIZE, NUMERAL_SIZE)
    frame.drawImage(numeral, left + (seat & 1) * NUMERAL_PITCH, top + (seat >> 1) * NUMERAL_PITCH)
  }
}

/** A token uncovers its square's picture, so all is drawn afresh; the caller touches what has changed. */
function drawTrack(state: GooseState): void {
  frame.drawImage(spriteOf(BOARD, 0, BOARD_WIDTH, BOARD_HEIGHT), 0, FIELD_TOP)
  for (let seat = 0; seat < SEATS; seat++) if (state.seats[seat]) drawToken(state, seat)
}

function touchSquare(square: number): void {
  touch(leftOf(square) - 1, topOf(square) - 2, square ? PAIR_WIDTH : QUEUE_WIDTH, SQUARE_SIZE + 3)
}

/** Shows the face that is `turned` on from `pips`, or darkness for a die that was not thrown. */
function drawDie(pips: number, turned: number, top: number): void {
  const face = pips && 1 + ((pips - 1 + turned) % 6)
  paint(spriteOf(DIE_FACES, face, DIE_SIZE, DIE_SIZE), SIDE_LEFT, top)
}

function drawDice(state: GooseState): void {
  const tumbles = state.stage === Stage.Rolling ? state.steps : 0
  // Squared, so that the faces do not just count down to the result.
  drawDie(state.firstDie, tumbles * tumbles, FIRST_DIE_TOP)
  drawDie(state.secondDie, 5 * tumbles, SECOND_DIE_TOP)
}

function tuneOf(state: GooseState): string {
  const news = state.news
  const click = state.report & Report.Step ? "m" : "a"
  if (!(state.report & Report.News)) return click
  if (news === News.Skull) return "mjgdaaa"
  if (news === News.Opening || throwsAgain(news)) return "hlot"
  return news < News.Missed || news === News.Plain ? click : "hea"
}

function drawPlayer(state: GooseState): void {
  const square = state.squares[state.turn]
  paint(spriteOf(TOKENS, state.turn, SQUARE_SIZE, SQUARE_SIZE), SIDE_LEFT + 2, FIELD_TOP + 1)
  print(`\t${square}`, SIDE_LEFT, HEIGHT - LINE_HEIGHT, SQUARE_NUMBER_WIDTH)
}

/** When drawing everything, the console has already touched the whole screen. */
export async function drawGoose(state: GooseState, everything: boolean): Promise<void> {
  const report = everything ? Report.Dice | Report.Step : state.report
  const square = state.squares[state.mover]
  if (report & (Report.Step | Report.Turn)) drawPlayer(state)
  if (report & Report.Dice) drawDice(state)
  if (report & Report.Step) {
    await breathe()
    drawTrack(state)
    touchSquare(drawnSquare)
    touchSquare(square)
  }
  drawnSquare = square
  if (!everything && report !== Report.Turn) playTune(tuneOf(state))
}
