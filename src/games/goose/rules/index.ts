import { Key } from "../../../hardware/keys"
import { Action } from "../../../shell/input"
import { randomBelow } from "../../../shell/random"
import { baseState, Phase, type Rules } from "../../../shell/rules"
import { GOAL, type GooseState, News, Report, SEATS, Seat, Stage } from "./state"
import { destinationOf, kindOf, openingOf, throwsAgain, turnsToMiss } from "./track"

export const ONE_DIE_FROM = 60
export const TUMBLES = 5
export const TUMBLE_MS = 70
export const WALK_MS = 170
export const CARRY_MS = 60
export const HURRIED_MS = 30
/** Before a token sets off, so that the eye can go from the dice or the news to the track. */
export const GLANCE_MS = 600
/** Before the computer throws or a turn is missed, so that the last news can be read. */
export const READ_MS = 1500
/** Taps that hurried a token throw for nobody until they have stopped for this long, or the turn has waited so long. */
export const TAPPING_MS = 400
export const LONGEST_GUARD_MS = 1500
const PERSON_MS = 3600000
const MAX_THROWS = 255

/** The first two seats are never empty. `createGoose` turns these values into `Seat`s. */
export const SEAT_OPTIONS =
  "Player 1|Person|Computer\nPlayer 2|Computer|Person\nPlayer 3|Nobody|Person|Computer\nPlayer 4|Nobody|Person|Computer"

function createGoose(options: Buffer, seed: number): GooseState {
  return {
    ...baseState(seed, 0),
    hint: 1,
    stage: Stage.Ready,
    news: News.Begun,
    mover: 0,
    turn: 0,
    firstDie: 6,
    secondDie: 6,
    steps: 0,
    direction: 1,
    hurried: false,
    armed: false,
    tappingUntil: 0,
    offeredAt: 0,
    seats: Buffer.from([Seat.Person + options[0], Seat.Computer - options[1], options[2], options[3]]),
    squares: Buffer.alloc(SEATS),
    waits: Buffer.alloc(SEATS),
    throws: Buffer.alloc(SEATS),
  }
}

function tell(state: GooseState, news: News): void {
  state.news = news
  state.hint++
  state.report |= Report.News
}

function wait(state: GooseState, ms: number): void {
  state.due = state.time + (state.hurried ? HURRIED_MS : ms)
}

export function awaitsPerson(state: GooseState): boolean {
  return state.stage === Stage.Ready && state.seats[state.turn] === Seat.Person && !state.waits[state.turn]
}

function offerTurn(state: GooseState, seat: number): void {
  while (!state.seats[seat % SEATS]) seat++
  state.turn = seat % SEATS
  state.stage = Stage.Ready
  state.hurried = state.armed = false
  state.report |= Report.Turn
  state.hint++
  state.offeredAt = state.time
  if (state.tappingUntil <= state.time) state.tappingUntil = 0
  wait(state, awaitsPerson(state) ? PERSON_MS : READ_MS)
  if (awaitsPerson(state) && state.tappingUntil) state.due = state.tappingUntil
}

function takeTurn(state: GooseState): void {
  const seat = state.turn
  const waits = state.waits[seat]
  if (waits) {
    state.mover = seat
    state.waits[seat] = waits - 1
    tell(state, News.Missed)
    offerTurn(state, seat + 1)
    return
  }
  state.firstDie = randomBelow(state, 6) + 1
  state.secondDie = state.squares[seat] < ONE_DIE_FROM ? randomBelow(state, 6) + 1 : 0
  state.throws[seat] = Math.min(state.throws[seat] + 1, MAX_THROWS)
  state.stage = Stage.Rolling
  state.steps = TUMBLES
  // The last news stays while the dice roll, so that a throw has only one line to send to the panel.
  state.hint++
  wait(state, TUMBLE_MS)
}

function setOff(state: GooseState, stage: Stage, squares: number): void {
  state.stage = stage
  state.steps = Math.abs(squares)
  state.direction = squares < 0 ? -1 : 1
  wait(state, GLANCE_MS)
}

function tumble(state: GooseState): void {
  state.report = Report.Dice
  if (--state.steps) wait(state, TUMBLE_MS)
  else {
    state.mover = state.turn
    tell(state, News.Thrown)
    setOff(state, Stage.Walking, state.firstDie + state.secondDie)
  }
}

/** The square at the end of a walk acts. */
function land(state: GooseState, square: number): void {
  const seat = state.mover
  const opening = state.throws[seat] === 1 ? openingOf(state.firstDie, state.secondDie) : 0
  const news = opening ? News.Opening : kindOf(square)
  const destination = opening || destinationOf(square, news)
  state.waits[seat] = turnsToMiss(news)
  tell(state, news)
  if (destination === square) offerTurn(state, seat + 1)
  else setOff(state, Stage.Carried, destination - square)
}

function step(state: GooseState): void {
  const seat = state.mover
  const walking = state.stage === Stage.Walking
  state.report = Report.Step
  if (state.squares[seat] === GOAL) state.direction = -1
  const square = state.squares[seat] + state.direction
  state.squares[seat] = square
  wait(state, walking ? WALK_MS : CARRY_MS)
  if (--state.steps) {
    if (square !== GOAL) return
    tell(state, News.Overshot)
    wait(state, GLANCE_MS)
  } else if (square === GOAL) {
    state.phase = state.seats[seat] === Seat.Person ? Phase.Won : Phase.Lost
    state.score = state.throws[seat]
    state.hint++
  } else if (walking) land(state, square)
  else offerTurn(state, throwsAgain(state.news) ? seat : seat + 1)
}

/** Only the last step of a move can win. */
function markPeril(state: GooseState): void {
  state.peril = state.steps === 1
}

function advance(state: GooseState): void {
  if (state.phase !== Phase.Playing) return
  if (state.stage === Stage.Rolling) tumble(state)
  else if (state.stage !== Stage.Ready) step(state)
  // The shell ticks as soon as the game starts.
  else if (!state.due || awaitsPerson(state)) offerTurn(state, state.turn)
  else takeTurn(state)
  markPeril(state)
}

function useKey(state: GooseState, key: Key, action: Action): void {
  if (action === Action.Pause) state.tappingUntil = 0
  if (key > Key.Left && key !== Key.A) return
  if (action === Action.Press) {
    const isPersonsTurn = awaitsPerson(state)
    state.armed = !isPersonsTurn || !state.tappingUntil
    if (!isPersonsTurn) state.tappingUntil = state.time + TAPPING_MS
    else if (!state.armed)
      state.due = state.tappingUntil = Math.min(state.time + TAPPING_MS, state.offeredAt + LONGEST_GUARD_MS)
  }
  // The release comes first, and so gets the news to the panel sooner than its click would.
  if (!state.armed) return
  if (action !== Action.Release && action !== Action.Click) return
  state.armed = false
  if (state.stage === Stage.Ready) takeTurn(state)
  else {
    state.hurried = true
    state.due = Math.min(state.due, state.time + HURRIED_MS)
  }
}

export const gooseRules: Rules<GooseState> = {
  create: createGoose,
  key: useKey,
  tick: advance,
  derived: "tappingUntil offeredAt",
  rebuild: markPeril,
}
