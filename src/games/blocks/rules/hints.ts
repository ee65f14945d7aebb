import { Phase } from "../../../shell/rules"
import { type BlocksState, COMBO_SHIFT, Hint } from "./state"

/** While playing, always two lines that fit beside the well, so that each hint covers the last. */
export function hintOf(state: BlocksState): string {
  const hint = state.hint
  if (state.phase === Phase.Waiting) return `An arrow or A starts Blocks\nLevel ${state.level}`
  if (state.phase === Phase.Lost) return "Game over"
  if (hint === Hint.SwapUsed) return "One swap\nper piece"
  const lines = hint & Hint.Lines
  let clear = ["", "Single", "Double", "Triple", "Four lines!"][lines]
  if (hint & Hint.Spin) clear = `${hint & Hint.Mini ? "Mini T" : "T-spin"} ${lines || ""}`
  // Of the bonuses, the rarest is told.
  let bonus = ""
  if (hint >> COMBO_SHIFT) bonus = `Combo ${hint >> COMBO_SHIFT}`
  if (hint & Hint.BackToBack) bonus = "Back2back"
  if (hint & Hint.LevelUp) bonus = "Level up!"
  if (hint & Hint.EmptyWell) bonus = "All clear!"
  return `${clear}\n${bonus}`
}
