import { Key } from "snake-handheld/src/hardware/keys"
import { Action } from "snake-handheld/src/shell/input"
import { randomBelow } from "snake-handheld/src/shell/random"
import { baseState, type GameState, Phase, type Rules } from "snake-handheld/src/shell/rules"

export const COLUMNS = 8
export const BRICKS = 4 * COLUMNS
export const BRICK_WIDTH = 16
export const BRICK_HEIGHT = 4
export const WALL_TOP = 20
export const BALL = 4
export const PADDLE_WIDTH = 20
export const PADDLE_TOP = 60
const WIDTH = 128
const CEILING = 16
const TICK_MS = 30
const PADDLE_STEP = 3
const FIRST_SPEED = 14
/** Under a brick's height in a tick, so the ball cannot jump one. */
const TOP_SPEED = 38

export enum Report {
  Moved = 1,
  Bounced = 2,
  Broke = 4,
  Missed = 8,
  NewWall = 16,
}

/** The ball's place and speeds are in sixteenths of a pixel. While `hint` is not 0, it waits on the paddle. */
export interface BreakoutState extends GameState {
  /** Row by row; 1 where a brick stands. */
  bricks: Buffer
  /** The brick that broke last, so that the view need not search for it. */
  broken: number
  lives: number
  paddleX: number
  x: number
  y: number
  dx: number
  dy: number
  speed: number
}

function carryBall(state: BreakoutState): void {
  // Hints 1 to 3 tell the lives that are left.
  state.hint = state.lives
  state.x = (state.paddleX + ((PADDLE_WIDTH - BALL) >> 1)) << 4
  state.y = (PADDLE_TOP - BALL) << 4
}

function buildWall(state: BreakoutState): void {
  for (let brick = 0; brick < BRICKS; brick++) state.bricks[brick] = 1
  carryBall(state)
}

function create(_options: Buffer, seed: number): BreakoutState {
  const bricks = Buffer.alloc(BRICKS)
  const ball = { x: 0, y: 0, dx: 0, dy: 0, speed: FIRST_SPEED }
  const state = { ...baseState(seed, 0), ...ball, bricks, broken: 0, lives: 3, paddleX: 54 }
  buildWall(state)
  return state
}

function serve(state: BreakoutState, key: Key, action: Action): void {
  if (state.hint === 0 || key !== Key.Up || action !== Action.Press) return
  state.hint = 0
  state.dx = (randomBelow(state, 2) ? 1 : -1) * (state.speed - randomBelow(state, 6))
  state.dy = -state.speed
}

/** Breaks a brick that a ball at x, y would touch. */
function breakBrick(state: BreakoutState, x: number, y: number): boolean {
  const top = (y >> 4) - WALL_TOP
  const left = x >> 4
  for (let row = Math.max(0, top >> 2); row <= (top + BALL - 1) >> 2 && row * COLUMNS < BRICKS; row++) {
    for (let column = left >> 4; column <= (left + BALL - 1) >> 4; column++) {
      const brick = row * COLUMNS + column
      if (!state.bricks[brick]) continue
      state.bricks[brick] = 0
      state.broken = brick
      state.score++
      state.report |= Report.Broke
      return true
    }
  }
  return false
}

function meetPaddle(state: BreakoutState): void {
  const offCentre = (state.x >> 4) - state.paddleX - ((PADDLE_WIDTH - BALL) >> 1)
  if (Math.abs(offCentre) <= (PADDLE_WIDTH + BALL) >> 1) {
    // The ends send it off flatter, which is how a player aims. It never goes straight up, and so never gets stuck.
    state.dx = (offCentre * state.speed) >> 3 || 2
    state.dy = -state.speed
    state.report |= Report.Bounced
    return
  }
  state.lives--
  state.report |= Report.Missed
  if (state.lives === 0) state.phase = Phase.Lost
  else carryBall(state)
}

function moveBall(state: BreakoutState): void {
  // One axis at a time, so that it is plain which way to bounce. The ball stops short of what it hits.
  const x = state.x + state.dx
  if (x < 0 || x >> 4 > WIDTH - BALL || breakBrick(state, x, state.y)) state.dx = -state.dx
  else state.x = x
  // A tick can report only one brick.
  if (state.report & Report.Broke) return
  const y = state.y + state.dy
  if (y >> 4 > PADDLE_TOP - BALL) meetPaddle(state)
  else if (y >> 4 < CEILING || breakBrick(state, state.x, y)) state.dy = -state.dy
  else state.y = y
}

function tick(state: BreakoutState): void {
  state.due += TICK_MS
  state.report = Report.Moved
  if (state.held & (1 << Key.Left)) state.paddleX = Math.max(0, state.paddleX - PADDLE_STEP)
  if (state.held & (1 << Key.Right)) state.paddleX = Math.min(WIDTH - PADDLE_WIDTH, state.paddleX + PADDLE_STEP)
  if (state.hint) carryBall(state)
  else moveBall(state)
  if (state.report & Report.Broke && state.score % BRICKS === 0) {
    state.speed = Math.min(TOP_SPEED, state.speed + 4)
    state.report |= Report.NewWall
    buildWall(state)
  }
}

export const breakoutRules: Rules<BreakoutState> = { create, key: serve, tick }
