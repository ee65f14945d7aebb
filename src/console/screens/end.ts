import { Key } from "../../hardware/keys"
import { breathe, clock } from "../../hardware/loop"
import { Action, NEVER } from "../../shell/input"
import { Phase } from "../../shell/rules"
import { LOST_TUNE, playTune, WON_TUNE } from "../../shell/sound"
import { shortNumber } from "../../shell/strings"
import { forgetKeys, nextEvent } from "../events"
import { recordScore } from "../saves/scores"
import { opened, saveRound } from "../session"
import { consoleStatus } from "../status"
import { drawStatusRow } from "./page"
import { bestText } from "./round-picture"

/** A key pressed in the moment of death must not skip the end screen. */
const END_LOCK_MS = 800
/** So many digits fit half a line. */
const SCORE_PLACES = 7

/** Saves the result and shows it. False if the player paused instead of playing again. */
export async function showEnd(): Promise<boolean> {
  const { lowest } = opened.game
  const won = opened.state.phase === Phase.Won
  const isBest = await recordScore()
  await saveRound()
  await breathe()
  consoleStatus.screen = "end"
  const score = won || !lowest ? `${lowest ?? "Score"} ${shortNumber(opened.state.score, SCORE_PLACES)}` : ""
  const result = `${opened.game.hint(opened.state)}\t${score}\n${isBest ? "New best!" : bestText()}`
  drawStatusRow(result)
  playTune(won || isBest ? WON_TUNE : LOST_TUNE)
  const unlockAt = clock() + END_LOCK_MS
  while (await nextEvent(unlockAt)) {}
  forgetKeys()
  await breathe()
  drawStatusRow(`${result}\t> Again`)
  while (true) {
    const { key, action } = await nextEvent(NEVER)
    if (action === Action.Pause) return false
    if (action === Action.Click && (key <= Key.Left || key === Key.A)) return true
  }
}
