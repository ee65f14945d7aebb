import { Phase } from "../../shell/rules"
import { type BlocksState, Hint } from "./rules-state"

const CLEARS = "|Single|Double|Triple|Four lines!||||T-spin|T-spin 1|T-spin 2|T-spin 3"

/** While playing, always two lines that fit beside the well, so that each hint covers the last. */
export function hintOf(state: BlocksState): string {
  const { phase, hint } = state
  if (phase === Phase.Waiting) return "Blocks\nAny arrow starts"
  if (phase === Phase.Lost) return "Game over"
  if (hint === Hint.SwapUsed) return "One swap\nper piece"
  let extra = ""
  if (hint & Hint.LevelUp) extra = "Level up!"
  else if (hint & Hint.BackToBack) extra = "Back2back"
  else if (hint >= Hint.Combo) extra = `Combo ${(hint / Hint.Combo) | 0}`
  return `${CLEARS.split("|")[hint & (Hint.Lines | Hint.Spin)]}\n${extra}`
}
