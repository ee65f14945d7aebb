import { flush } from "../../hardware/frame"
import { breathe, clock } from "../../hardware/loop"
import { Action, NEVER, REPEAT_DELAY_MS, REPEAT_MS } from "../../shell/input"
import { lateness } from "../../shell/lateness"
import { type GameState, Phase } from "../../shell/rules"
import { stopTune } from "../../shell/sound"
import { type ConsoleEvent, forgetKeys, keypad } from "../event-queue"
import { EARLY_MS, nextEvent } from "../events"
import { type GameClock, startGameClock } from "../game-clock"
import { isPanelLit } from "../panel-watch"
import { noteRoundRuns, opened } from "../session"
import { consoleStatus } from "../status"
import { countDown } from "./countdown"
import { useMenuRepeats } from "./dialogs"
import { drawAhead, drawRound } from "./round-picture"
import { drawRoundStatus, hintDrawnAhead, showHintDrawnAhead } from "./round-status"

/** After the countdown, a tick that may end the game waits at least this long. */
const RESUME_GRACE_MS = 250

let gameClock: GameClock
/** What the status row shows. */
let shownHint: number
let shownScore: number

async function takeKey(state: GameState, event: ConsoleEvent): Promise<void> {
  const { phase } = state
  gameClock.key(event.key, event.action, event.time)
  if (state.report) await breathe()
  if (phase !== Phase.Waiting) return
  if (state.phase === Phase.Waiting) return
  noteRoundRuns()
  if (opened.game.rules.startsItself) return
  shownHint = state.hint
  await drawRound()
}

/** False if it has to wait: no round is lost on a dark panel. */
async function takeTick(state: GameState, dueAt: number): Promise<boolean> {
  const { peril } = state
  if (peril) {
    if (!(await isPanelLit(NEVER))) return false
    await breathe()
  }
  lateness.ms = clock() - dueAt
  if (lateness.ms > lateness.mostMs) gameClock.slipTo(clock())
  gameClock.tick()
  // Only a tick that may end the game is allowed to take long.
  if (peril) await breathe()
  return true
}

/** Draws what the last key or tick did. */
async function showResult(state: GameState): Promise<void> {
  let hintRow: Buffer
  if (state.hint !== shownHint || state.score !== shownScore) {
    shownHint = state.hint
    shownScore = state.score
    hintRow = hintDrawnAhead()
    if (!hintRow) {
      await breathe()
      drawRoundStatus()
      await breathe()
    }
  }
  if (state.report) await opened.game.draw(state, false)
  // The hint comes last, since sending it would delay the move.
  if (hintRow) await showHintDrawnAhead(hintRow)
}

/** An arrow that has just ended the game may turn out to have begun the pause gesture. */
async function awaitGesture(state: GameState): Promise<void> {
  while (state.phase > Phase.Playing && clock() < gameClock.undoableUntil()) {
    const event = await nextEvent(gameClock.undoableUntil())
    if (!event) return
    gameClock.key(event.key, event.action, event.time)
  }
}

/** Feeds the round keys and ticks until it is paused or over. */
async function runRound(state: GameState): Promise<void> {
  shownHint = state.hint
  shownScore = state.score
  while (state.phase <= Phase.Playing) {
    const dueAt = gameClock.dueAt()
    const event = await nextEvent(dueAt, dueAt !== NEVER)
    if (event) {
      await takeKey(state, event)
      if (event.action === Action.Pause) return
      // A key that has at most changed the hint lets a tick that is due go first.
      if (!state.report && event.time + EARLY_MS >= dueAt) continue
    } else if (!(await takeTick(state, dueAt))) continue
    await showResult(state)
  }
  await awaitGesture(state)
}

/** Shows the open round, and returns when its clock starts; undefined if the player paused before that. */
async function showRound(state: GameState, isResumed: boolean): Promise<number> {
  if (isResumed) {
    const resumedAt = await countDown()
    return resumedAt && resumedAt + (state.peril ? Math.max(0, RESUME_GRACE_MS - (state.due - state.time)) : 0)
  }
  await drawRound()
  if (state.phase === Phase.Waiting) await drawAhead()
  else await flush()
  await breathe()
  return clock()
}

/** Plays the open round until it is paused or over. */
export async function playRound(isResumed: boolean): Promise<void> {
  const { game, state, note } = opened
  keypad.setRepeats(game.rules.ignoresRepeats ? NEVER : REPEAT_DELAY_MS, REPEAT_MS)
  forgetKeys()
  const startsAt = await showRound(state, isResumed)
  if (startsAt) {
    gameClock = startGameClock(game.rules, state, startsAt, note)
    if (state.phase === Phase.Playing) noteRoundRuns()
    else consoleStatus.screen = "start"
    await runRound(state)
    gameClock = undefined
  }
  useMenuRepeats()
  stopTune()
}
