import { Page } from "../../../../src/games/navigator/rules/controls"
import type { NavigatorState } from "../../../../src/games/navigator/rules/index"
import { Mode } from "../../../../src/games/navigator/rules/state"
import { observeRace } from "./index"

/** What the soak test should reach during a race. */
export const SCREENS = [
  Page[Page.Actions],
  Page[Page.Inventory],
  Page[Page.Map],
  Mode[Mode.Trading],
  Mode[Mode.Fighting],
]

export function screenOf(state: NavigatorState): string | undefined {
  return SCREENS.find((screen) => screen === Page[state.page] || screen === Mode[observeRace(state).mode])
}
