import { type Image, img } from "@devicescript/graphics"
import type { Game } from "snake-handheld/src/shell/game"
import { breathe } from "snake-handheld/src/shell/pace"
import { Phase } from "snake-handheld/src/shell/rules"
import { fill, paint } from "snake-handheld/src/shell/screen"
import { playTune } from "snake-handheld/src/shell/sound"
import { sprites } from "snake-handheld/src/shell/sprites"
import {
  BALL,
  BRICK_HEIGHT,
  BRICK_WIDTH,
  BRICKS,
  type BreakoutState,
  breakoutRules,
  COLUMNS,
  PADDLE_TOP,
  PADDLE_WIDTH,
  Report,
  WALL_TOP,
} from "./rules"

let ball: Image
let paddle: Image
let shownX = 0
let shownY = 0
let shownPaddleX = 0

async function open(): Promise<void> {
  const ballSheet = img`
    . # # .
    # # # #
    # # # #
    . # # .`
  const paddleSheet = img`
    . # # # # # # # # # # # # # # # # # # .
    # # . # # # # # # # # # # # # # # . # #
    . # # # # # # # # # # # # # # # # # # .`
  ball = sprites(ballSheet, BALL, BALL)[0]
  paddle = sprites(paddleSheet, PADDLE_WIDTH, 3)[0]
}

function drawBrick(state: BreakoutState, brick: number): void {
  const y = WALL_TOP + Math.idiv(brick, COLUMNS) * BRICK_HEIGHT
  fill((brick % COLUMNS) * BRICK_WIDTH, y, BRICK_WIDTH - 1, BRICK_HEIGHT - 1, state.bricks[brick])
}

function playSound(report: Report): void {
  if (report & Report.NewWall) playTune("aehmqt")
  else if (report & Report.Missed) playTune("hea")
  else if (report & Report.Broke) playTune("t")
  else if (report & Report.Bounced) playTune("h")
}

async function draw(state: BreakoutState, everything: boolean): Promise<void> {
  // The ball never overlaps anything, so wiping it harms nothing.
  if (!everything) fill(shownX, shownY, BALL, BALL, 0)
  if (everything || state.report & Report.NewWall) {
    for (let brick = 0; brick < BRICKS; brick++) {
      drawBrick(state, brick)
      if (brick % 4 === 3) await breathe()
    }
  } else if (state.report & Report.Broke) drawBrick(state, state.broken)
  if (everything || state.paddleX !== shownPaddleX) {
    fill(shownPaddleX, PADDLE_TOP, PADDLE_WIDTH, paddle.height, 0)
    shownPaddleX = state.paddleX
    paint(paddle, shownPaddleX, PADDLE_TOP)
  }
  shownX = state.x >> 4
  shownY = state.y >> 4
  paint(ball, shownX, shownY)
  if (!everything) playSound(state.report)
}

export const breakout: Game<BreakoutState> = {
  name: "Breakout",
  id: "breakout",
  version: 1,
  rules: breakoutRules,
  open,
  close: (): void => {
    ball = undefined
    paddle = undefined
  },
  draw,
  hint: (state: BreakoutState): string => {
    if (state.phase === Phase.Playing) return `Lives ${state.lives}\t^ Serve`
    return state.phase === Phase.Lost ? "Game over" : "Breakout\nAny arrow starts"
  },
  controls: "< >\tMove the paddle\n^\tServe",
}
