import { Key } from "../../hardware/keys"
import { Action } from "../../shell/input"
import { Phase, sendKey } from "../../shell/rules"
import { saveWhenPowerIsSteady } from "../power"
import { recordScore } from "../saves/scores"
import { newRound, opened, saveRound } from "../session"
import { offerAgain, showEnd } from "./end"
import { playRound } from "./round"

/** Plays the open game, round after round, and returns when it has been paused and saved. */
export async function play(): Promise<void> {
  for (let isResumed = opened.state.phase === Phase.Playing; ; isResumed = false) {
    await playRound(isResumed)
    if (opened.state.phase <= Phase.Playing) break
    const isBest = await recordScore()
    await saveRound()
    const again = await offerAgain(await showEnd(isBest))
    await newRound()
    if (!again) break
    // A game that needs a key of its own to start takes no notice of this.
    sendKey(opened.game.rules, opened.state, 0, Key.Right, Action.Click)
  }
  await saveWhenPowerIsSteady()
}
