import { Key } from "../../hardware/keys"
import { breathe, clock } from "../../hardware/loop"
import { Action, NEVER } from "../../shell/input"
import { Phase } from "../../shell/rules"
import { LOST_TUNE, playTune, WON_TUNE } from "../../shell/sound"
import { shortNumber } from "../../shell/strings"
import { forgetKeys } from "../event-queue"
import { nextEvent } from "../events"
import { opened } from "../session"
import { consoleStatus } from "../status"
import { keysCountAt } from "../stray-keys"
import { drawStatusRow } from "./page"
import { bestText } from "./round-status"

/** So many digits fit half a line. */
const SCORE_PLACES = 7

/** Shows the result, and returns its words once the player's fingers have come to rest. */
export async function showEnd(isBest: boolean): Promise<string> {
  const { game, state } = opened
  const won = state.phase === Phase.Won
  await breathe()
  consoleStatus.screen = "end"
  const score = won || !game.lowest ? `${game.lowest ?? "Score"} ${shortNumber(state.score, SCORE_PLACES)}` : ""
  const result = `${game.hint(state)}\t${score}\n${isBest ? "New best!" : bestText()}`
  drawStatusRow(result)
  playTune(won || isBest ? WON_TUNE : LOST_TUNE)
  const shownAt = clock()
  while (await nextEvent(keysCountAt(shownAt))) {}
  forgetKeys()
  return result
}

/** False if the player paused instead of playing again. */
export async function offerAgain(result: string): Promise<boolean> {
  await breathe()
  drawStatusRow(`${result}\t<> menu   > Again`)
  for (;;) {
    const { key, action } = await nextEvent(NEVER)
    if (action === Action.Pause) return false
    if (action === Action.Release && (key <= Key.Left || key === Key.A)) return true
  }
}
