import type { Game } from "../../shell/game"
import { Phase } from "../../shell/rules"
import { playTune } from "../../shell/sound"
import { print } from "../../shell/text"
import { type ReflexState, reflexRules } from "./rules"

export const reflex: Game<ReflexState> = {
  name: "Reflex",
  id: "reflex",
  version: 1,
  rules: reflexRules,
  draw: async (state: ReflexState, everything: boolean): Promise<void> => {
    // The font draws these four signs as arrows.
    print(`Press ${"^>~<"[state.wanted]}`, 48, 32, 40)
    if (!everything) playTune("mt")
  },
  hint: (state: ReflexState): string => (state.phase === Phase.Lost ? "Missed!" : "Reflex\nAny arrow starts"),
  controls: "Press the arrow that shows, before time runs out.",
}
