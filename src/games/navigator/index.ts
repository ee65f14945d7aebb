import type { BuiltGame } from "../../shell/built-game"
import { navigatorOnline } from "./online"
import { hintText, type NavigatorState, navigatorRules } from "./rules/index"
import { SAVED_FIELDS } from "./saved"
import { DIFFICULTIES, drawNavigator } from "./view/index"
import { closeSeat, openSeat } from "./view/seat"

export const navigator: BuiltGame<NavigatorState> = {
  name: "Navigator",
  id: "nav",
  version: 2,
  saved: SAVED_FIELDS,
  rules: navigatorRules,
  open: openSeat,
  close: closeSeat,
  draw: drawNavigator,
  hint: hintText,
  controls:
    "< >\tturn\n^, A\tgo, open, search\n~\tlight, lock, map...\nB\tstep back\nKeys hide behind mirrors and paintings.",
  options: `Difficulty|${DIFFICULTIES}\nRivals|2|3|1`,
  tables: DIFFICULTIES,
  lowest: "Seconds",
  online: navigatorOnline,
}
