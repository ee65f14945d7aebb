import type { BuiltGame } from "../../shell/built-game"
import { gooseRules, SEAT_OPTIONS } from "./rules/index"
import type { GooseState } from "./rules/state"
import { statusText } from "./rules/text"
import { SAVED_FIELDS } from "./saved"
import { drawGoose } from "./view/index"

export const goose: BuiltGame<GooseState> = {
  name: "Goose",
  id: "goose",
  version: 1,
  saved: SAVED_FIELDS,
  rules: gooseRules,
  draw: drawGoose,
  hint: statusText,
  controls:
    "Any arrow, or A\tthrow the dice\nAgain\thurry the token\n\nLand exactly on 63 to win. Choose up to four people or computers under Options.",
  options: SEAT_OPTIONS,
  lowest: "Throws",
}
