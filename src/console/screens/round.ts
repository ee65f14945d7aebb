import { flush } from "../../hardware/frame"
import { breathe, clock } from "../../hardware/loop"
import { checkPanel, panelWorks } from "../../hardware/oled"
import { Action } from "../../shell/input"
import { Phase, sendTick } from "../../shell/rules"
import { playTune } from "../../shell/sound"
import { print } from "../../shell/text"
import { EARLY_MS, forgetKeys, nextEvent, pressHeldKeys } from "../events"
import { type GameClock, startGameClock } from "../game-clock"
import { opened } from "../session"
import { consoleStatus } from "../status"
import { drawStatusRow } from "./page"
import { drawRound, prepareRound, showRoundPicture, updateRoundStatus } from "./round-picture"

const COUNT_MS = 600
/** After the countdown, a tick that may end the game waits at least this long. */
const RESUME_GRACE_MS = 250
const COUNT_WIDTH = 34
/** After a longer stall, as at a breakpoint, the game goes on from there instead of catching up. */
const MAX_LAG_MS = 100

/** The time at which it ended, or undefined if the player paused instead. */
async function countDown(): Promise<number> {
  consoleStatus.screen = "countdown"
  let until = clock()
  await showRoundPicture()
  for (let count = 3; count > 0; count--) {
    await breathe()
    const text = `Ready ${count}`
    if (opened.game.fullScreen) print(text, 0, 0, COUNT_WIDTH)
    else drawStatusRow(text)
    playTune("m")
    until += COUNT_MS
    for (;;) {
      const event = await nextEvent(until, true)
      if (!event) break
      if (event.action === Action.Pause) return undefined
    }
  }
  await showRoundPicture()
  await flush()
  opened.picture = undefined
  pressHeldKeys()
  return until
}

/** An arrow that has just ended the game may turn out to have begun the pause gesture. */
async function awaitGesture(gameClock: GameClock): Promise<void> {
  while (opened.state.phase > Phase.Playing && clock() < gameClock.undoableUntil()) {
    const event = await nextEvent(gameClock.undoableUntil())
    if (!event) return
    gameClock.key(event.key, event.action, event.time)
  }
}

/** Feeds the round keys and ticks until it is paused or over. */
async function runRound(resumedAt: number): Promise<void> {
  const state = opened.state
  const { rules, draw, plain } = opened.game
  const plainReport = plain?.forReport
  const drawPlain = plain?.draw
  await flush()
  await breathe()
  const grace = resumedAt && state.peril ? Math.max(0, RESUME_GRACE_MS - (state.due - state.time)) : 0
  const gameClock = startGameClock(rules, state, (resumedAt ?? clock()) + grace, opened.note)
  let playing = state.phase === Phase.Playing
  let tickAt = gameClock.dueAt()
  let { hint, score } = state
  /** Keys up to this time were pressed before the last look at the panel. */
  let checkedUntil = 0
  consoleStatus.screen = playing ? "playing" : "start"
  opened.unsaved = playing
  for (;;) {
    const event = await nextEvent(tickAt, playing)
    if (event) {
      const { key, action, time: at } = event
      if (action === Action.Repeat && rules.ignoresRepeats) continue
      // No key acts, and no round ends, on a panel that has gone dark.
      if (action !== Action.Pause) {
        if (at > checkedUntil) await checkPanel()
        checkedUntil = at
        if (!panelWorks) continue
      }
      tickAt = gameClock.key(key, action, at)
      if (action === Action.Pause) return
      if (!playing && state.phase !== Phase.Waiting) {
        playing = opened.unsaved = true
        consoleStatus.screen = "playing"
        if (!rules.startsItself) {
          hint = state.hint
          await drawRound()
        }
      }
    } else {
      if (state.peril) {
        checkedUntil = clock()
        await checkPanel()
        if (!panelWorks) continue
        // Such a tick may be long.
        await breathe()
      }
      const now = clock()
      if (now - tickAt > MAX_LAG_MS) tickAt = gameClock.slipTo(now)
      const due = state.due
      sendTick(rules, state)
      opened.ticks++
      tickAt += state.due - due
    }
    let report = state.report
    if (report === plainReport) {
      await drawPlain(state)
      if (state.hint === hint) continue
      report = 0
    }
    // A move that is due must keep its beat, and the hint follows it.
    else if (!report && plainReport && clock() + EARLY_MS >= tickAt && state.phase === Phase.Playing) continue
    if (state.score !== score) hint = undefined
    if (state.hint !== hint) {
      hint = state.hint
      score = state.score
      await updateRoundStatus()
    }
    if (report) {
      await breathe()
      await draw(state, false)
    }
    if (state.phase > Phase.Playing) {
      await awaitGesture(gameClock)
      return
    }
  }
}

/** Shows the open round, and plays it until it is paused or over. */
export async function playRound(isResumed: boolean): Promise<void> {
  forgetKeys()
  let resumedAt: number
  if (isResumed) {
    resumedAt = await countDown()
    if (!resumedAt) return
  } else {
    await drawRound()
    if (opened.state.phase === Phase.Waiting) await prepareRound()
  }
  await runRound(resumedAt)
}
