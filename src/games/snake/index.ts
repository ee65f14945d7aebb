import type { BuiltGame } from "../../shell/built-game"
import { Phase } from "../../shell/rules"
import { HINTS, snakeRules } from "./rules/index"
import { MAZE_NAMES } from "./rules/mazes"
import { Hint, type SnakeState } from "./rules/state"
import { FINGERPRINT, SAVED_FIELDS } from "./saved"
import { closeView, drawSnake, openView } from "./view/index"

export const snake: BuiltGame<SnakeState> = {
  name: "Snake",
  id: "snake",
  version: 2,
  saved: SAVED_FIELDS,
  rules: snakeRules,
  open: openView,
  close: closeView,
  draw: drawSnake,
  hint: (state: SnakeState): string =>
    state.phase <= Phase.Playing ? HINTS[state.hint] : state.phase === Phase.Won ? "You win!" : "Game over",
  fixedHints: HINTS.slice(Hint.Opposite, Hint.Start),
  controls: "^ ~ < >\tsteer\nHold forward\tgo faster\n\nEat to grow. A bonus is worth more the sooner you eat it.",
  options: `Maze|None|${MAZE_NAMES}\nSpeed|1|2|3|4|5|6|7|8|9\nTurns|One per move|Queued\nCrossing|Deadly|Free, no record`,
  tables: `No maze|${MAZE_NAMES}`,
  ranked: { daily: "Maze" },
  fingerprint: FINGERPRINT,
}
